import type { Id, Output, World } from "../types.js";
import type { View } from "../view.js";
import { Binding } from "./binding.js";
import { forViewer, State } from "./fold.js";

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

/** A view with no entities. With a `viewer`, directives addressed to other players are dropped. */
export function createView({ viewer }: { viewer?: Id | undefined } = {}): View {
  const state = new State();
  const bindings = new Set<Pick<Binding<unknown>, "tell">>();
  const jobs: (() => void)[] = [];
  let errors: unknown[] = [];
  /** Its time runs on through ticks that send nothing. */
  let followed: Pick<World, "timeMs"> | undefined;

  function guard(call: () => unknown): void {
    try {
      call();
    } catch (error) {
      errors.push(error);
    }
  }

  /** Runs a job once those before it are done, as a handler may cause another. Then throws the first error. */
  function inTurn(job: () => void): void {
    if (jobs.push(job) > 1) return;
    for (const next of jobs) guard(next);
    jobs.length = 0;
    const thrown = errors;
    errors = [];
    if (thrown.length > 0) throw thrown[0];
  }

  function apply(output: Output): void {
    inTurn(() => {
      const changes = state.fold(viewer === undefined ? output : forViewer(output, viewer));
      for (const binding of bindings) binding.tell(changes);
    });
  }

  return {
    get timeMs() {
      return followed?.timeMs ?? state.timeMs;
    },
    entities: state.entities,
    playing: state.playing,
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
      const binding = new Binding(handlers, state, guard);
      const bind = (): void =>
        inTurn(() => {
          bindings.add(binding);
          state.timeMs = followed?.timeMs ?? state.timeMs;
          binding.tell(state.replay());
        });
      return begin(bind, () => {
        if (jobs.length > 0) binding.unbind();
        inTurn(() => {
          bindings.delete(binding);
          binding.unbind();
        });
      });
    },
  };
}
