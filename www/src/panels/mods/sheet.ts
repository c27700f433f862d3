// One text in the editor. Each keystroke is kept as a draft, and a draft with no error is applied.
import type { CompletionSource } from "@codemirror/autocomplete";
import { h } from "../../dom.ts";
import { attempt } from "../news.ts";
import type { Key } from "../notebook.ts";
import { messagesOf } from "../text.ts";
import { button, createNotice } from "../widgets.ts";
import type { Workshop } from "../workshop.ts";
import { Editor, type Problem } from "./editor.ts";

const SETTLE_MS = 350;

/** What a sheet edits. */
export interface Page {
  readonly label: string;
  readonly complete: CompletionSource;
  draftKey(): Key;
  /** Its draft, or else the last text that was accepted. */
  text(): string;
  check(text: string): Promise<Problem[]>;
  /** The work of the change that accepts a text. */
  accept(text: string): Promise<void>;
  /** What to say while all is well. */
  status(): string;
}

const isError = ({ severity }: Problem): boolean => severity === "error";

export class Sheet {
  readonly element: HTMLElement;
  readonly #workshop: Workshop;
  readonly #page: Page;
  readonly #editor: Editor;
  readonly #notice = createNotice();
  readonly #retry = button("Apply", () => this.settle(), { hidden: true });
  readonly #revert = button("Revert", () => this.#discard(), {
    hidden: true,
    title: "Go back to the last good version",
  });
  readonly #verdict = h("div", { class: "verdict" }, this.#notice.element, this.#retry, this.#revert);
  #timer = 0;
  #settling = Promise.resolve();
  /** Edits that have not been judged yet. */
  #isBusy = false;
  #checked: unknown[] = [];

  constructor(workshop: Workshop, page: Page) {
    this.#workshop = workshop;
    this.#page = page;
    this.#editor = new Editor(page.label, page.text(), page.complete, () => {
      workshop.notebook.set(page.draftKey(), this.#editor.text);
      this.#isBusy = true;
      clearTimeout(this.#timer);
      this.#timer = window.setTimeout(() => this.settle(), SETTLE_MS);
    });
    this.element = h("div", { class: "sheet" }, h("div", { class: "editor" }, this.#editor.view.dom), this.#verdict);
    // The page may have been closed before its last edit was applied.
    void this.settle();
  }

  get #draft(): string | undefined {
    return this.#workshop.notebook.text(this.#page.draftKey());
  }

  focus(): void {
    this.#editor.view.focus();
  }

  /** Takes up a change that was made elsewhere, or in another tab. */
  follow(): void {
    if (this.#isBusy) return;
    const text = this.#page.text();
    const state = [text, this.#draft, this.#workshop.composed, this.#workshop.config];
    if (state.every((part, index) => part === this.#checked[index])) return;
    this.#checked = state;
    this.#editor.follow(text);
    void this.#page.check(text).then((problems) => state === this.#checked && !this.#isBusy && this.#report(problems));
  }

  /** Applies the draft now, if there is one and it is good. */
  settle(): Promise<void> {
    clearTimeout(this.#timer);
    this.#settling = this.#settling.then(() => this.#apply());
    return this.#settling;
  }

  dispose(): void {
    clearTimeout(this.#timer);
    this.#editor.view.destroy();
  }

  async #apply(): Promise<void> {
    const [workshop, page, draft] = [this.#workshop, this.#page, this.#draft];
    if (draft === undefined) {
      this.#isBusy = false;
      return;
    }
    this.#isBusy = true;
    let problems: Problem[];
    try {
      problems = await page.check(draft);
      if (!problems.some(isError)) await workshop.change(() => page.accept(draft));
    } catch (error) {
      problems = messagesOf(error).map((message) => ({ severity: "error", message }));
    }
    // More has been typed meanwhile, and that will be judged in its turn.
    if (this.#draft !== draft && this.#draft === this.#editor.text) return;
    if (this.#draft === draft && !problems.some(isError)) workshop.notebook.set(page.draftKey(), undefined);
    this.#isBusy = false;
    this.#checked = [this.#editor.text, this.#draft, workshop.composed, workshop.config];
    this.#report(problems);
    workshop.notify();
    if (problems.length === 0 || !this.#editor.view.hasFocus) return;
    this.#verdict.scrollIntoView({ block: "nearest" });
    // The message takes its room from the editor.
    this.#editor.showCursor();
  }

  #discard(): void {
    const workshop = this.#workshop;
    this.focus();
    attempt(workshop, () =>
      workshop.undoable(() => {
        workshop.notebook.set(this.#page.draftKey(), undefined);
        return { tone: "good", lines: ["Went back to the last good version."] };
      }),
    );
  }

  #report(problems: Problem[]): void {
    const isDraft = this.#draft !== undefined;
    const lines = problems.map(({ line, message }) => (line ? `Line ${line}: ${message}` : message));
    this.#editor.mark(problems.filter(({ line }) => line));
    this.#revert.hidden = !isDraft;
    this.#retry.hidden = !isDraft || problems.some(isError);
    if (problems.some(isError))
      this.#notice.say("bad", isDraft ? "Not applied, but kept as a draft." : "It does not load.", ...lines);
    else if (isDraft) this.#notice.say("warn", "This draft is not applied yet.", ...lines);
    else this.#notice.say(lines.length > 0 ? "warn" : "good", this.#page.status(), ...lines);
  }
}
