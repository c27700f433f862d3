import { IS_FOLLOWING, type Jump, LAST_JUMP } from "../symbols.js";
import type { Output, World } from "../types.js";
import { Binding } from "./binding.js";
import { State } from "./fold.js";
import { placeOf } from "./shots.js";
import { Shown } from "./shown.js";
import { Turns } from "./turns.js";
import type { View, ViewOptions } from "./types.js";

/** Starts something and returns its undoing. If the start throws it is undone here, as the caller then cannot. */
function begin(start: () => void, undo: () => void): () => void {
  try {
    start();
  } catch (error) {
    undo();
    throw error;
  }
  return undo;
}

/** A view with no entities. */
export function createView({ viewer, rollbackMs }: ViewOptions = {}): View {
  if (rollbackMs !== undefined && !(Number.isFinite(rollbackMs) && rollbackMs >= 0))
    throw new RangeError(
      `rollbackMs is the ${typeof rollbackMs} ${rollbackMs}, but must be a number of milliseconds, 0 or more.`,
    );
  const shown = rollbackMs ? new Shown(rollbackMs) : undefined;
  const state = new State(viewer, shown);
  const turns = new Turns();
  /** Changed only in a turn of its own, and so never while it is walked. */
  let bindings: Pick<Binding<unknown>, "tell">[] = [];
  /** Its time runs on through ticks that send nothing. */
  let followed: (Pick<World, "timeMs"> & { readonly [LAST_JUMP]?: Jump }) | undefined;

  function foldAndTell(output: Output): void {
    shown?.begin(output.timeMs, followed?.[LAST_JUMP]);
    const changes = state.fold(output);
    for (const binding of bindings) binding.tell(changes);
  }

  const apply = (output: Output): void => turns.run(foldAndTell, output);

  const view: View & { readonly [IS_FOLLOWING]: boolean } = {
    get timeMs() {
      return followed?.timeMs ?? state.timeMs;
    },
    entities: state.entities,
    playing: state.playing,
    shots: state.shots,
    get [IS_FOLLOWING]() {
      return followed !== undefined;
    },
    shotAt: (shot, timeMs = followed?.timeMs ?? state.timeMs, centre) => placeOf(shot, timeMs, centre),
    apply,
    follow(world) {
      // Subscribed before the handlers run, as they may call the world.
      const present = world.sync();
      const unsubscribe = world.subscribe(apply);
      followed = world;
      return begin(
        () => apply(present),
        () => {
          unsubscribe();
          if (followed === world) [state.timeMs, followed] = [world.timeMs, undefined];
        },
      );
    },
    bind(handlers) {
      const binding = new Binding(handlers, state, turns);
      const bind = (): void =>
        turns.run(() => {
          bindings.push(binding);
          state.timeMs = followed?.timeMs ?? state.timeMs;
          binding.tell(state.replay());
        });
      return begin(bind, () => {
        if (turns.isBusy) binding.unbind();
        turns.run(() => {
          bindings = bindings.filter((other) => other !== binding);
          binding.unbind();
        });
      });
    },
  };
  return view;
}
