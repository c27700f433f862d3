// The Mods button and its dialog. The manager is fetched when it is first opened.
import { make, setText } from "../../element/dom.js";
import { filesOf } from "../../element/drop.js";
import type { ModLibrary } from "../../mods.js";
import type { ModsElement } from "../../mods-element.js";
import { drawing } from "./icons.js";
import type { HudOptions } from "./types.js";
import type { Words } from "./words.js";

const BLOCKS = "M3 3h8v8H3zM3 13h8v8H3zM13 13h8v8h-8zM17.5 1l5.5 5.5-5.5 5.5L12 6.5z";
const CROSS = "M5.6 4L12 10.4 18.4 4 20 5.6 13.6 12l6.4 6.4-1.6 1.6-6.4-6.4L5.6 20 4 18.4l6.4-6.4L4 5.6z";

export class ModsDialog {
  readonly button: HTMLButtonElement;
  readonly element = make("dialog", { part: "dialog" });
  /** Shown while files are held over the page. */
  readonly veil = make("div", { part: "drop", hidden: "" });
  readonly #status = make("p", { part: "loading", role: "status" });
  readonly #nextRun = make("footer", { part: "next-run", hidden: "" });
  readonly #host: HTMLElement;
  readonly #library: ModLibrary;
  readonly #words: Words;
  readonly #options: HudOptions;
  #manager: Promise<ModsElement | undefined> | undefined;

  /** The manager is a child of `host`, where the page's own rules for `hitwire-mods` reach it. */
  constructor(host: HTMLElement, library: ModLibrary, words: Words, options: HudOptions) {
    [this.#host, this.#library, this.#words, this.#options] = [host, library, words, options];
    const { element } = this;
    const button = (part: string, onClick: () => void, ...children: (Node | string)[]): HTMLButtonElement => {
      const made = make("button", { type: "button", part: `button ${part}` }, ...children);
      made.addEventListener("click", onClick);
      return made;
    };
    this.button = button("open", () => this.open(), drawing(BLOCKS), words.mods);
    const close = button("close", () => this.close(), drawing(CROSS));
    close.ariaLabel = words.close;
    const start = options.newRun?.start;
    const restart = (): void => {
      this.close();
      start?.();
    };
    this.#nextRun.append(make("span", {}, words.nextRun), ...(start ? [button("new-run", restart, words.newRun)] : []));
    this.veil.append(make("span", {}, drawing(BLOCKS), words.dropHere));
    element.ariaLabel = words.mods;
    element.append(
      make("header", {}, make("h2", { part: "title" }, words.mods), close),
      make("div", { class: "scroll", tabindex: "-1", autofocus: "" }, this.#status, make("slot")),
      this.#nextRun,
    );
    // Its children fill it, so a press on the dialog itself is one on its backdrop.
    element.addEventListener("mousedown", (event) => {
      if (event.target !== element) return;
      event.preventDefault();
      this.close();
    });
    element.addEventListener("close", () => this.#closed());
    // An engine that cancels Escape would keep the dialog open, and one that hears it would open its own menu.
    element.addEventListener("keydown", (event) => event.stopPropagation());
  }

  get isOpen(): boolean {
    return this.element.open;
  }

  render(): void {
    const isHidden = !this.#options.newRun?.isNeeded();
    if (this.#nextRun.hidden !== isHidden) this.#nextRun.hidden = isHidden;
  }

  async open(): Promise<ModsElement | undefined> {
    if (!this.isOpen) this.element.showModal();
    this.#options.onChange?.();
    this.#manager ??= this.#load();
    return this.#manager;
  }

  close(): void {
    this.element.close();
    this.#closed();
  }

  /** Takes files that are dropped anywhere on the page, but for those that the page takes itself. */
  acceptDrops(signal: AbortSignal): void {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const onDrag = async (event: DragEvent): Promise<void> => {
      const isForInput = (event.composedPath()[0] as HTMLInputElement).type === "file";
      if (!event.dataTransfer?.types.includes("Files") || event.defaultPrevented || isForInput) return;
      event.preventDefault();
      this.veil.hidden = event.type === "drop" || this.isOpen;
      // `dragover` repeats while the files are held, and no event tells for sure that they have gone.
      clearTimeout(timer);
      timer = setTimeout(() => Object.assign(this.veil, { hidden: true }), 600);
      if (event.type !== "drop") return;
      const files = filesOf(event.dataTransfer);
      // The manager tells of its failure.
      files.catch(() => {});
      (await this.open())?.install(files);
    };
    for (const type of ["dragover", "drop"] as const) addEventListener(type, onDrag, { signal });
  }

  #closed(): void {
    if (this.isOpen) return;
    // Or Space would press the button again, or go to the closed dialog, which keeps the focus until the next frame.
    for (const holder of [this.#host.querySelector("hitwire-mods"), this.#host])
      (holder?.shadowRoot?.activeElement as HTMLElement | null | undefined)?.blur();
    this.#options.onChange?.();
  }

  async #load(): Promise<ModsElement | undefined> {
    setText(this.#status, this.#words.loading);
    try {
      (await import("../../mods-element.js")).defineModsElement();
    } catch (error) {
      console.error(error);
      setText(this.#status, this.#words.notLoaded);
      this.#manager = undefined;
      return undefined;
    }
    setText(this.#status, "");
    const manager = Object.assign(make("hitwire-mods"), { locale: this.#options.locale, library: this.#library });
    this.#host.append(manager);
    return manager;
  }
}
