// The mute button, whose state lasts through a reload.
import type { Stage } from "../types.ts";
import { button, showIcon } from "./widgets.ts";

const KEY = "hitwire-playground:muted";

/** A browser may refuse storage, and the button then lasts as long as the page. */
function withStorage<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

export function muteSwitch(stage: Stage): HTMLButtonElement {
  const toggle = button(() => {
    set(!stage.muted);
    withStorage((storage) => storage.setItem(KEY, String(stage.muted)));
  });

  function set(muted: boolean): void {
    stage.muted = muted;
    showIcon(toggle, muted ? "muted" : "sound", "Mute").ariaPressed = String(muted);
  }

  set(withStorage((storage) => storage.getItem(KEY)) === "true");
  return toggle;
}
