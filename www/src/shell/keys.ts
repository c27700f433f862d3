// The keyboard. A key is named by what a US keyboard has at its place, so that every layout has a key for each action.
import { h } from "../dom.ts";

/** What this keyboard has at each place, where that is known to differ. */
const legends = new Map<string, string>();

/** "q" for `KeyQ`, whatever that types. */
export function placeOf(code: string): string {
  return code === "Period" ? "." : code.replace(/^(Key|Digit)/, "").toLowerCase();
}

/** Shows a key as this keyboard has it. */
export function keyCap(place: string): HTMLElement {
  return h("kbd", { "aria-hidden": "true", "data-place": place }, legendOf(place));
}

export function legendOf(place: string): string {
  return legends.get(place) ?? place.charAt(0).toUpperCase() + place.slice(1);
}

/** Digits, and keyboards for other alphabets, keep the US legends: those are printed on the keys too. */
function learn(code: string, typed: string): void {
  const [place, legend] = [placeOf(code), typed.toUpperCase()];
  if (!/^[a-z.]$/.test(place) || !/^[!-~]$/.test(typed) || legend === legendOf(place)) return;
  legends.set(place, legend);
  for (const cap of document.querySelectorAll(`kbd[data-place="${place}"]`)) {
    cap.textContent = legend;
    cap.closest("button")?.setAttribute("aria-keyshortcuts", legend);
  }
}

/** Chromium tells the layout. In other browsers it comes out a key at a time. */
export function followLayout(): void {
  const { keyboard } = navigator as { keyboard?: { getLayoutMap(): Promise<ReadonlyMap<string, string>> } };
  keyboard?.getLayoutMap().then(
    (layout) => {
      for (const [code, typed] of layout) learn(code, typed);
    },
    // A page in a frame may not ask.
    () => {},
  );
  addEventListener("keydown", ({ code, key, shiftKey, altKey, ctrlKey, metaKey }) => {
    if (!(shiftKey || altKey || ctrlKey || metaKey)) learn(code ?? "", key);
  });
}
