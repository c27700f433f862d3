import { button, make, newId, setText } from "./dom.js";

/** A question with two answers, which is shown only while it waits for one. */
export class Question {
  readonly #words = make("span", { id: newId() });
  readonly #yes = button("confirm", "", () => this.answer(true));
  readonly #no = button("keep", "", () => this.answer(false));
  readonly element = make("div", {
    part: "note question",
    role: "group",
    hidden: "",
    "aria-labelledby": this.#words.id,
  });
  #resolve: ((isYes: boolean) => void) | undefined;
  #origin: HTMLElement | undefined;

  constructor() {
    this.element.append(this.#words, this.#yes, this.#no);
    this.element.addEventListener("keydown", (event) => {
      if (event.key !== "Escape") return;
      event.preventDefault();
      this.answer(false);
    });
  }

  /** It takes the place of one that is still open. The focus goes back to `origin` with the answer. */
  ask(words: string, yes: string, no: string, origin: HTMLElement): Promise<boolean> {
    this.answer(false);
    setText(this.#words, words);
    setText(this.#yes, yes);
    setText(this.#no, no);
    this.element.hidden = false;
    this.#origin = origin;
    this.#no.focus();
    this.element.scrollIntoView({ block: "nearest" });
    return new Promise((resolve) => {
      this.#resolve = resolve;
    });
  }

  answer(isYes: boolean): void {
    if (this.element.matches(":focus-within")) this.#origin?.focus();
    this.element.hidden = true;
    this.#resolve?.(isYes);
    this.#resolve = undefined;
  }
}
