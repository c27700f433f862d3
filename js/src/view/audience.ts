// Whom each type of event and directive may be told to, and what must first be taken out of it.
import type { Directive, Event, Id, Output } from "../types.js";

type Item = Event | Directive;

/** What one viewer knows. */
export interface Knowledge {
  readonly viewer: Id;
  /** Whether it has been given this entity whole, and not only as a prop. */
  has(id: Id): boolean;
}

/** Gives the item as this viewer may have it, or nothing. */
type Rule<Told> = (item: Told, known: Knowledge) => Item | undefined;

export function isAddressedTo(viewer: Id, directive: Directive): boolean {
  return !("to" in directive) || directive.to === null || directive.to === viewer;
}

/** An Output less the directives that are addressed to other players. */
export function forViewer<Result extends Output>(output: Result, viewer: Id): Result {
  return { ...output, directives: output.directives.filter((directive) => isAddressedTo(viewer, directive)) };
}

const mayName = (id: Id | null, known: Knowledge): boolean => id === null || known.has(id);
const everyone = (item: Item): Item => item;
const nobody = (): undefined => undefined;
const owner: Rule<Item & { entity: Id }> = (item, known) => (item.entity === known.viewer ? item : undefined);
const onlookers: Rule<Item & { entity: Id | null }> = (item, known) => (mayName(item.entity, known) ? item : undefined);

/** For an item with a second party, which is blanked if the viewer lacks it. */
function naming<Told extends Item & { entity: Id | null }>(
  item: Told,
  known: Knowledge,
  party: Id | null,
  blank: Partial<Told>,
): Item | undefined {
  return onlookers(item, known) && (mayName(party, known) ? item : { ...item, ...blank });
}

/** A new type does not compile until it has a rule here. */
// biome-ignore format: a table
const rules = (): { [Type in Item["type"]]: Rule<Extract<Item, { type: Type }>> } => ({
  spawned: onlookers, updated: onlookers, despawned: onlookers, vanished: onlookers,
  healed: onlookers, vitals: onlookers, stats: onlookers, effectRemoved: onlookers, streakEnded: onlookers,
  digivolutionStarted: onlookers, digivolutionFinished: onlookers,
  revealed: onlookers, disguised: onlookers, disguiseDropped: onlookers, wanderStarted: onlookers,
  shapeChanged: onlookers, shapeChangeRefused: onlookers, itemDestroyed: onlookers,
  packEvent: onlookers, pushRequested: onlookers,
  damaged: (hit, known) => naming(hit, known, hit.source, { source: null, effect: null, tags: [] }),
  blocked: (hit, known) => naming(hit, known, hit.source, { source: null }),
  effectApplied: (effect, known) => naming(effect, known, effect.source, { source: null }),
  died: (death, known) => naming(death, known, death.killer, { killer: null }),
  used: (use, known) => naming(use, known, use.target, { target: null }),
  blackFlash: (flash, known) => (known.has(flash.source) && known.has(flash.target) ? flash : undefined),
  offered: owner, chosen: owner,
  packSuspended: everyone, packResumed: everyone,
  // These are for the server, and may describe an entity that is hidden.
  summonRequested: nobody, packProblem: nobody,

  appearance: onlookers, control: onlookers, teleport: onlookers, spin: onlookers, flip: onlookers,
  music: onlookers, aura: onlookers, shot: onlookers,
  sound: onlookers, particles: onlookers, hitSplat: onlookers, cue: onlookers,
  bolt: (bolt, known) => naming(bolt, known, bolt.from, { from: null, fromPosition: bolt.position }),
  stop: everyone, hud: everyone, notification: everyone, chat: everyone,
});
const RULES = /* @__PURE__ */ rules() as Record<string, Rule<Item> | undefined>;

/** An item as a viewer may have it. One of an unknown type goes to nobody. */
export function censor<Told extends Item>(item: Told, known: Knowledge): Told | undefined {
  return RULES[item.type]?.(item, known) as Told | undefined;
}
