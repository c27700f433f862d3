// One text in the editor, kept in step with the fight both ways.
import { h } from "../../dom.ts";
import { patch } from "../json-scan.ts";
import { asWritten, CONFIG, PACK } from "../schema.ts";
import { pretty, problemsOf, refusal, same } from "../text.ts";
import { button, createNotice } from "../widgets.ts";
import type { Workshop } from "../workshop.ts";
import { Editor, type Problem } from "./editor.ts";

const SETTLE_MS = 350;
const PLACE = / \(line (\d+), column (\d+)\)/;
const OPENING = /^(?:\s|\/\/.*\n|\/\*(?:[^*]|\*(?!\/))*\*\/)*\{/;

export class Sheet {
  /** The pack's id, or `null` for the config. */
  id: string | null;
  readonly element: HTMLElement;
  /** Whether the text has edits that are not in force. */
  isDraft = false;
  readonly #workshop: Workshop;
  readonly #editor: Editor;
  readonly #notice = createNotice();
  readonly #revert = button("Revert to what is running", () => this.#reset(), { hidden: true });
  readonly #onSettled: () => void;
  #meaning: unknown;
  #timer = 0;
  isApplying = false;

  constructor(workshop: Workshop, id: string | null, onSettled: () => void) {
    this.id = id;
    this.#workshop = workshop;
    this.#onSettled = onSettled;
    const { meaning, text } = this.#running();
    this.#meaning = meaning;
    this.#editor = new Editor(id === null ? "Config" : "Pack", text, id === null ? CONFIG : PACK, () => {
      this.isDraft = true;
      clearTimeout(this.#timer);
      this.#timer = window.setTimeout(() => this.#apply(), SETTLE_MS);
    });
    const frame = h("div", { class: "editor" }, this.#editor.view.dom);
    this.element = h("div", { class: "sheet" }, frame, this.#notice.element, this.#revert);
    this.#report([]);
  }

  /** Takes up a change that was made elsewhere. A draft gets changed values, but is never replaced. */
  follow(): void {
    const { meaning, text } = this.#running();
    if (same(meaning, this.#meaning) || meaning === undefined) return;
    const patched = this.id === null ? patch(this.#editor.text, this.#meaning, meaning) : null;
    this.#meaning = meaning;
    if (patched !== null || !this.isDraft) this.#editor.follow(patched ?? text);
  }

  dispose(): void {
    clearTimeout(this.#timer);
    this.#editor.view.destroy();
  }

  #running(): { meaning: unknown; text: string } {
    const { seed: _, packs, ...settings } = this.#workshop.config;
    if (this.id !== null) {
      const pack = packs.find(({ id }) => id === this.id);
      return { meaning: pack, text: pack ? this.#workshop.textOf(pack) : this.#editor.text };
    }
    const meaning = asWritten(settings, CONFIG, 2);
    return { meaning, text: `${pretty(meaning)}\n` };
  }

  #reset(): void {
    clearTimeout(this.#timer);
    this.#editor.follow(this.#running().text);
    this.isDraft = false;
    this.#report([]);
    this.#editor.view.focus();
    this.#onSettled();
  }

  #apply(): void {
    const { text } = this.#editor;
    // `packParams` is judged against the packs, so they are slipped in after the config's brace, on the same line.
    const opening = this.id === null ? OPENING.exec(text)?.[0] : undefined;
    const packs = opening ? `"packs":${JSON.stringify(this.#workshop.config.packs)},` : "";
    const index = this.#workshop.config.packs.findIndex(({ id }) => id === this.id);
    const own = `packs[${index < 0 ? this.#workshop.config.packs.length : index}]`;
    const place = (severity: Problem["severity"], said: string, line?: number, column = 1): Problem => {
      const message = said.replace(PLACE, "").replace(`${own}.`, "").replace(own, "The pack");
      if (said.startsWith("packs[") && !said.startsWith(own)) return { severity, message };
      const isShifted = line === opening?.split("\n").length && column > [...packs].length;
      return { severity, message, line, column: isShifted ? column - [...packs].length : column };
    };
    this.isApplying = true;
    try {
      let warnings: string[];
      if (this.id !== null) ({ id: this.id, warnings } = this.#workshop.putPack(text, this.id));
      else if (opening) warnings = this.#workshop.apply(opening + packs + text.slice(opening.length));
      else throw refusal('The config must be an object, such as {"blackFlash": {}}.');
      this.isDraft = false;
      this.#meaning = this.#running().meaning;
      this.#report(
        warnings.map((said) => {
          const [, line = 1, column = 1] = PLACE.exec(said) ?? [];
          return place("warning", said, Number(line), Number(column));
        }),
      );
    } catch (error) {
      this.#report(
        problemsOf(error).map(({ path, message, line, column }) => {
          const said = path === "packs" && opening ? "Each pack has its own file here; remove packs." : message;
          return place("error", said, line, column);
        }),
      );
    } finally {
      this.isApplying = false;
    }
    this.#onSettled();
  }

  #report(problems: Problem[]): void {
    this.#editor.mark(problems);
    this.#revert.hidden = !this.isDraft;
    const lines = problems.map(({ line, message }) => (line ? `Line ${line}: ${message}` : message));
    if (this.isDraft) this.#notice.say("bad", "Not applied. The fight keeps the last good version.", ...lines);
    else
      this.#notice.say(
        lines.length > 0 ? "warn" : "good",
        "Live. Edits apply as you type; Ctrl+Space completes.",
        ...lines,
      );
  }
}
