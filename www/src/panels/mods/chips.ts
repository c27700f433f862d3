import { h, setText } from "../../dom.ts";
import { button } from "../widgets.ts";

export interface Chip<Item> {
  readonly item: Item;
  readonly label: string;
  /** For the style sheet. */
  readonly state?: string;
}

/** A row of buttons of which one is pressed. Each stays in the page while its item does, and so keeps the focus. */
export class Chips<Item> {
  readonly element: HTMLElement;
  readonly #onChoose: (item: Item) => void;
  #buttons = new Map<Item, HTMLButtonElement>();

  constructor(label: string, onChoose: (item: Item) => void) {
    this.element = h("div", { class: "row chips", role: "group", "aria-label": label });
    this.#onChoose = onChoose;
  }

  show(chips: readonly Chip<Item>[], chosen: Item): void {
    for (const [item, old] of this.#buttons) if (!chips.some((chip) => chip.item === item)) old.remove();
    const made = chips.map(({ item, label, state = "" }) => {
      const chip = this.#buttons.get(item) ?? this.element.appendChild(button("", () => this.#onChoose(item)));
      setText(chip, label);
      chip.dataset.state = state;
      chip.ariaPressed = String(item === chosen);
      return [item, chip] as const;
    });
    this.#buttons = new Map(made);
  }

  focus(item: Item): void {
    this.#buttons.get(item)?.focus();
  }
}
