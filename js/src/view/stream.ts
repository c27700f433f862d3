// One viewer's share of a world's Outputs.
import type { Directive, Event, Id, Output, Prop } from "../types.js";
import { arrivalOf, maskOf } from "./arrival.js";
import { censor, isAddressedTo, type Knowledge } from "./audience.js";
import { isSame } from "./records.js";
import { type News, Source } from "./source.js";
import type { Stream, StreamOptions, StreamWorld, ViewEntity } from "./types.js";

/** How a viewer has an entity: whole, as this prop, or not at all. */
type Sight = "whole" | Prop | undefined;

class Feed implements Knowledge {
  readonly viewer: Id;
  readonly #source: Source;
  readonly #options: StreamOptions;
  readonly #given = new Map<Id, Sight>();
  /** What the viewer has playing, with the entity that each is on. */
  readonly #handles = new Map<string, Id | null>();
  /** Given whole and despawned by the Output in hand, which may still name them. */
  readonly #leaving = new Set<Id>();
  /** For each entity, the effects whose source the viewer was told. */
  readonly #named = new Map<Id, Set<string>>();
  #events: Event[] = [];
  #directives: Directive[] = [];

  constructor(source: Source, options: StreamOptions) {
    this.viewer = options.viewer;
    this.#source = source;
    this.#options = options;
  }

  has(id: Id): boolean {
    return this.#given.get(id) === "whole" || this.#leaving.has(id);
  }

  start(): void {
    const { state, world } = this.#source;
    const { timeMs } = world;
    this.#change(this.#look(), timeMs);
    for (const shot of state.shots.values()) if (shot.entity === null) this.#direct({ ...shot, timeMs });
    this.#options.send({ ...this.#take(timeMs), full: true });
  }

  refresh(): void {
    if (!this.#options.sees && this.#source.disguised.size === 0) return;
    this.#source.beginRefresh(this);
    const { timeMs } = this.#source.world;
    const sights = this.#look();
    if (sights.size === 0) return;
    this.#change(sights, timeMs);
    this.#reattribute(sights, timeMs);
    this.#flush(timeMs);
  }

  read({ output, changed, births, mentions }: News): void {
    const { timeMs, events, directives } = output;
    const sights = changed.size > 0 ? this.#lookAgain(changed, births) : undefined;
    // Those that stay in the world change first, so that a mimic is there for the events that reveal it.
    const stays = ([id]: [Id, Sight]): boolean => !births.has(id) && this.#source.state.entities.has(id);
    if (sights) this.#change(new Map([...sights].filter(stays)), timeMs);

    for (let at = 0; at < events.length; at++) {
      const event = events[at];
      if (event.type === "despawned") this.#despawn(event);
      else {
        if (event.type === "spawned") {
          this.#leaving.delete(event.entity);
          if (births.get(event.entity) === at && sights?.get(event.entity) === "whole")
            this.#given.set(event.entity, "whole");
        }
        this.#tell(event);
      }
    }
    const { state, disguised } = this.#source;
    const mayLackSome = changed.size > 0 || disguised.size > 0 || this.#given.size < state.entities.size;
    for (const directive of directives) {
      if (mayLackSome && mentions(directive).some((ids) => !ids.some((id) => this.has(id)))) continue;
      this.#direct(directive);
    }
    if (sights) {
      this.#leaving.clear();
      this.#change(new Map([...sights].filter(([id, sight]) => sight !== this.#given.get(id))), timeMs);
      this.#reattribute(sights, timeMs);
    }
    this.#flush(timeMs);
  }

  #sightOf(entity: ViewEntity | undefined): Sight {
    if (!entity) return undefined;
    if (entity.id === this.viewer) return "whole";
    const { sees, seesThrough } = this.#options;
    const { prop } = entity.appearance;
    try {
      if (sees && !sees(entity)) return undefined;
      return !prop || (seesThrough ? seesThrough(entity) : this.#isAlly(entity.id)) ? "whole" : prop;
    } catch (error) {
      // The rest of the Output must still go out.
      this.#source.turns.fail(error);
      return undefined;
    }
  }

  #isAlly(id: Id): boolean {
    const team = this.#source.teamOf(this.viewer);
    return team !== undefined && team === this.#source.teamOf(id);
  }

  /** The entities that the viewer should now have otherwise than it does. */
  #look(): Map<Id, Sight> {
    const sights = new Map<Id, Sight>();
    for (const entity of this.#source.state.entities.values()) {
      const sight = this.#sightOf(entity);
      if (!isSame(sight, this.#given.get(entity.id))) sights.set(entity.id, sight);
    }
    return sights;
  }

  #lookAgain(ids: Iterable<Id>, births: News["births"]): Map<Id, Sight> {
    const sights = new Map<Id, Sight>();
    for (const id of ids) {
      const sight = this.#sightOf(this.#source.state.entities.get(id));
      if (births.has(id) || !isSame(sight, this.#given.get(id))) sights.set(id, sight);
    }
    return sights;
  }

  /** Takes back what the viewer has of these entities, and gives them afresh. */
  #change(sights: ReadonlyMap<Id, Sight>, timeMs: number): void {
    if (sights.size === 0) return;
    const { state } = this.#source;
    for (const [handle, id] of this.#handles)
      if (id !== null && sights.has(id)) this.#direct({ type: "stop", timeMs, handle });
    const props: ViewEntity[] = [];
    for (const [entity, sight] of sights) {
      if (this.#given.delete(entity)) this.#events.push({ type: "despawned", timeMs, entity });
      if (sight) this.#given.set(entity, sight);
    }
    for (const [id, sight] of sights) {
      const entity = state.entities.get(id);
      if (!entity || !sight) continue;
      if (sight !== "whole") props.push(maskOf(entity));
      else {
        const { events, directives } = this.#arrival(entity, timeMs);
        for (const event of events) this.#tell(event);
        this.#directives.push(...directives);
      }
    }
    // By id, as the order of spawning could tell mimics from decoys.
    for (const prop of props.sort((a, b) => (String(a.id) < String(b.id) ? -1 : 1))) {
      const { events, directives } = this.#arrival(prop, timeMs);
      this.#events.push(...events);
      this.#directives.push(...directives);
    }
    for (const lasting of [...state.playing.values(), ...state.shots.values()])
      if (lasting.entity !== null && sights.get(lasting.entity) === "whole") this.#direct({ ...lasting, timeMs });
  }

  #arrival(entity: ViewEntity, timeMs: number): Output {
    const { world, state } = this.#source;
    // A listener's call may have taken it out of the world already.
    return arrivalOf(entity, world.has(entity.id) ? world.get(entity.id).position : state.placeOf(entity.id), timeMs);
  }

  /** An effect names its source only while the viewer has that, so it is sent again when this changes. */
  #reattribute(sources: ReadonlyMap<Id, Sight>, timeMs: number): void {
    const { afflicted, state } = this.#source;
    for (const entity of afflicted) {
      if (!this.has(entity)) continue;
      for (const [effect, held] of Object.entries(state.entities.get(entity)?.effects ?? {})) {
        const { source } = held;
        if (source === null || source === entity || !sources.has(source)) continue;
        // Whether anything is sent must not depend on a source that the viewer never had.
        const last = this.#named.get(entity)?.has(effect) ?? false;
        if (last !== this.has(source)) this.#tell({ type: "effectApplied", timeMs, entity, effect, ...held });
      }
    }
  }

  #despawn(event: Extract<Event, { type: "despawned" }>): void {
    if (this.#given.get(event.entity) === "whole") this.#leaving.add(event.entity);
    if (this.#given.delete(event.entity)) this.#events.push(event);
    this.#named.delete(event.entity);
  }

  #tell(whole: Event): void {
    const event = censor(whole, this);
    if (!event) return;
    this.#events.push(event);
    if (event.type !== "effectApplied") return;
    const named = this.#named.get(event.entity);
    if (event.source === null) named?.delete(event.effect);
    else this.#named.set(event.entity, (named ?? new Set<string>()).add(event.effect));
  }

  #direct(whole: Directive): void {
    if (!isAddressedTo(this.viewer, whole)) return;
    // A prop's place is no secret.
    const directive = whole.type === "teleport" && this.#given.has(whole.entity) ? whole : censor(whole, this);
    if ("handle" in whole) {
      const { handle, timeMs } = whole;
      if (!directive || whole.type === "stop") {
        if (this.#handles.delete(handle)) this.#directives.push({ type: "stop", timeMs, handle });
        return;
      }
      this.#handles.set(handle, whole.entity);
    }
    if (directive) this.#directives.push(directive);
  }

  #take(timeMs: number): Output {
    const output = { timeMs, events: this.#events, directives: this.#directives };
    this.#events = [];
    this.#directives = [];
    return output;
  }

  #flush(timeMs: number): void {
    if (this.#events.length + this.#directives.length > 0) this.#options.send(this.#take(timeMs));
  }
}

function checkOptions(options: StreamOptions): void {
  const refuse = (name: string, value: unknown, wanted: string): never => {
    throw new TypeError(
      `${name} is ${typeof value === "string" ? `"${value}"` : String(value)}, but must be ${wanted}.`,
    );
  };
  const { viewer, send, sees, seesThrough, ...rest } = options ?? {};
  if (typeof viewer !== "string" && !Number.isSafeInteger(viewer)) refuse("viewer", viewer, "the player's id");
  if (typeof send !== "function") refuse("send", send, "a function that takes an Output");
  for (const [name, test] of Object.entries({ sees, seesThrough }))
    if (test !== undefined && typeof test !== "function") refuse(name, test, "a function that takes an entity");
  // A misspelt `sees` would show everything.
  for (const key of Object.keys(rest)) refuse("An option", key, "viewer, send, sees or seesThrough");
}

/** Sends what `sync()` and `subscribe` would, for what one viewer may know. */
export function openStream(world: StreamWorld, options: StreamOptions): Stream {
  checkOptions(options);
  const source = Source.of(world);
  const feed = new Feed(source, { ...options });
  let isOpen = true;
  function close(): void {
    if (isOpen) source.leave(feed);
    isOpen = false;
  }
  try {
    source.turns.run(() => {
      if (!isOpen) return;
      source.join(feed);
      feed.start();
    });
  } catch (error) {
    close();
    throw error;
  }
  return { refresh: () => source.turns.run(() => isOpen && feed.refresh()), close };
}
