// The events and directives that give a viewer an entity which it lacks.
import type { Directive, Event, Output, Point } from "../types.js";
import type { ViewEntity } from "./types.js";

/** All that is told of a disguised entity. Only its id and its prop come from it. */
export function maskOf({ id, appearance: { prop } }: ViewEntity): ViewEntity {
  // biome-ignore format: one line for each source of fields
  return {
    id, role: "neutral", kind: null, name: prop?.name ?? "", tags: [], effects: {}, stats: {}, offer: null,
    alive: true, health: 1, maxHealth: 1, stamina: 0, maxStamina: 0,
    appearance: { scale: 1, shape: null, evolution: null, colors: null, prop, height: 0 },
    control: { mode: "hold", target: null, speedMultiplier: 1 },
  };
}

export function arrivalOf(whole: ViewEntity, position: Point, timeMs: number): Output {
  const { id: entity, role, kind, name, tags, alive, health, maxHealth, stamina, maxStamina, stats, offer } = whole;
  const events: Event[] = [
    { type: "spawned", timeMs, entity, role, kind, name, tags: [...tags], position },
    { type: "vitals", timeMs, entity, alive, health, maxHealth, stamina, maxStamina },
  ];
  if (Object.keys(stats).length > 0) events.push({ type: "stats", timeMs, entity, stats });
  for (const [effect, held] of Object.entries(whole.effects))
    events.push({ type: "effectApplied", timeMs, entity, effect, ...held });
  if (offer) events.push({ type: "offered", timeMs, entity, pool: offer.pool, choices: [...offer.choices] });
  const directives: Directive[] = [
    { type: "appearance", timeMs, entity, ...whole.appearance },
    { type: "control", timeMs, entity, ...whole.control },
  ];
  return { timeMs, events, directives };
}
