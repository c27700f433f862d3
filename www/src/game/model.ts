// The host's side of a fight. All of it is plain data, so that a copy is a checkpoint.
import type { Command, DamageResult, EntitySpec, Hit, Id, Output, World } from "hitwire";
import type { View, ViewEntity } from "hitwire/view";
import type { Rows } from "../rows.ts";
import type { Body, Danger, Drop, Goals, Scene, SceneAction } from "../types.ts";

export const FRAMES_PER_SECOND = 60;
export const FRAME_MS = 1000 / FRAMES_PER_SECOND;
/** How long foes leave a player alone who has risen again. */
export const SAFE_FRAMES = 3 * FRAMES_PER_SECOND;
export const PLAYER = "hero";

export interface Point {
  x: number;
  y: number;
}

/** How a creature moves and fights. */
export interface Traits {
  /** Units a second. */
  readonly speed: number;
  readonly damage: number;
  readonly reach: number;
  readonly radius: number;
  /** It chases a player who is nearer than this. */
  readonly sight: number;
  readonly windUpFrames: number;
  readonly restFrames: number;
  /** Knockback is divided by it. */
  readonly weight: number;
  readonly flies?: boolean;
  /** When idle, it paces between its post and this point. */
  readonly patrol?: Point;
  /** After death it comes back at its post. Without this it is gone. */
  readonly returns?: "respawned" | "spawnedAnew";
  /** How long it lies dead, if not as long as others do. */
  readonly deadFrames?: number;
}

export interface Creature {
  readonly spec: Omit<EntitySpec, "id" | "position">;
  readonly traits: Traits;
  /** It fights the player's foes. */
  readonly isAlly?: boolean;
  /** The relic that it drops. */
  readonly loot?: string;
  /** For one from a table. */
  readonly look?: Body["look"];
}

export interface Actor extends Body {
  readonly id: Id;
  readonly creature: Creature;
  readonly post: Point;
  /** Spreads the work of a crowd over the frames. */
  readonly turn: number;
  /** With its present scale. */
  radius: number;
  /** Knockback or a dash, in units a second. It fades. */
  pushX: number;
  pushY: number;
  /** A push that a pack asked for: a step for each of the frames left. */
  slide: { readonly x: number; readonly y: number; readonly frames: number } | null;
  /** Where it strolls to when idle. */
  goal: Point;
  strikeFrame: number | null;
  readyFrame: number;
  dashReadyFrame: number;
  diedFrame: number | null;
  /** Which way it goes around an obstacle: 1, -1, or 0 in the open. */
  detour: number;
  /** What the world was last told. */
  told: { x: number; y: number; terrain: string | null; groundAhead: boolean };
}

export interface Progress {
  frame: number;
  random: number;
  spawned: number;
  swings: number;
  kills: number;
  wave: number;
  /** Frames since the last foe of a wave fell. */
  lull: number;
  inBattle: boolean;
  /** Replaced and never changed in place, as checkpoints share it. */
  drops: readonly Drop[];
  /** The last one to be picked up. */
  found: Drop | null;
  rows: Rows;
  /** Foes leave the player alone until then. */
  safeFrame: number;
  run: Run;
}

/** A survivors run. It is replaced whole, as checkpoints share it. */
export interface Run {
  readonly startFrame: number;
  /** When foes come next. */
  readonly foesFrame: number;
  readonly level: number;
  /** What the player has chosen, in order. */
  readonly cards: readonly string[];
  /** Whether a death has taken the player's effects, and they have not been given again. */
  readonly isStripped: boolean;
  readonly isWon: boolean;
}

export const NEW_RUN: Run = { startFrame: 0, foesFrame: 0, level: 1, cards: [], isStripped: false, isWon: false };

/** What scenes and AI can do with the fight that they are in. */
export interface Fight {
  readonly script: Script;
  readonly world: World;
  readonly view: View;
  readonly actors: ReadonlyMap<Id, Actor>;
  readonly friends: readonly Actor[];
  readonly progress: Progress;
  readonly player: Actor;
  entity(actor: Actor): ViewEntity;
  foes(): Actor[];
  nearestFoe(from: Point): Actor | undefined;
  random(): number;
  call(command: Command): unknown;
  hit(hit: Hit): DamageResult | null;
  spawn(creature: Creature, post: Point, name?: Id): void;
  despawn(actor: Actor): void;
}

/** What the player asks for in one frame. */
export interface Intent {
  /** A direction to move in; any length. */
  readonly x: number;
  readonly y: number;
  readonly strike: boolean;
  /** With `null`, a strike turns to the nearest foe. */
  readonly aim: number | null;
}

export const IDLE: Intent = { x: 0, y: 0, strike: false, aim: null };

export interface Action extends SceneAction {
  run(fight: Fight): void;
}

/** A scene, with what happens in it. */
export interface Script extends Scene {
  readonly actions: readonly Action[];
  /** So many entities that the world hears their places in turns, and the history is short. */
  readonly crowded?: boolean;
  start(fight: Fight): void;
  eachFrame?(fight: Fight): void;
  /** It may only change `fight.progress`, as it also hears a rewind. */
  hear?(fight: Fight, event: Output["events"][number]): void;
  goals?(fight: Fight): Goals;
  dangers?(fight: Fight): Danger[];
  status(fight: Fight): string;
}
