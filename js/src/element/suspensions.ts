import type { ModLibrary } from "../mods/types.js";
import { button, make, setChildren, setText } from "./dom.js";
import type { Teller } from "./telling.js";
import { WORDS } from "./words.js";

/** A note for each mod that a world has suspended, with a button that lets it run again. */
export class Suspensions {
  readonly element = make("div", { role: "status" });
  readonly #library: ModLibrary;
  readonly #onResume: () => void;
  readonly #notes = new Map<string, HTMLElement>();

  /** `onResume` takes the focus from a button that is about to go. */
  constructor(library: ModLibrary, onResume: () => void) {
    this.#library = library;
    this.#onResume = onResume;
  }

  render(teller: Teller): void {
    const ids = new Set(this.#library.usage().flatMap(({ pack, suspended }) => (suspended ? pack : [])));
    const mods = this.#library.current.loaded.filter(({ id }) => ids.has(id));
    const notes = mods.map((mod) => {
      const note = this.#notes.get(mod.id) ?? this.#noteFor(mod.id);
      const [words, resume] = note.children;
      setText(words, WORDS.suspended(teller.name(mod)));
      resume.ariaLabel = WORDS.resumeNamed(teller.name(mod));
      return note;
    });
    setChildren(this.element, notes);
  }

  #noteFor(id: string): HTMLElement {
    const resume = button("resume", WORDS.resume, () => {
      this.#library.resume(id);
      this.#onResume();
      note.remove();
    });
    const note = make("div", { part: "note budget" }, make("span"), resume);
    this.#notes.set(id, note);
    return note;
  }
}
