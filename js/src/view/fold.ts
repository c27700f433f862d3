// Folds Outputs into state, and notes what a renderer must hear of.
import type { Control, Directive, Event, Id, Output, Point } from "../types.js";
import { isAddressedTo } from "./audience.js";
import { Changes, type Entry } from "./changes.js";
import { copy, isSame, put } from "./records.js";
import type { Shown } from "./shown.js";
import type { Aura, DirectiveOf, EventOf, Music, Shot, ViewEffect, ViewEntity } from "./types.js";

/** The fields by which an event or a directive may name whom it concerns. */
type Concern = { readonly entity?: Id | null; readonly target?: Id };

type Stats = ViewEntity["stats"];

const SHARED_CONTROLS = 16;
const NO_STATS: Stats = /* @__PURE__ */ Object.freeze({});

/** Has every field from the start, so that all entities share one layout. The same Output fills in the rest. */
function newEntity({ entity: id, role, kind, name, tags }: EventOf<"spawned">): ViewEntity {
  const unset = undefined as never;
  // biome-ignore format: one line for each source of fields
  return {
    id, role, kind, name, tags, effects: {}, stats: NO_STATS, offer: null,
    alive: true, health: 0, maxHealth: 0, stamina: 0, maxStamina: 0,
    appearance: unset, control: unset,
  };
}

/** Has only the optional keys that the event has. */
function effectOf(event: EventOf<"effectApplied">): ViewEffect {
  const { stacks, source, endsMs, remainingTurns, readyMs, readyInTurns } = event;
  const effect: { -readonly [Key in keyof ViewEffect]: ViewEffect[Key] } = { stacks, source, endsMs };
  if (remainingTurns !== undefined) effect.remainingTurns = remainingTurns;
  if (readyMs !== undefined) effect.readyMs = readyMs;
  if (readyInTurns !== undefined) effect.readyInTurns = readyInTurns;
  return effect;
}

/** Makes a new record, as for effects, so that a UI can tell a change by identity. */
function withChanges(old: Stats, changes: EventOf<"stats">["stats"]): Stats {
  let stats = copy(old);
  for (const name of Object.keys(changes)) {
    const value = changes[name];
    if (value === null) delete stats[name];
    else stats = put(stats, name, value);
  }
  return Object.keys(stats).length > 0 ? stats : NO_STATS;
}

function withoutTime<Told extends Directive>(directive: Told): Omit<Told, "timeMs"> {
  const { timeMs: _, ...playing } = directive;
  return playing;
}

/** Spelt out, as there may be thousands in a second. */
function shotOf(told: DirectiveOf<"shot">): Shot {
  const { type, handle, effect, entity, position, sinceMs, angle, speed, turn, orbit, radius, length, arc } = told;
  const { up, colors, startedMs, durationMs, sprite, mod } = told;
  // biome-ignore format: one line for each source of fields
  return {
    type, handle, effect, entity, position, sinceMs, angle, speed, turn, orbit, radius, length, arc,
    up, colors, startedMs, durationMs, sprite, mod,
  };
}

export class State {
  timeMs = 0;
  readonly entities = new Map<Id, ViewEntity>();
  readonly playing = new Map<string, Music | Aura>();
  readonly shots = new Map<string, Shot>();
  readonly #entries = new Map<Id | null | undefined, Entry>();
  readonly #changes = new Changes();
  readonly #viewer: Id | undefined;
  readonly #shown: Shown | undefined;
  readonly #controls: Control[] = [];
  #lastStats: { old: Stats; changes: EventOf<"stats">["stats"]; stats: Stats } | undefined;
  #folds = 0;

  constructor(viewer: Id | undefined, shown: Shown | undefined) {
    this.#viewer = viewer;
    this.#shown = shown;
  }

  /** The changes that it returns hold until the next fold. */
  fold(output: Output & { full?: boolean }): Changes {
    const changes = this.#changes;
    const viewer = this.#viewer;
    changes.clear();
    this.#folds++;
    this.timeMs = output.timeMs;
    if (output.full) this.#endWhatIsMissing(output);
    for (const event of output.events) {
      const entry = this.#foldEvent(event);
      if (this.#shown?.admits(event) !== false) changes.addEvent(event, entry);
    }
    for (const directive of output.directives) {
      if (viewer === undefined || isAddressedTo(viewer, directive)) this.#foldDirective(directive);
    }
    return changes;
  }

  /** Where an entity that it has was last known to be. */
  placeOf(id: Id): Point {
    return (this.#entries.get(id) as Entry).position;
  }

  /** The changes that lead from nothing to this state. */
  replay(): Changes {
    const changes = new Changes();
    for (const entry of this.#entries.values()) {
      changes.added.push(entry);
      changes.vitals.push(entry);
      if (entry.entity.stats !== NO_STATS) changes.stats.push(entry);
      for (const type of ["appearance", "control"]) changes.addDirective({ type } as Directive, entry);
    }
    for (const playing of [...this.playing.values(), ...this.shots.values()])
      changes.addDirective(playing, this.#entries.get(playing.entity));
    return changes;
  }

  #endWhatIsMissing({ events, directives, timeMs }: Output): void {
    const isKept = (event: Event): boolean => {
      const entity = event.type === "spawned" && this.entities.get(event.entity);
      return !!entity && entity.role === event.role && entity.kind === event.kind;
    };
    const kept = new Set(events.filter(isKept).map((event) => "entity" in event && event.entity));
    const handles = new Set(directives.map((directive) => "handle" in directive && directive.handle));
    for (const [handle, { entity }] of [...this.playing, ...this.shots]) {
      if (!handles.has(handle) || (entity !== null && !kept.has(entity)))
        this.#foldDirective({ type: "stop", timeMs, handle });
    }
    for (const id of this.entities.keys()) {
      if (!kept.has(id)) this.#foldEvent({ type: "despawned", timeMs, entity: id });
    }
  }

  #foldEvent(event: Event): Entry | undefined {
    const entry = this.#entries.get((event as Concern).entity ?? (event as Concern).target);
    if (!entry) return event.type === "spawned" ? this.#add(event) : undefined;
    const { entity } = entry;
    switch (event.type) {
      case "damaged":
      case "healed":
        entity.health = event.health;
        this.#noteVitals(entry);
        break;
      case "died":
        entity.alive = false;
        entity.health = 0;
        this.#noteVitals(entry);
        break;
      case "vitals":
        entity.alive = event.alive;
        entity.health = event.health;
        entity.maxHealth = event.maxHealth;
        entity.stamina = event.stamina;
        entity.maxStamina = event.maxStamina;
        this.#noteVitals(entry);
        break;
      case "stats":
        entity.stats = this.#stats(entity.stats, event.stats);
        this.#noteStats(entry);
        break;
      case "effectApplied":
        entity.effects = put(this.#ownEffects(entry), event.effect, effectOf(event));
        break;
      case "effectRemoved":
        entity.effects = this.#ownEffects(entry, event.effect);
        break;
      case "offered":
        entity.offer = { pool: event.pool, choices: event.choices };
        break;
      case "chosen":
        entity.offer = null;
        break;
      case "updated":
        entity.name = event.name;
        entity.tags = event.tags;
        break;
      case "spawned": {
        // A full Output tells again of an entity that the view has.
        const { role, kind, name, tags } = event;
        Object.assign(entity, { role, kind, name, tags, effects: {}, offer: null });
        entry.position = event.position;
        if (entity.stats !== NO_STATS) this.#noteStats(entry);
        entity.stats = NO_STATS;
        break;
      }
      case "despawned":
        this.entities.delete(event.entity);
        this.#entries.delete(event.entity);
        this.#changes.removed.push(entry);
    }
    return entry;
  }

  #add(event: EventOf<"spawned">): Entry {
    const entry = { entity: newEntity(event), position: event.position, vitalsFold: 0, statsFold: 0, effectsFold: 0 };
    this.entities.set(event.entity, entry.entity);
    this.#entries.set(event.entity, entry);
    this.#changes.added.push(entry);
    return entry;
  }

  /** A record that is new in this fold, so that a UI can tell a change by identity, less the effect that `omitted` names. */
  #ownEffects(entry: Entry, omitted?: string): Record<string, ViewEffect> {
    const effects = entry.entity.effects as Record<string, ViewEffect>;
    if (entry.effectsFold !== this.#folds) {
      entry.effectsFold = this.#folds;
      return copy(effects, omitted);
    }
    if (omitted !== undefined) delete effects[omitted];
    return effects;
  }

  /** Most entities share their stats, and one change to them. */
  #stats(old: Stats, changes: EventOf<"stats">["stats"]): Stats {
    const last = this.#lastStats;
    if (last?.old !== old || (last.changes !== changes && !isSame(last.changes, changes)))
      this.#lastStats = { old, changes, stats: withChanges(old, changes) };
    return (this.#lastStats as { stats: Stats }).stats;
  }

  #noteVitals(entry: Entry): void {
    if (entry.vitalsFold === this.#folds) return;
    entry.vitalsFold = this.#folds;
    this.#changes.vitals.push(entry);
  }

  #noteStats(entry: Entry): void {
    if (entry.statsFold === this.#folds) return;
    entry.statsFold = this.#folds;
    this.#changes.stats.push(entry);
  }

  /** Entities share equal controls, so that a game which reads each one's every frame finds them in the cache. */
  #control(control: Control): Control {
    if (control.target !== null) return control;
    const { mode, speedMultiplier } = control;
    for (const shared of this.#controls)
      if (shared.mode === mode && shared.speedMultiplier === speedMultiplier) return shared;
    if (this.#controls.push(control) > SHARED_CONTROLS) this.#controls.shift();
    return control;
  }

  #foldDirective(directive: Directive): void {
    const entry = this.#entries.get((directive as Concern).entity);
    switch (directive.type) {
      case "music":
      case "aura": {
        const playing = withoutTime(directive) as Music | Aura;
        // After a reconnect, what was playing all along must not start again.
        const held = this.playing.get(directive.handle);
        if (held?.durationMs === playing.durationMs && isSame(held, playing)) return;
        this.playing.set(directive.handle, playing);
        break;
      }
      case "shot":
        this.shots.set(directive.handle, shotOf(directive));
        break;
      case "stop":
        if (!this.shots.delete(directive.handle)) this.playing.delete(directive.handle);
        break;
      case "appearance": {
        const { scale, shape, evolution, colors, prop, height, sprite } = directive;
        const appearance = { scale, shape, evolution, colors, prop, height };
        if (entry) entry.entity.appearance = sprite ? { ...appearance, sprite } : appearance;
        break;
      }
      case "control": {
        const { mode, target, speedMultiplier } = directive;
        if (entry) entry.entity.control = this.#control({ mode, target, speedMultiplier });
        break;
      }
      default:
        if (entry && directive.type === "teleport") entry.position = directive.position;
        if (this.#shown?.admits(directive) === false) return;
    }
    this.#changes.addDirective(directive, entry);
  }
}
