import { type Child, h, icon, setText } from "../dom.ts";
import { keyCap, legendOf } from "./keys.ts";

const ICONS = {
  play: "M7 4v16l13-8z",
  pause: "M8 5v14M16 5v14",
  step: "M5 5v14l10-7zM19 5v14",
  restart: "M4 4v6h6M4.6 10A8 8 0 1 1 5 16",
  sound: "M3 9v6h4l5 4V5L7 9zM16 9a4 4 0 0 1 0 6M18.5 6a8 8 0 0 1 0 12",
  muted: "M3 9v6h4l5 4V5L7 9zM16 9l6 6M22 9l-6 6",
};

export function byId(id: string): HTMLElement {
  return document.getElementById(id) as HTMLElement;
}

/** After a pointer has used a control the keys go back to the fight, so that Space strikes and does not use it again. */
export function focusStage(): void {
  byId("stage").focus({ preventScroll: true });
}

/** A line at the foot of the stage. Returns a function that sets its text, or hides it with none. */
export function addSign(): (text: string) => void {
  const sign = byId("signs").appendChild(h("p"));
  return (text) => setText(sign, text);
}

export function button(onClick: () => void, ...children: Child[]): HTMLButtonElement {
  const made = h("button", { type: "button" }, ...children);
  made.addEventListener("click", (event) => {
    if (event.detail > 0) focusStage();
    onClick();
  });
  // A browser sends no click while another finger steers, so a touch makes its own.
  made.addEventListener("pointerup", ({ pointerType, clientX, clientY }) => {
    if (pointerType !== "touch" || !made.contains(document.elementFromPoint(clientX, clientY))) return;
    focusStage();
    made.click();
  });
  made.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
  return made;
}

/** `place` is its key's, as in keys.ts. */
export function keyed(onClick: () => void, label: string, place: string): HTMLButtonElement {
  const made = button(onClick, label, keyCap(place));
  made.ariaKeyShortcuts = legendOf(place);
  return made;
}

export function showIcon(target: HTMLButtonElement, name: keyof typeof ICONS, label: string): HTMLButtonElement {
  target.replaceChildren(icon(ICONS[name]));
  return Object.assign(target, { className: "icon", title: label, ariaLabel: label });
}
