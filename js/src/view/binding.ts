// Tells one renderer's handlers of changes.
import type { Directive, Event } from "../types.js";
import type { Changes, Entry } from "./changes.js";
import type { State } from "./fold.js";
import { inGenerations } from "./generations.js";
import type { Turns } from "./turns.js";
import type { Handlers, Lasting, Playback } from "./types.js";

type ByType = Record<string, ((...values: unknown[]) => unknown) | undefined>;

/** What a handler returned for a music, an aura or a shot, and what it was started for. */
interface Running {
  readonly playback: Partial<Playback<Lasting>>;
  readonly entry: Entry | undefined;
  readonly key: string;
}

const keyOf = (playing: Lasting): string => (playing.type === "music" ? playing.sound : playing.effect);

/** Each call of a handler has its own `try`, as one that throws must not keep the others from running. */
export class Binding<T> {
  readonly #handlers: Handlers<T>;
  readonly #state: State;
  readonly #turns: Turns;
  /** It lacks an entity whose `add` threw. */
  readonly #objects = new Map<Entry | undefined, T | undefined>();
  readonly #running = new Map<string, Running>();
  #isBound = true;

  constructor(handlers: Handlers<T>, state: State, turns: Turns) {
    this.#handlers = handlers;
    this.#state = state;
    this.#turns = turns;
  }

  tell(changes: Changes): void {
    if (changes.added.size > 0 && changes.removed.size > 0) {
      for (const generation of inGenerations(changes)) {
        this.#stopThoseOf(new Set(generation.removed));
        this.#tell(generation);
      }
    } else this.#tell(changes);
  }

  /** Removal comes last, so that a killing flash is drawn before its sprite is released. */
  #tell({ added, directives, directiveEntries, vitals, stats, events, eventEntries, removed }: Changes): void {
    for (let at = 0; at < added.size && this.#isBound; at++) this.#add(added.at(at));
    for (let at = 0; at < directives.size; at++) this.#directive(directives.at(at), directiveEntries.at(at));
    for (let at = 0; at < vitals.size && this.#isBound; at++) this.#vitals(vitals.at(at));
    for (let at = 0; at < stats.size && this.#isBound; at++) this.#stats(stats.at(at));
    for (let at = 0; at < events.size && this.#isBound; at++) this.#event(events.at(at), eventEntries.at(at));
    for (let at = 0; at < removed.size; at++) this.#remove(removed.at(at));
    if (!this.#isBound) this.unbind();
  }

  unbind(): void {
    this.#isBound = false;
    for (const handle of this.#running.keys()) this.#stop(handle);
    for (const entry of this.#objects.keys()) this.#remove(entry as Entry);
  }

  #add(entry: Entry): void {
    try {
      this.#objects.set(entry, this.#handlers.add?.(entry.entity, entry.position));
    } catch (error) {
      this.#turns.fail(error);
    }
  }

  #directive(directive: Directive | Lasting, entry: Entry | undefined): void {
    const { type } = directive;
    const handlers = this.#handlers as ByType;
    const object = this.#objects.get(entry);
    try {
      if (type === "stop") this.#stop(directive.handle);
      else if (!this.#isBound) return;
      else if (type === "music" || type === "aura" || type === "shot") this.#play(directive, entry);
      else if (type === "appearance" || type === "control") {
        if (this.#hasObject(entry, object)) handlers[type]?.(object, entry.entity);
      } else {
        handlers[type]?.(object ?? null, directive);
      }
    } catch (error) {
      this.#turns.fail(error);
    }
  }

  #play(directive: Lasting, entry: Entry | undefined): void {
    const { type, handle, startedMs } = directive;
    if (type === "shot" && !this.#handlers.shot) return;
    const [key, elapsedMs] = [keyOf(directive), this.#state.timeMs - startedMs];
    const running = this.#running.get(handle);
    if (running?.playback.update && running.entry === entry && running.key === key) {
      running.playback.update(directive, elapsedMs);
      return;
    }
    this.#stop(handle);
    const object = this.#objects.get(entry);
    if (!this.#isBound || !(type === "shot" || this.#hasObject(entry, object))) return;
    const started = (this.#handlers as ByType)[type]?.(
      type === "shot" ? (object ?? null) : object,
      directive,
      elapsedMs,
    );
    const playback = (typeof started === "function" ? { stop: () => started() } : started) as Running["playback"];
    if (typeof playback?.stop === "function") this.#running.set(handle, { playback, entry, key });
  }

  #vitals(entry: Entry): void {
    const object = this.#objects.get(entry);
    try {
      if (this.#hasObject(entry, object)) this.#handlers.vitals?.(object as T, entry.entity);
    } catch (error) {
      this.#turns.fail(error);
    }
  }

  #stats(entry: Entry): void {
    const object = this.#objects.get(entry);
    try {
      if (this.#hasObject(entry, object)) this.#handlers.stats?.(object as T, entry.entity);
    } catch (error) {
      this.#turns.fail(error);
    }
  }

  #event(event: Event, entry: Entry | undefined): void {
    try {
      (this.#handlers.events as ByType | undefined)?.[event.type]?.(this.#objects.get(entry) ?? null, event);
    } catch (error) {
      this.#turns.fail(error);
    }
  }

  #stop(handle: string): void {
    const running = this.#running.get(handle);
    if (!running) return;
    this.#running.delete(handle);
    try {
      running.playback.stop?.();
    } catch (error) {
      this.#turns.fail(error);
    }
  }

  #stopThoseOf(entries: ReadonlySet<Entry | undefined>): void {
    for (const [handle, { entry }] of this.#running) if (entries.has(entry)) this.#stop(handle);
  }

  #remove(entry: Entry): void {
    const object = this.#objects.get(entry) as T;
    try {
      if (this.#objects.delete(entry)) this.#handlers.remove?.(object, entry.entity);
    } catch (error) {
      this.#turns.fail(error);
    }
  }

  /** An `add` may return nothing, and that is its object. */
  #hasObject(entry: Entry | undefined, object: T | undefined): entry is Entry {
    return object !== undefined || this.#objects.has(entry);
  }
}
