import { make } from "../../element/dom.js";
import type { CatalogEntry } from "../../types.js";
import type { ViewEntity } from "../../view.js";
import type { Labels } from "./labels.js";
import { termsOf } from "./tip.js";

/** Cards appear in mid-fight, and a press that was meant for the fight must not take one. */
const GRACE_MS = 400;
/** Until a server answers, a second press would choose from the next offer. */
const ANSWER_MS = 1500;
const STEPS = new Map(Object.entries({ ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }));

/** The cards of the player's open offer. */
export class Offers {
  readonly element = make("div", { part: "offer", role: "dialog", tabindex: "-1", hidden: "" });
  readonly #pauses: boolean;
  readonly #choose: (effect: string | null) => void;
  #shown: { readonly offer: ViewEntity["offer"]; readonly labels: Labels } | undefined;
  /** The cards, and then Skip. */
  #buttons: HTMLButtonElement[] = [];
  #focusBefore: HTMLElement | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(pauses: boolean, choose: (effect: string | null) => void) {
    this.#pauses = pauses;
    this.#choose = choose;
    this.element.part.toggle("pausing", pauses);
  }

  get isOpen(): boolean {
    return !this.element.hidden;
  }

  render(player: ViewEntity | undefined, labels: Labels): void {
    const offer = player?.alive ? player.offer : null;
    if (offer === this.#shown?.offer && labels === this.#shown.labels) return;
    this.#shown = { offer, labels };
    const { element } = this;
    if (!player || !offer) {
      if (element.matches(":focus-within")) this.#focusBefore?.focus({ preventScroll: true });
      element.hidden = true;
      element.replaceChildren();
      return;
    }
    const { words } = labels;
    const entries = offer.choices.flatMap((effect) => labels.entry(effect) ?? []);
    const cards = entries.map((entry, index) => this.#card(entry, index, player, labels));
    const skip = this.#button("button skip", null, words.skip);
    if (!this.isOpen) this.#focusBefore = document.activeElement as HTMLElement;
    this.#buttons = [...cards, skip];
    element.ariaLabel = words.choose;
    element.replaceChildren(
      make("h2", { part: "title" }, words.choose),
      make("div", { part: "cards" }, ...cards),
      skip,
    );
    element.hidden = false;
    this.#wait(GRACE_MS);
    if (this.#pauses) element.focus({ preventScroll: true });
  }

  /** Returns whether the key is the cards'. `isBusy` tells that digits were in use for something else just now. */
  press({ code, repeat }: KeyboardEvent, isBusy: boolean): boolean {
    if (!this.isOpen) return false;
    const buttons = this.#buttons;
    const focused = buttons.findIndex((button) => button.matches(":focus"));
    const numbered = buttons.slice(0, -1)[Number(/^(?:Digit|Numpad)(\d)$/.exec(code)?.[1]) - 1];
    const step = (this.#pauses || focused >= 0) && STEPS.get(code);
    const isPress = focused >= 0 && /^(Enter|NumpadEnter|Space)$/.test(code);
    if (!numbered && !step && !isPress) return false;
    if (repeat || (this.element.classList.contains("early") && (isBusy || !numbered))) return true;
    if (step) buttons.at(focused < 0 ? 0 : (focused + step) % buttons.length)?.focus();
    else (numbered ?? buttons[focused]).click();
    return true;
  }

  #wait(ms: number): void {
    this.element.classList.add("early");
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.element.classList.remove("early"), ms);
  }

  #button(part: string, effect: string | null, ...children: (Node | string)[]): HTMLButtonElement {
    const button = make("button", { type: "button", part }, ...children);
    button.addEventListener("click", () => {
      this.#wait(ANSWER_MS);
      this.#choose(effect);
    });
    return button;
  }

  #card(entry: CatalogEntry, index: number, { effects }: ViewEntity, labels: Labels): HTMLButtonElement {
    const { words } = labels;
    const next = (effects[entry.effect]?.stacks ?? 0) + 1;
    const level = entry.maxStacks && entry.maxStacks >= next ? words.levelOf(next, entry.maxStacks) : words.level(next);
    const about = make(
      "span",
      { class: "about" },
      make("span", { part: "name", dir: "auto" }, labels.name(entry)),
      make("span", { part: "level" }, next === 1 ? words.isNew : level),
      make("span", { part: "description", dir: "auto" }, labels.description(entry)),
      termsOf(labels.terms(entry)),
      make("span", { part: "origin", dir: "auto" }, labels.origin(entry)),
    );
    const key = make("kbd", { part: "key" }, index < 9 ? `${index + 1}` : "");
    const card = this.#button("card", entry.effect, about, key);
    labels.addIcon(card, entry);
    card.style.setProperty("--order", `${Math.min(index, 4)}`);
    return card;
  }
}
