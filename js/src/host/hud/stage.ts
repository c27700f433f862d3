// The interface's root element, which it keeps over as much of the game as is in the window.
import { make } from "../../element/dom.js";
import { STYLES } from "./styles.js";
import { setStyle } from "./tile.js";

/** These cannot show children, so the stage is their sibling. */
const REPLACED = /^(canvas|img|video|iframe|svg)$/;
/** What comes up still reaches the game, or a press that began there would stick. */
const PRESSES = ["pointerdown", "mousedown", "touchstart", "click", "dblclick", "wheel"];
const EDGES = ["--hitwire-hud-top", "--hitwire-hud-bottom"];

export class Stage {
  readonly element = document.createElement("hitwire-hud");
  readonly inside = make("div", { class: "stage" });
  readonly #over: HTMLElement;
  #at = { left: 0, top: 0 };

  constructor(over: HTMLElement) {
    this.#over = over;
    const root = this.element.attachShadow({ mode: "open" });
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(STYLES);
    root.adoptedStyleSheets = [sheet];
    root.append(this.inside);
    for (const type of PRESSES) root.addEventListener(type, (event) => event.stopPropagation(), { passive: true });
    // A press leaves the keyboard with the game.
    this.inside.addEventListener("mousedown", (event) => event.preventDefault());
    this.inside.addEventListener("contextmenu", (event) => event.preventDefault());
  }

  align(): void {
    const [over, element] = [this.#over, this.element];
    const isSibling = REPLACED.test(over.localName);
    const parent = isSibling ? over.parentNode : (over.shadowRoot ?? over);
    if (element.parentNode !== parent) {
      parent?.append(element);
      const above = Number.parseInt(getComputedStyle(over).zIndex, 10) || 0;
      element.style.zIndex = `${isSibling ? above + 1 : 1}`;
    }
    const [game, own] = [over.getBoundingClientRect(), element.getBoundingClientRect()];
    const { clientWidth, clientHeight } = document.documentElement;
    const [left, top] = [Math.max(game.left, 0), Math.max(game.top, 0)];
    const [right, bottom] = [Math.min(game.right, clientWidth), Math.min(game.bottom, clientHeight, innerHeight)];
    // An ancestor may be scaled.
    const ratio = own.width / element.offsetWidth || 1;
    const zoom = Math.abs(ratio - 1) < 0.01 ? 1 : ratio;
    if (element.getClientRects().length > 0 && Math.hypot(left - own.left, top - own.top) > 0.5)
      this.#at = { left: this.#at.left + (left - own.left) / zoom, top: this.#at.top + (top - own.top) / zoom };
    const size = { width: Math.max(0, right - left) / zoom, height: Math.max(0, bottom - top) / zoom };
    for (const [name, px] of Object.entries({ ...this.#at, ...size })) setStyle(element, name, `${Math.floor(px)}px`);
    this.#at = { left: Math.floor(this.#at.left), top: Math.floor(this.#at.top) };
  }

  /** Tells the presenter, which has the same parent, how far its text must keep from the top and the bottom. */
  reserve(...pixels: number[]): void {
    const parent = this.element.parentElement;
    if (parent) for (const [at, edge] of EDGES.entries()) setStyle(parent, edge, pixels[at] ? `${pixels[at]}px` : "");
  }

  dispose(): void {
    this.reserve();
    this.element.remove();
  }
}
