// What the playground's three parts know of each other: game/ plays, stage/ draws and sounds, and
// panels/ edits and inspects. Distances are in world units (a person is about 1 wide), y is down,
// and the game steps at 60 Hz.
import type { Command, Config, Explanation, Id, World } from "hitwire";
import type { Bundle } from "hitwire/mods";
import type { EventOf, View } from "hitwire/view";
import type { Rows } from "./rows.ts";

export type Media = Pick<Bundle, "assets" | "translate" | "names">;

export interface Zone {
  readonly kind: "forest" | "sea" | "wall" | "ledge" | "home";
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

/** Something that a scene lets the player do besides move and attack. */
export interface SceneAction {
  readonly id: string;
  readonly label: string;
  /** Its keyboard key. */
  readonly key: string;
}

export interface Scene {
  readonly id: string;
  readonly title: string;
  /** One line on what to try. */
  readonly hint: string;
  readonly width: number;
  readonly height: number;
  readonly zones: readonly Zone[];
  readonly actions: readonly SceneAction[];
  /** With chances high enough to show things at once. It has no seed. */
  readonly config: Config;
  /** Whether its foes come from the tables. */
  readonly hasTables?: boolean;
  /** The setting that Balance offers first. */
  readonly sweep?: string;
  /** What follows a fall or a victory, if not the usual. */
  readonly endings?: { readonly defeat: string; readonly victory: string };
}

/** What the game, as the host, keeps of an entity. */
export interface Body {
  x: number;
  y: number;
  vx: number;
  vy: number;
  /** The way that it faces and strikes, in radians. */
  aim: number;
  /** World time of its last swing, which may lie ahead while it winds up. */
  swingMs: number | null;
  /** How far its swing reaches. */
  reach: number;
  /** From its row: the colour of a kind that has no art, and a mod's picture. */
  look?: { readonly color: string; readonly sprite: string | undefined };
  /** Whether it will drop a relic. */
  isElite?: boolean;
  /** A mimic's radius and home. */
  lair?: { radius: number; x: number; y: number };
}

/** A relic on the ground, since `frame`. */
export interface Drop {
  readonly effect: string;
  readonly x: number;
  readonly y: number;
  readonly frame: number;
}

/** A circle in which the player is about to be hurt, and outside which it is not. */
export interface Danger {
  readonly x: number;
  readonly y: number;
  readonly radius: number;
  /** The world time at which it strikes, or `null` if it may at any time. */
  readonly dueMs: number | null;
}

/** How far something has come. */
export interface Gauge {
  readonly text: string;
  readonly value: number;
  readonly most: number;
}

/** What a run works toward: the next card, and the boss's coming. */
export interface Goals {
  readonly level?: Gauge;
  readonly boss?: Gauge;
}

export interface LoggedCall {
  readonly frame: number;
  readonly command: Command;
  readonly result: unknown;
}

/** The game's own hits are explained before they land. A pack's are known only by their events. `usual` is before `power`. */
export type LoggedHit = {
  readonly frame: number;
  readonly timeMs: number;
  readonly source: Id | null;
  readonly target: Id;
  /** Of all whom it touched, who may have gone by the time that it is read. */
  readonly names: ReadonlyMap<Id, string>;
} & (
  | { readonly usual: number; readonly asked: number; readonly explanation: Explanation }
  | { readonly event: EventOf<"damaged"> }
);

/** Takes what the user asks for, so that it can be kept. */
export interface Keeper {
  /** Goes to another scene, with the user's mods and settings. */
  visit(sceneId: string): void;
  /** Turns the original chances on or off, which gives `config` in this scene. */
  tune(config: Config, isOriginal: boolean): void;
}

/** One fight at a time. `world`, `view` and `bodies` may be replaced at each "scene" event. */
export interface Session {
  readonly scenes: readonly Scene[];
  readonly scene: Scene;
  readonly seed: number;
  /** For reading only: a change that went around the session would not be recorded. */
  readonly world: World;
  /** It follows the world, as the player sees it. */
  readonly view: View;
  readonly bodies: ReadonlyMap<Id, Body>;
  readonly playerId: Id;
  /** For the presenter: the pictures, sounds, translations and catalog that are in force. */
  readonly mods: { readonly current: Bundle };
  keeper: Keeper;
  selected: Id | null;
  paused: boolean;
  speed: number;
  /** The present frame, and the range that `seek` can reach. */
  readonly frame: number;
  readonly firstFrame: number;
  readonly lastFrame: number;
  /** The latest calls other than `move` and empty ticks, and the latest hits, oldest first. */
  readonly calls: readonly LoggedCall[];
  readonly hits: readonly LoggedHit[];
  readonly drops: readonly Drop[];
  /** The last relic to be picked up. */
  readonly found: Drop | null;
  readonly goals: Goals;
  /** The tables that are in force. */
  readonly rows: Rows;
  readonly dangers: readonly Danger[];
  /** How the fight stands, in a line. */
  readonly status: string;

  /** Starts a scene afresh. A bad config throws a `HitwireError`, and the old fight goes on. */
  load(sceneId: string, options?: { seed?: number; config?: Config | string; rows?: Rows }): void;
  /** Applies a config live. A bad one throws a `HitwireError`, and the fight goes on. */
  configure(config: Config | string): void;
  /** Changes the tables live, for the foes to come. */
  stock(rows: Rows): void;
  /** Gives `mods` its files. */
  dress(media: Media): void;
  act(actionId: string): void;
  /** Makes a call as a part of the fight. A refused one throws a `HitwireError`. */
  command(command: Command): unknown;
  /** Pauses, and goes to the next recorded frame, or else runs a new one. */
  step(): void;
  /** Pauses at an earlier or later frame. Playing on from there drops the frames after it. */
  seek(frame: number): void;
  /** The fight up to now, as a scenario that ends with its hash. The fight may go on while it is made. */
  exportScenario(): Promise<object>;
  /** Returns a function that stops listening. "state" is pause, speed or selection. */
  on(event: "scene" | "config" | "frame" | "seek" | "state", listener: () => void): () => void;
}

/** `createStage(container, session)` in stage/stage.ts. It draws each animation frame by itself. */
export interface Stage {
  muted: boolean;
  /** A pointer's place in world units. */
  toWorld(clientX: number, clientY: number): { x: number; y: number };
}
