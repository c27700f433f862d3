// Folds Outputs into state, and notes what a renderer must hear of.
import type { Directive, Event, Id, Output, Point } from "../types.js";
import type { Aura, Music, ViewEntity } from "../view.js";

type Writable<Type> = { -readonly [Key in keyof Type]: Type[Key] };
type Entity = Writable<ViewEntity>;

/** Each item with the entity that it concerned at the time, as one Output may reuse an id. */
export interface Changes {
  added: ViewEntity[];
  directives: [Directive | Music | Aura, ViewEntity | undefined][];
  events: [Event, ViewEntity | undefined][];
  vitals: Set<ViewEntity>;
  removed: ViewEntity[];
}

export const noChanges = (): Changes => ({ added: [], directives: [], events: [], vitals: new Set(), removed: [] });

/** An Output less the directives that are addressed to other players. */
export function forViewer<Result extends Output>(output: Result, viewer: Id): Result {
  const isSeen = (directive: Directive): boolean =>
    !("to" in directive) || directive.to === null || directive.to === viewer;
  return { ...output, directives: output.directives.filter(isSeen) };
}

export class State {
  timeMs = 0;
  readonly entities = new Map<Id, Entity>();
  readonly playing = new Map<string, Music | Aura>();
  /** Kept apart, as viewers that joined at different times know different ones. */
  readonly positions = new WeakMap<ViewEntity, Point>();

  fold(output: Output & { full?: boolean }): Changes {
    const changes = noChanges();
    this.timeMs = output.timeMs;
    if (output.full) this.#endWhatIsMissing(output, changes);
    for (const event of output.events) changes.events.push([event, this.#foldEvent(event, changes)]);
    for (const directive of output.directives) this.#foldDirective(directive, changes);
    return changes;
  }

  #endWhatIsMissing({ events, directives, timeMs }: Output, changes: Changes): void {
    const isKept = (event: Event): boolean => {
      const entity = event.type === "spawned" && this.entities.get(event.entity);
      return !!entity && entity.role === event.role && entity.kind === event.kind;
    };
    const kept = new Set(events.filter(isKept).map((event) => "entity" in event && event.entity));
    const handles = new Set(directives.map((directive) => "handle" in directive && directive.handle));
    for (const [handle, { entity }] of this.playing) {
      if (!handles.has(handle) || !kept.has(entity)) this.#foldDirective({ type: "stop", timeMs, handle }, changes);
    }
    for (const id of this.entities.keys()) {
      if (!kept.has(id)) this.#foldEvent({ type: "despawned", timeMs, entity: id }, changes);
    }
  }

  #foldEvent(event: Event, changes: Changes): Entity | undefined {
    const id = "entity" in event ? event.entity : "target" in event ? event.target : undefined;
    let entity = this.entities.get(id as Id);
    if (event.type === "spawned") {
      if (!entity) {
        // Its vitals, appearance and control are later in the same Output.
        entity = {} as Entity;
        this.entities.set(event.entity, entity);
        changes.added.push(entity);
      }
      const { role, kind, name, tags } = event;
      this.positions.set(Object.assign(entity, { id, role, kind, name, tags, effects: {} }), event.position);
    }
    if (!entity) return undefined;
    const setVitals = (vitals: Partial<Entity>): unknown => changes.vitals.add(Object.assign(entity, vitals));
    switch (event.type) {
      case "updated":
        Object.assign(entity, { name: event.name, tags: event.tags });
        break;
      case "despawned":
        this.entities.delete(entity.id);
        changes.removed.push(entity);
        break;
      case "damaged":
      case "healed":
        setVitals({ health: event.health });
        break;
      case "died":
        setVitals({ alive: false, health: 0 });
        break;
      case "vitals": {
        const { alive, health, maxHealth, stamina, maxStamina } = event;
        setVitals({ alive, health, maxHealth, stamina, maxStamina });
        break;
      }
      case "effectApplied": {
        const { effect, stacks, source, endsMs } = event;
        entity.effects = { ...entity.effects, [effect]: { stacks, source, endsMs } };
        break;
      }
      case "effectRemoved": {
        const { [event.effect]: _, ...others } = entity.effects;
        entity.effects = others;
      }
    }
    return entity;
  }

  #foldDirective(directive: Directive, changes: Changes): void {
    const entity = "entity" in directive ? this.entities.get(directive.entity) : undefined;
    if (directive.type === "stop") {
      this.playing.delete(directive.handle);
    } else if (directive.type === "music" || directive.type === "aura") {
      const { timeMs: _, ...playing } = directive;
      // After a reconnect, what was playing all along must not start again.
      if (JSON.stringify(this.playing.get(playing.handle)) === JSON.stringify(playing)) return;
      this.playing.set(playing.handle, playing);
    } else if (entity && (directive.type === "appearance" || directive.type === "control")) {
      const { type, timeMs: _, entity: __, ...values } = directive;
      Object.assign(entity, { [type]: values });
    } else if (entity && directive.type === "teleport") {
      this.positions.set(entity, directive.position);
    }
    changes.directives.push([directive, entity]);
  }

  /** The changes that lead from nothing to this state. */
  replay(): Changes {
    const changes = noChanges();
    for (const entity of this.entities.values()) {
      changes.added.push(entity);
      changes.vitals.add(entity);
      for (const type of ["appearance", "control"]) changes.directives.push([{ type } as Directive, entity]);
    }
    for (const playing of this.playing.values()) changes.directives.push([playing, this.entities.get(playing.entity)]);
    return changes;
  }
}
