import { make } from "../../element/dom.js";
import type { CatalogEntry } from "../../types.js";
import type { Labels } from "./labels.js";

/** A finger covers what it presses, so a tip that it opened stays a while. */
const TOUCH_MS = 4000;
const GAP_PX = 8;

export const termsOf = (terms: readonly string[]): HTMLElement =>
  make("span", { part: "terms" }, ...terms.map((term) => make("span", {}, term)));

/** The one box that tells of an item or an ability. */
export class Tip {
  readonly element = make("div", { part: "tip", role: "tooltip", hidden: "" });
  #anchor: HTMLElement | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;

  /** Shows it while the mouse or the keyboard is on `anchor`, and once a finger has been there for `touchMs`. */
  follow(anchor: HTMLElement, entry: CatalogEntry, labels: Labels, touchMs: number): void {
    const show = () => this.#show(anchor, entry, labels);
    const hide = () => this.#anchor === anchor && this.hide();
    let pressing: ReturnType<typeof setTimeout> | undefined;
    anchor.setAttribute("aria-description", [labels.description(entry), ...labels.terms(entry)].join(" "));
    anchor.addEventListener("pointerenter", ({ pointerType }) => pointerType !== "touch" && show());
    anchor.addEventListener("pointerleave", ({ pointerType }) =>
      pointerType === "touch" ? clearTimeout(pressing) : hide(),
    );
    anchor.addEventListener("focus", show);
    anchor.addEventListener("blur", hide);
    anchor.addEventListener("pointerdown", ({ pointerType }) => {
      if (pointerType !== "touch") return;
      const showAWhile = () => {
        show();
        this.#timer = setTimeout(hide, TOUCH_MS);
      };
      if (this.#anchor === anchor) hide();
      else if (touchMs > 0) pressing = setTimeout(showAWhile, touchMs);
      else showAWhile();
    });
  }

  hide(): void {
    clearTimeout(this.#timer);
    this.#anchor = undefined;
    this.element.hidden = true;
  }

  /** An element that is removed gets no `pointerleave`. */
  tidy(): void {
    if (this.#anchor?.isConnected === false) this.hide();
  }

  #show(anchor: HTMLElement, entry: CatalogEntry, labels: Labels): void {
    const { element } = this;
    if (!anchor.isConnected) return;
    this.hide();
    this.#anchor = anchor;
    element.style.cssText = "left: 0; top: 0";
    element.style.setProperty("--tone", labels.tone(entry));
    element.replaceChildren(
      make("span", { part: "name", dir: "auto" }, labels.name(entry)),
      make("span", { part: "description", dir: "auto" }, labels.description(entry)),
      termsOf(labels.terms(entry)),
      make("span", { part: "origin", dir: "auto" }, labels.origin(entry)),
    );
    element.hidden = false;
    const stage = element.offsetParent as HTMLElement | null;
    if (!stage) return;
    const [room, at, own] = [stage, anchor, element].map((node) => node.getBoundingClientRect());
    // Beside the tray, which runs down the right edge, and above the hotbar.
    const isBeside = anchor.part.contains("item");
    const left = isBeside ? at.left - own.width - GAP_PX : at.left + (at.width - own.width) / 2;
    const top = isBeside ? at.top : at.top - own.height - GAP_PX;
    const zoom = room.width / stage.offsetWidth;
    const within = (start: number, most: number) => `${Math.max(GAP_PX, Math.min(start, most - GAP_PX)) / zoom}px`;
    element.style.left = within(left - room.left, room.width - own.width);
    element.style.top = within(top - room.top, room.height - own.height);
  }
}
