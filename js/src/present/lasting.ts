// Auras and music, with their ages on the presenter's clock: a thin client's view has no time between Outputs.
import type { Aura, Music, Playback } from "../view.js";

export interface Lasting<Playing> {
  directive: Playing;
  ageMs: number;
}

/** Keeps a directive in `set` until it stops. A refresh keeps its age, so that nothing starts again. */
export function keep<Playing extends Aura | Music>(
  set: Set<Lasting<Playing>>,
  directive: Playing,
  elapsedMs: number,
  onStop: () => void,
): Playback<Playing> {
  const lasting = { directive, ageMs: Math.max(0, elapsedMs) };
  set.add(lasting);
  return {
    update(refreshed) {
      lasting.directive = refreshed;
    },
    stop() {
      set.delete(lasting);
      onStop();
    },
  };
}
