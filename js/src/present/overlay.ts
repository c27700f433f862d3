// The presenter's canvas and its root element, which it keeps exactly over the game's.
import type { Context } from "./art/frame.js";
import { CSS } from "./text/css.js";
import { box } from "./text/nodes.js";

/** These cannot show children, so the overlay is their sibling. */
const REPLACED = /^(canvas|img|video|iframe|svg)$/;

export class Overlay {
  /** In CSS pixels of `over`. */
  width = 0;
  height = 0;
  readonly #over: HTMLElement;
  readonly #root: HTMLElement;
  readonly #context: Context;
  readonly #sheet = new CSSStyleSheet();
  #styled: Document | ShadowRoot | undefined;
  #placed = { left: 0, top: 0, zoomX: 1, zoomY: 1 };
  /** How much CSS has enlarged `over`. */
  #zoom = 1;
  #isBlank = true;

  constructor(over: HTMLElement) {
    const canvas = Object.assign(document.createElement("canvas"), { width: 0, height: 0 });
    this.#over = over;
    this.#context = canvas.getContext("2d") as Context;
    this.#root = box("presenter", canvas);
    // Inline, to beat the game's own rules for `canvas` and `div`.
    canvas.style.cssText = "all: unset; position: absolute; inset: 0; width: 100%; height: 100%";
    canvas.setAttribute("aria-hidden", "true");
    this.#root.style.cssText = `position: absolute; left: 0; top: 0; width: 0; height: 0; margin: 0; padding: 0; border: 0;
      background: none; overflow: hidden; container-type: size; transform-origin: 0 0; pointer-events: none`;
    this.#sheet.replaceSync(CSS);
  }

  append(nodes: readonly Node[]): void {
    this.#root.append(...nodes);
  }

  /** Measures, and writes only what has changed, so that a still page is not laid out again. */
  align(): void {
    const [over, { style }] = [this.#over, this.#root];
    this.#mount();
    if (over.clientWidth !== this.width || over.clientHeight !== this.height) {
      [this.width, this.height] = [over.clientWidth, over.clientHeight];
      Object.assign(style, { width: `${this.width}px`, height: `${this.height}px` });
    }
    const [target, own] = [over.getBoundingClientRect(), this.#root.getBoundingClientRect()];
    if (own.width * own.height * target.width * target.height === 0) return;
    // A transform may scale the game alone, or an ancestor of both.
    const { left, top, zoomX, zoomY } = this.#placed;
    const [overX, overY] = [target.width / over.offsetWidth, target.height / over.offsetHeight];
    const [pageX, pageY] = [own.width / this.width / zoomX, own.height / this.height / zoomY];
    const snap = (zoom: number): number => (Math.abs(zoom - 1) < 0.005 ? 1 : zoom);
    this.#zoom = Math.min(snap(Math.max(overX, overY)), 4);
    const placed = {
      left: left + (target.left + over.clientLeft * overX - own.left) / pageX,
      top: top + (target.top + over.clientTop * overY - own.top) / pageY,
      zoomX: snap(overX / pageX),
      zoomY: snap(overY / pageY),
    };
    const moved = Math.hypot(
      placed.left - left,
      placed.top - top,
      (placed.zoomX - zoomX) * 100,
      (placed.zoomY - zoomY) * 100,
    );
    if (moved < 0.1) return;
    this.#placed = placed;
    Object.assign(style, {
      left: `${placed.left}px`,
      top: `${placed.top}px`,
      scale: `${placed.zoomX} ${placed.zoomY}`,
    });
  }

  /** Wipes the canvas, and fits it to the device's pixels. A canvas that stays blank costs nothing. */
  clear(willDraw: boolean): Context {
    const context = this.#context;
    const { canvas } = context;
    const [width, height] = [this.width, this.height].map((pixels) =>
      Math.round(pixels * devicePixelRatio * this.#zoom),
    );
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    else if (!this.#isBlank) context.clearRect(0, 0, width, height);
    this.#isBlank = !willDraw;
    return context;
  }

  dispose(): void {
    this.#root.remove();
    this.#context.canvas.width = 0;
    this.#styleIn(undefined);
  }

  /** A framework may add the game's element to the page later, or move it. */
  #mount(): void {
    const [over, root] = [this.#over, this.#root];
    const isSibling = REPLACED.test(over.localName);
    const parent = isSibling ? over.parentNode : (over.shadowRoot ?? over);
    if (root.parentNode !== parent) {
      if (isSibling) over.after(root);
      else parent?.append(root);
    }
    const page = root.isConnected ? (root.getRootNode() as Document | ShadowRoot) : undefined;
    if (page === this.#styled) return;
    this.#styleIn(page);
    if (isSibling) root.style.zIndex = getComputedStyle(over).zIndex;
  }

  /** A constructed sheet needs no `style-src`. */
  #styleIn(page: Document | ShadowRoot | undefined): void {
    if (this.#styled)
      this.#styled.adoptedStyleSheets = this.#styled.adoptedStyleSheets.filter((sheet) => sheet !== this.#sheet);
    if (page) page.adoptedStyleSheets = [...page.adoptedStyleSheets, this.#sheet];
    this.#styled = page;
  }
}
