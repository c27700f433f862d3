// Whether keys go to the fight or to the control that has the focus, and the sign that says so.
import { addSign } from "./widgets.ts";

/** What takes keys however it got the focus. */
const TYPED_IN = `dialog, dialog *, select, textarea, [contenteditable],
  input:not([type="checkbox"], [type="radio"], [type="range"], [type="file"])`;

function focused(): Element | null {
  let element = document.activeElement;
  while (element?.shadowRoot?.activeElement) element = element.shadowRoot.activeElement;
  return element;
}

export class Focus {
  /** Someone who clicks a tab or a switch has done with it, while someone who tabs to it is about to use it. */
  #isByPointer = false;

  constructor() {
    const sign = addSign();
    const showSign = () => sign(this.#isAway() ? "Keys go to the focused control. Click here to play." : "");
    let isPointing = false;
    for (const type of ["pointerdown", "keydown"]) {
      const note = (): void => {
        isPointing = type === "pointerdown";
        this.#isByPointer ||= isPointing;
        showSign();
      };
      addEventListener(type, note, { capture: true });
    }
    addEventListener("focusin", () => {
      this.#isByPointer = isPointing;
      showSign();
    });
    addEventListener("focusout", () => sign(""));
  }

  /** Whether a key is meant for the browser or for a control, and not for the fight. */
  takes({ ctrlKey, metaKey, altKey, code }: KeyboardEvent): boolean {
    if (ctrlKey || metaKey || altKey || this.#isAway()) return true;
    if (focused()?.matches("input")) return code.startsWith("Arrow");
    return code === "Space" && !this.#isByPointer && Boolean(focused()?.matches("button"));
  }

  #isAway(): boolean {
    if (focused()?.matches(TYPED_IN)) return true;
    return !this.#isByPointer && Boolean(document.activeElement?.closest("#panels"));
  }
}
