import { make, setText } from "../../element/dom.js";
import type { CatalogEntry } from "../../types.js";
import type { Labels } from "./labels.js";

/** Writes only what has changed, as this runs in every frame. */
export function setStyle({ style }: HTMLElement, name: string, value: string): void {
  if (style.getPropertyValue(name) !== value) style.setProperty(name, value);
}

export function setPart({ part }: HTMLElement, name: string, isOn: boolean): void {
  if (part.contains(name) !== isOn) part.toggle(name, isOn);
}

/** An effect's icon, with its stacks and a sweep for the time that is left. */
export class Tile {
  readonly element: HTMLButtonElement;
  readonly entry: CatalogEntry;
  readonly #labels: Labels;
  readonly #stacks = make("span", { part: "stacks" });
  #untilMs: number | null | undefined;
  #spanMs = 0;

  constructor(part: string, entry: CatalogEntry, labels: Labels) {
    const attributes = { type: "button", part: `tile ${part}`, "aria-label": labels.name(entry) };
    this.element = make("button", attributes, make("span", { class: "sweep" }), this.#stacks);
    labels.addIcon(this.element, entry);
    this.entry = entry;
    this.#labels = labels;
  }

  showStacks(stacks: number): void {
    setText(this.#stacks, stacks > 1 ? this.#labels.words.stacks(stacks) : "");
  }

  /** Returns the time that is left. The whole is what was left when that end was first seen, which counts every modifier. */
  showTime(untilMs: number | null | undefined, nowMs: number): number {
    const leftMs = Math.max(0, (untilMs ?? 0) - nowMs);
    if (untilMs !== this.#untilMs) [this.#untilMs, this.#spanMs] = [untilMs, leftMs];
    setStyle(this.element, "--left", leftMs > 0 ? Math.min(1, leftMs / this.#spanMs).toFixed(2) : "0");
    return leftMs;
  }
}
