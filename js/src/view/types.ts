import type {
  Appearance,
  Control,
  Directive,
  Event,
  Id,
  Offer,
  Output,
  Point,
  Position,
  Role,
  Vitals,
  World,
} from "../types.js";

/** One type of directive, such as `DirectiveOf<"sound">`. */
export type DirectiveOf<Type extends Directive["type"]> = Extract<Directive, { type: Type }>;
/** One type of event, such as `EventOf<"died">`. */
export type EventOf<Type extends Event["type"]> = Extract<Event, { type: Type }>;
/** A music that is playing. */
export type Music = Omit<DirectiveOf<"music">, "timeMs">;
/** An aura that is playing. */
export type Aura = Omit<DirectiveOf<"aura">, "timeMs">;
/** A projectile, a zone or a beam, on the course that it was last told to have. */
export type Shot = Omit<DirectiveOf<"shot">, "timeMs">;
/** What lasts until its handle's `stop`. */
export type Lasting = Music | Aura | Shot;
type OneShot = Exclude<Directive["type"], "appearance" | "control" | Lasting["type"] | "stop">;

/** Where a shot is, and its heading in degrees. */
export interface ShotPlace extends Point {
  readonly angle: number;
}

/** What a viewer knows of an effect: the total stacks, the latest end and source, and an ability's cooldown. */
export type ViewEffect = Omit<EventOf<"effectApplied">, "type" | "timeMs" | "entity" | "effect">;

/** What a viewer knows of an entity. It is one object, kept up to date, for as long as the entity is there. */
export interface ViewEntity extends Vitals {
  readonly id: Id;
  readonly role: Role;
  readonly kind: string | null;
  readonly name: string;
  readonly tags: readonly string[];
  readonly appearance: Appearance;
  readonly control: Control;
  /** By `"pack:effect"`. */
  readonly effects: Readonly<Record<string, ViewEffect>>;
  /** The declared stats in force. */
  readonly stats: Readonly<Record<string, number>>;
  /** Its open offer. */
  readonly offer: Offer | null;
}

export interface ViewOptions {
  /** Directives addressed to other players are dropped. */
  viewer?: Id | undefined;
  /** Within this span of world time, frames that run again do not show their events and one-shots twice. */
  rollbackMs?: number | undefined;
}

/** A music, an aura or a shot that takes new values without starting again. */
export interface Playback<Playing extends Lasting> {
  update(directive: Playing, elapsedMs: number): void;
  stop(): void;
}

// biome-ignore lint/suspicious/noConfusingVoidType: a handler may return nothing
type Started<Playing extends Lasting> = Playback<Playing> | (() => void) | void;

/**
 * What a renderer does with an Output. `T` is its own object for an entity, such as a sprite.
 * When one Output reuses an id, the old entity's clean-ups, events and `remove` run before the new `add`.
 */
export type Handlers<T> = {
  /** @deprecated It is ignored. */
  removeFirst?: boolean;
  /** Makes the object. `position` is where the entity spawned, or was last teleported or synced. */
  add?(entity: ViewEntity, position: Point): T;
  remove?(object: T, entity: ViewEntity): void;
  vitals?(object: T, entity: ViewEntity): void;
  /** Runs once for an Output that changes `entity.stats`. */
  stats?(object: T, entity: ViewEntity): void;
  appearance?(object: T, entity: ViewEntity): void;
  control?(object: T, entity: ViewEntity): void;
  /** Starts a track, `elapsedMs` in. Returns a `Playback`; or a clean-up, which also runs before a resent handle starts again. */
  music?(object: T, directive: Music, elapsedMs: number): Started<Music>;
  /** Likewise for an aura. */
  aura?(object: T, directive: Aura, elapsedMs: number): Started<Aura>;
  /** Likewise for a shot. `object` is that of the entity which it orbits, if any. */
  shot?(object: T | null, directive: Shot, elapsedMs: number): Started<Shot>;
  events?: { [Type in Event["type"]]?: (object: T | null, event: EventOf<Type>) => void };
} & { [Type in OneShot]?: (object: T | null, directive: DirectiveOf<Type>) => void };

/** The state that a stream of Outputs adds up to. */
export interface View {
  /** The time of the world that it follows, or else of the last Output that it was given. */
  readonly timeMs: number;
  readonly entities: ReadonlyMap<Id, ViewEntity>;
  /** By handle. */
  readonly playing: ReadonlyMap<string, Music | Aura>;
  /** By handle. */
  readonly shots: ReadonlyMap<string, Shot>;
  /** Where a shot is at a time, by default now. One that orbits needs `centre`: where its `entity` is. */
  shotAt(shot: Shot, timeMs?: number, centre?: Position): ShotPlace;
  /** Folds in an Output. A `full` one replaces the state, ending what it lacks, as after a reconnect. */
  apply(output: Output & { readonly full?: boolean }): void;
  /** Syncs with a world and then subscribes to it. Returns a function that stops following. */
  follow(world: Pick<World, "sync" | "subscribe" | "timeMs">): () => void;
  /** Replays the present state to handlers and keeps them up to date. Unbinding runs every clean-up and `remove`. */
  bind<T>(handlers: Handlers<T>): () => void;
}

export type StreamWorld = Pick<World, "sync" | "subscribe" | "timeMs" | "has" | "get">;

export interface StreamOptions {
  /** The player's id. With no such entity, it is a spectator of no team. */
  viewer: Id;
  /** Gets a `full` Output at once, and then the rest. Streams share their events and directives, so change none. */
  send(output: Output & { readonly full?: true }): void;
  /** Whether an entity is in sight. By default all are, and the viewer always is. */
  sees?: ((entity: ViewEntity) => boolean) | undefined;
  /** Whether the viewer knows what a disguised entity is. By default, if it is of the viewer's team. */
  seesThrough?: ((entity: ViewEntity) => boolean) | undefined;
}

/** One viewer's share of a world's Outputs. */
export interface Stream {
  /** Asks `sees` again, and looks at teams again. Call it once a tick. */
  refresh(): void;
  /** It is safe to repeat. */
  close(): void;
}
