import type { Asset, Bundle } from "../mods/types.js";
import type { Directive, Id } from "../types.js";
import type { Aura, DirectiveOf } from "../view.js";

/** A picture's key, or a strip of frames side by side. By default it plays 10 a second. */
export type Sprite = string | { readonly file: string; readonly frames?: number; readonly fps?: number };

/** The centre of a body as it is drawn, in the game's units. */
export interface Located {
  readonly x: number;
  readonly y: number;
  readonly z?: number | undefined;
  /** Half its height. By default, 16 CSS pixels times its `appearance.scale`. */
  readonly radius?: number | undefined;
  /** Drawn over it, unless an effect gives it another. */
  readonly sprite?: Sprite | undefined;
}

/** A point in CSS pixels of `over`. */
export interface Projected {
  readonly x: number;
  readonly y: number;
  /** CSS pixels to one of the game's units there. By default, 1. */
  readonly scale?: number | undefined;
}

/** Which parts are shown. The last three are off by default. */
export interface Show {
  /** Mods' pictures of bodies. */
  sprites: boolean;
  /** Projectiles, zones and beams. */
  shots: boolean;
  splats: boolean;
  /** Also Black Flash's lightning. */
  particles: boolean;
  auras: boolean;
  bolts: boolean;
  /** A ring for each `cue`. */
  cues: boolean;
  banners: boolean;
  notifications: boolean;
  chat: boolean;
  sound: boolean;
  music: boolean;
  damageNumbers: boolean;
  healthBars: boolean;
  statusIcons: boolean;
}

/** What a game's own painter is to draw. */
export interface Moment<Drawn> {
  /** With any text translated. */
  readonly directive: Drawn;
  readonly ageMs: number;
  /** From 0 to 1. It is 0 for an endless aura. */
  readonly progress: number;
  /** The body's, in CSS pixels. */
  readonly radius: number;
  /** CSS pixels to one of the game's units. */
  readonly scale: number;
  readonly reducedMotion: boolean;
}

/** Draws in CSS pixels, with the origin at the body's centre. The context is restored afterwards. */
export type Painter<Drawn> = (context: CanvasRenderingContext2D, moment: Moment<Drawn>) => void;

/** The game's own art and sound, in place of the default for one key. */
export interface Styles {
  /** By `effect`. A burst lasts a second. */
  particles?: Readonly<Record<string, Painter<DirectiveOf<"particles">>>>;
  /** By `effect`. */
  aura?: Readonly<Record<string, Painter<Aura>>>;
  /** By `style`. */
  hitSplat?: Readonly<Record<string, Painter<DirectiveOf<"hitSplat">>>>;
  /** By `cue`. It lasts a second, under the bodies. */
  cue?: Readonly<Record<string, Painter<DirectiveOf<"cue">>>>;
  /** By `sound`. `volume` includes the presenter's, and `pan` is from -1 to 1. */
  sound?: Readonly<Record<string, (directive: DirectiveOf<"sound">, mix: { volume: number; pan: number }) => void>>;
  /** By `layout`. Set the text as text, as it is a stranger's. */
  hud?: Readonly<Record<string, (directive: DirectiveOf<"hud">) => HTMLElement>>;
}

/** A picture or a sound: its URL, its bytes, or the thing itself. */
export type GameAsset = string | URL | Blob | Asset | AudioBuffer | HTMLImageElement | HTMLCanvasElement | ImageBitmap;

export interface PresentOptions {
  /** The game's canvas, or an element that it fills. */
  over: HTMLElement;
  /** Where an entity is drawn, or nothing if it is not. */
  locate(id: Id): Located | null | undefined;
  /** The camera. Return nothing for a point that is behind it. By default, the game's units are CSS pixels of `over`. */
  project?: ((point: { x: number; y: number; z: number }) => Projected | null | undefined) | undefined;
  /** A `ModLibrary`, a `Resolved` or the bytes of its `bundle()`. */
  mods?: { readonly current: Bundle } | Bundle | Uint8Array | ArrayBuffer | null | undefined;
  /** The game's own, by key. A mod's file that answers to the same key comes first. */
  assets?: Readonly<Record<string, GameAsset>> | ReadonlyMap<string, GameAsset> | undefined;
  /** By default, the browser's. */
  locale?: string | undefined;
  show?: Partial<Show> | undefined;
  styles?: Styles | undefined;
  /** The game's own context. Sounds and music go to their own nodes, or else to `destination`, or else to the context's. */
  audio?: { context: BaseAudioContext; destination?: AudioNode; sounds?: AudioNode; music?: AudioNode } | undefined;
  /** Called when a mod's music starts, and when the last stops, so that the game can duck its own. */
  onMusic?: ((playing: boolean) => void) | undefined;
}

type Needing<Type extends Directive["type"], Key extends keyof DirectiveOf<Type>> = { type: Type } & Pick<
  DirectiveOf<Type>,
  Key
> &
  Partial<DirectiveOf<Type>>;

/** A one-shot of the game's own. What it leaves out is as in a pack's action. */
export type OwnDirective =
  | Needing<"sound", "sound">
  | Needing<"particles", "entity" | "effect">
  | Needing<"hitSplat", "entity" | "text">
  | Needing<"bolt", "effect">
  | Needing<"cue", "entity" | "cue">
  | Needing<"hud", "text">
  | Needing<"notification", "text">
  | Needing<"chat", "text">;

export interface Presenter {
  /** Advances by the game's time, and draws. Call it once a frame, after the bodies and the camera have moved. */
  draw(dtMs: number): void;
  /** Draws a layer into the game's own 2D canvas, which fills `over`. The presenter's canvas then leaves that layer out. */
  paint(context: CanvasRenderingContext2D, layer: "under" | "over"): void;
  /** Draws a picture or a strip about a point, turned by radians. Returns `false` if there is none, or none yet. */
  drawSprite(
    context: CanvasRenderingContext2D,
    key: Sprite | null | undefined,
    x: number,
    y: number,
    radius: number,
    angle?: number,
  ): boolean;
  /** Shows or plays something of the game's own, such as the sound of a swing. */
  play(directive: OwnDirective): void;
  /** Moves its clock, as for a replay's slider, and shows what it remembers of that moment. */
  seek(timeMs: number): void;
  /** The sum of what it has advanced by. */
  readonly timeMs: number;
  mods: PresentOptions["mods"];
  locale: string;
  /** Its switches, which can be changed in play. */
  readonly show: Show;
  /** Holds the picture still, and is silent. */
  paused: boolean;
  /** From 0 to 1. */
  volume: number;
  muted: boolean;
  /** Removes all that it shows and plays. It is safe to repeat. */
  dispose(): void;
}
