import type { LibraryOptions, ModLibrary } from "../mods.js";
import type { Located, Presenter, PresentOptions, Sprite } from "../present.js";
import type { EntitySpec, Game, Id, Point, Position, SummonSpec, World } from "../types.js";
import type { EventOf, View, ViewEntity } from "../view.js";
import type { Hud, HudOptions, Parts } from "./hud/types.js";

/** A row of one of the game's tables. These are the fields that the host reads, where it has them. */
export type Row = object & {
  readonly id?: unknown;
  readonly name?: unknown;
  readonly sprite?: unknown;
  readonly grants?: unknown;
};

/** What `spawn` takes, but that the body gives the position. */
export interface BodySpec extends Omit<EntitySpec, "id"> {
  /** By default the viewer's for the first player, and otherwise a number that has not been used. */
  id?: Id | undefined;
  /** The row that it is made from, which gives its `grants`, its `sprite`, and by default its `kind` and `name`. */
  row?: Row | undefined;
}

/** What the game does for the world. One that throws is reported, and play goes on. */
export interface HostHandlers<Body> {
  /** Makes a body for a mod's creature, which the host adds. Return nothing to refuse. */
  onSummon?(spec: SummonSpec, owner: Body | undefined): unknown;
  /** Shoves a body, within the game's walls. */
  onPush?(body: Body, offset: Point, durationMs: number): void;
  /** Puts a body somewhere else. By default, its coordinates are set. */
  onTeleport?(body: Body, position: Point): void;
  onDamage?(body: Body, hit: EventOf<"damaged">): void;
  /** Not for one that a mod revives at once. The body stays until the game removes it. */
  onDeath?(body: Body, killer: Body | undefined): void;
  /** A body has left: by `remove`, `restart` or `load`, or as a summons whose time is up. */
  onRemove?(body: Body): void;
  /** A pack's `event`. List those that the game acts on in `game.events`. */
  onEvent?(body: Body, name: string, data: Readonly<Record<string, number>>): void;
  /** `paused` has changed, for an engine that has a loop of its own to stop. */
  onPause?(paused: boolean): void;
  /** Starts a new run. The Mods dialog offers it while changes to the tables wait for one. */
  onNewRun?(): void;
}

export interface HostOptions<Body>
  extends HostHandlers<Body>,
    Partial<LibraryOptions>,
    Omit<PresentOptions, "locate" | "mods"> {
  /** As `config.game`. Its `answers` follow from the handlers. */
  game?: Game | undefined;
  /** The damage of one ordinary hit, which is the base of the stat `power`. By default, 10. */
  power?: number | undefined;
  /** The id of the player at this screen. By default, `"player"`. */
  viewer?: Id | undefined;
  /** Where a body is drawn, if not at its own `x`, `y`, `z` and `radius`. Return nothing for one that is hidden. */
  locate?(body: Body, entity: ViewEntity): Located | null | undefined;
  /** The players' interface. With `false` there is none, but for `openManager`. */
  ui?: (Parts & Pick<HudOptions, "keys" | "words" | "aim">) | false | undefined;
}

export interface Host<Body> {
  readonly world: World;
  readonly mods: ModLibrary;
  readonly view: View;
  readonly presenter: Presenter;
  readonly hud: Hud;
  /** True while the manager or an offer is open, or the game has set it. `step` then does nothing. */
  paused: boolean;
  /** Spawns an entity where a body is, and returns what the view has of it. */
  add(body: Body, spec: BodySpec): ViewEntity;
  /** Despawns a body, given itself, its entity or its id. One that is not there does nothing. */
  remove(who: Body | ViewEntity | Id): void;
  /** Gives what a row `grants`, as when the player takes it. */
  grant(who: Body | ViewEntity | Id, row: Row): void;
  bodyOf(id: Id | null): Body | undefined;
  entityOf(body: Body): ViewEntity | undefined;
  /** The mod's picture that a body wears, in place of which the game need draw nothing. */
  spriteOf(body: Body): Sprite | undefined;
  /** Removes all, and applies the mods' rows and patches to the tables. Call it at the start of each run. */
  restart(): void;
  /** Sends each body's position, and ticks. */
  step(dtMs: number): void;
  /** Call it once a frame, after the bodies and the camera have moved. */
  draw(dtMs: number): void;
  /** Text that holds the world, and no mod. Later releases open it. */
  save(): string;
  /**
   * Goes back to a save, and returns the ids of its mods that are not loaded. `makeBody` makes each entity a new body,
   * or returns nothing to leave it out. Without it, bodies go by their ids.
   */
  load(save: string, makeBody?: (entity: ViewEntity, position: Point) => Body | null | undefined): readonly string[];
  /** Opens the Mods dialog. It resolves once the manager is in it. */
  openManager(): Promise<void>;
  /** Removes all that it shows, and frees the world. It is safe to repeat. */
  dispose(): void;
}

/** The least that a body has. `radius` is its size as it is drawn. */
export type Placed = Position & { readonly radius?: number | undefined };
