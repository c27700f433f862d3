/// <reference lib="esnext.disposable" preserve="true" />
import type { Finding, Warning } from "./error.js";
import type {
  AreaHit,
  AreaResult,
  BlackFlashSettings,
  CatalogEntry,
  Choice,
  ChoiceResult,
  Config,
  DamageResult,
  DigivolutionSettings,
  EntityPatch,
  EntitySpec,
  EntityState,
  Explanation,
  Heal,
  Hit,
  Id,
  Lack,
  OfferRequest,
  OfferResult,
  Output,
  Pack,
  PackUsage,
  Position,
  Seed,
  ShapeChangerSettings,
  Signal,
  Use,
  UseResult,
  Wall,
} from "./generated/types.js";

export type * from "./generated/types.js";

/** How to create a world. */
export interface Options {
  /**
   * A `WebAssembly.Module`, or the bytes of `hitwire/hitwire.wasm`. `hitwire/slim` needs it. All
   * worlds share one instance, so it is used only until there is one.
   */
  wasm?: ArrayBuffer | ArrayBufferView | object | undefined;
}

type Filled<Settings> = { readonly [Key in keyof Settings]-?: Exclude<Settings[Key], undefined> };

/** A config with its seed and every default, and no file text. */
export interface ResolvedConfig extends Config {
  readonly seed: Seed;
  readonly blackFlash?: Filled<BlackFlashSettings>;
  readonly digivolution?: Filled<DigivolutionSettings>;
  readonly shapeChanger?: Filled<ShapeChangerSettings>;
  readonly packs: readonly Pack[];
  readonly packParams: Readonly<Record<string, Readonly<Record<string, number | boolean>>>>;
}

/** What `check` makes of a config. */
export interface Verdict {
  /** What loads once the packs and the `packParams` at fault are left out; `null` if the fault is elsewhere. */
  readonly config: ResolvedConfig | null;
  readonly catalog: readonly CatalogEntry[];
  /** By position in the `packs` that were given. */
  readonly loads: readonly boolean[];
  /** By id, the packs that can do nothing in this game, each with what it lacks. */
  readonly idle: Readonly<Record<string, Lack>>;
  readonly problems: readonly Finding[];
}

/** The answer to a tick. */
export interface TickResult extends Output {
  /** What it did not run, having stopped early: tick that again, or drop it. Usually 0. */
  readonly pendingMs: number;
}

/** The answer to a restore. */
export interface RestoreResult extends Output {
  /** When it is given a config, or the world's is pinned: the ids of the save's packs that are not loaded. */
  readonly missing?: readonly string[];
}

export interface SnapshotOptions {
  /** With `false` it only names the packs, and needs a config to open. */
  packs?: boolean | undefined;
}

/** All that a new viewer needs. */
export interface FullOutput extends Output {
  readonly full: true;
}

/** A world's state and config at one moment, kept in wasm memory. It is freed with its world, or once it is collected. */
export interface Checkpoint {
  /** Frees it sooner. It is safe to repeat. */
  dispose(): void;
  [Symbol.dispose](): void;
}

/** A call as data: a method's name, or a property's, with its arguments. */
export type Command =
  | ({ op: "spawn" } & EntitySpec)
  | ({ op: "update"; id: Id } & EntityPatch)
  | { op: "move"; id: Id; x: number; y: number; z?: number | undefined }
  | { op: "despawn" | "kill" | "has" | "get"; id: Id }
  | ({ op: "damage" | "explain" } & Hit)
  | ({ op: "damageAll" } & AreaHit)
  | ({ op: "use" } & Use)
  | ({ op: "offer" } & OfferRequest)
  | ({ op: "choose" } & Choice)
  | { op: "stat"; id: Id; name: string; fallback?: number | undefined }
  | { op: "setWalls"; walls: readonly Wall[] }
  | { op: "tick"; dtMs: number }
  | ({ op: "heal" } & Heal)
  | { op: "respawn"; id: Id; position?: Position | undefined }
  | ({ op: "signal" } & Signal)
  | { op: "configure"; config: Config | string }
  | { op: "check"; config: Config | string; ownPacks?: number | undefined }
  | { op: "restore"; snapshot: string; config?: Config | string | undefined }
  | ({ op: "snapshot" } & SnapshotOptions)
  | { op: "clear" | "ids" | "sync" | "hash" | "usage" }
  | { op: "timeMs" | "config" | "configHash" | "rulesVersion" | "catalog" | "warnings" };

/**
 * One game's combat. The host owns bodies, input, AI and drawing; the world owns health, rolls,
 * timers and forms. A call that is refused throws a `HitwireError` and changes nothing.
 */
export interface World {
  /** Adds an entity. */
  spawn(entity: EntitySpec): Output;
  /** Changes an entity. */
  update(id: Id, patch: EntityPatch): Output;
  /** Sets only its position. This is the call to make every frame. */
  move(id: Id, x: number, y: number, z?: number): void;
  /** Removes an entity, which the world never does by itself. An unknown id does nothing. */
  despawn(id: Id): Output;
  /** Despawns all, and ends every shot. Time and rolls go on. */
  clear(): Output;

  /** Replaces the walls that shots meet. By default there are none. */
  setWalls(walls: readonly Wall[]): Output;

  /** The damage hook: deals a hit, and all that follows from it. */
  damage(hit: Hit): DamageResult;
  /** One swing at many, with a result for each. A target that has left the world is `blocked: "gone"`. */
  damageAll(hit: AreaHit): AreaResult;
  /** Uses an ability, or says in `refused` why it cannot be used now, and then changes nothing. */
  use(request: Use): UseResult;
  /** Draws effects from a pool for an entity to choose among. It waits while an earlier offer is open. */
  offer(request: OfferRequest): OfferResult;
  /** Takes one stack of an effect that is on offer, or with `null` declines. Anything else is `refused`. */
  choose(choice: Choice): ChoiceResult;
  /** The tick hook: advances time. A negative `dtMs` counts as 0. */
  tick(dtMs: number): TickResult;
  /** Gives back health and stamina. */
  heal(heal: Heal): Output;
  /** Kills past all protection and every second shape. */
  kill(id: Id): Output;
  /** Starts a new life, for the living or the dead. A position gives a `teleport`. */
  respawn(id: Id, position?: Position): Output;
  /** Tells of something that happened in the host's game. */
  signal(signal: Signal): Output;

  /** Whether an entity has this id. */
  has(id: Id): boolean;
  /** Every id, in spawn order. */
  ids(): Id[];
  /** All that the world knows of an entity. */
  get(id: Id): EntityState;
  /** A stat's value in force. A name that is not declared gives `fallback`, and without one is an error. */
  stat(id: Id, name: string, fallback?: number): number;
  /** What `damage(hit)` would return now, and why. It changes nothing. */
  explain(hit: Hit): Explanation;
  /** What each pack has cost of late, by id, and whether it is suspended. */
  usage(): PackUsage[];
  /** The sum of the ticks. */
  readonly timeMs: number;
  /** The config in force. */
  readonly config: ResolvedConfig;
  /** Every effect of every pack, for a shop, a tooltip or a hotbar. It is built on each read, so keep it. */
  readonly catalog: CatalogEntry[];
  /** The keys that were ignored in the files of the last config that was accepted. */
  readonly warnings: string[];
  /** The same, each with its file, line and path as fields. */
  readonly warningDetails: Warning[];

  /**
   * Delivers every Output that has an event or a directive, after its call has finished and in the
   * order of the calls. A listener may call the world. Returns a function that unsubscribes.
   */
  subscribe(listener: (output: Output) => void): () => void;
  /** Replaces the config, all or nothing, and ignores its seed. Entities and running timers stay. */
  configure(config: Config | string): Output;
  /**
   * A verdict on every pack of a config, which changes nothing. The first `ownPacks` are the game's, and are never
   * blamed for what a later one causes.
   */
  check(config: Config | string, ownPacks?: number): Verdict;
  /** The present state, for a viewer who joins now. It is not delivered to listeners. */
  sync(): FullOutput;
  /** JSON text that holds all of the world. Later releases open it. */
  snapshot(options?: SnapshotOptions): string;
  /** Becomes the world of a snapshot, and returns the difference. With `config`: as if `configure` followed at once. */
  restore(snapshot: string, config?: Config | string): RestoreResult;
  /** Keeps the present state and config, with no text. Given an old checkpoint, it reuses and returns that one. */
  checkpoint(old?: Checkpoint): Checkpoint;
  /** Goes back, or forward, to a checkpoint of this world, and returns the difference. */
  rewind(checkpoint: Checkpoint): Output;
  /** Equal when the gameplay state and the gameplay settings are equal. */
  hash(): string;
  /** Covers the gameplay settings and the rules version, without the seed. Peers compare it. */
  readonly configHash: string;
  /** Raised by each release in which the same seed and calls give other results. */
  readonly rulesVersion: number;

  /** Any method, as data. Returns what the method does, or `null` for nothing. */
  run(command: Command): unknown;
  /** The same in JSON text: `{"ok": true, "result": …}`, or for bad input `{"ok": false, "error": …}`. */
  runJson(command: string): string;
  /** Clears the world and frees its memory. It is safe to repeat. */
  dispose(): void;
  [Symbol.dispose](): void;
}
