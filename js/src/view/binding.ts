// Tells one renderer's handlers of changes.
import type { Point } from "../types.js";
import type { Handlers, ViewEntity } from "../view.js";
import type { Changes, State } from "./fold.js";

type Handler = ((...values: unknown[]) => unknown) | undefined;

export class Binding<T> {
  readonly #handlers: Handlers<T>;
  readonly #state: State;
  /** A handler that throws must not keep the others from running. */
  readonly #guard: (call: () => unknown) => void;
  readonly #objects = new Map<ViewEntity | undefined, T | undefined>();
  readonly #cleanUps = new Map<string, unknown>();
  #isBound = true;

  constructor(handlers: Handlers<T>, state: State, guard: (call: () => unknown) => void) {
    this.#handlers = handlers;
    this.#state = state;
    this.#guard = guard;
  }

  /** Removal comes last, so that a killing flash is drawn before its sprite is released. */
  tell({ added, directives, events, vitals, removed }: Changes): void {
    const handlers = this.#handlers as Record<string, Handler>;
    for (const entity of added) {
      this.#run(() =>
        this.#objects.set(entity, this.#handlers.add?.(entity, this.#state.positions.get(entity) as Point)),
      );
    }
    for (const [directive, entity] of directives) {
      const { type } = directive;
      if ("handle" in directive) this.#stop(directive.handle);
      if (type === "music" || type === "aura") {
        const elapsedMs = this.#state.timeMs - directive.startedMs;
        this.#withObject(entity, (object) =>
          this.#cleanUps.set(directive.handle, handlers[type]?.(object, directive, elapsedMs)),
        );
      } else if (type === "appearance" || type === "control") {
        this.#withObject(entity, (object) => handlers[type]?.(object, entity));
      } else if (type !== "stop") {
        this.#run(() => handlers[type]?.(this.#objects.get(entity) ?? null, directive));
      }
    }
    for (const entity of vitals) this.#withObject(entity, (object) => handlers.vitals?.(object, entity));
    for (const [event, entity] of events) {
      this.#run(() => (this.#handlers.events?.[event.type] as Handler)?.(this.#objects.get(entity) ?? null, event));
    }
    for (const entity of removed) this.#remove(entity);
    if (!this.#isBound) this.unbind();
  }

  unbind(): void {
    this.#isBound = false;
    for (const handle of this.#cleanUps.keys()) this.#stop(handle);
    for (const entity of this.#objects.keys()) this.#remove(entity as ViewEntity);
  }

  #run(call: () => unknown): void {
    if (this.#isBound) this.#guard(call);
  }

  #withObject(entity: ViewEntity | undefined, call: (object: T | undefined) => unknown): void {
    if (this.#objects.has(entity)) this.#run(() => call(this.#objects.get(entity)));
  }

  #stop(handle: string): void {
    const cleanUp = this.#cleanUps.get(handle);
    this.#cleanUps.delete(handle);
    if (typeof cleanUp === "function") this.#guard(() => cleanUp());
  }

  #remove(entity: ViewEntity): void {
    const object = this.#objects.get(entity) as T;
    if (this.#objects.delete(entity)) this.#guard(() => this.#handlers.remove?.(object, entity));
  }
}
