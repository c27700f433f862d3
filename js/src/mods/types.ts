import type { Finding } from "../error.js";
import type { CatalogEntry, Config, Directive, PackUsage, World } from "../types.js";
import type { ContentCode, GameDescription, ModContent, TableAccess, Tables } from "./tables/types.js";

/** A built-in mechanic that has a settings file. */
export type Mechanic = "blackFlash" | "digivolution" | "shapeChanger";

/** A `Blob` or a `File`, spelt out so that these types need neither the DOM's nor Node's. */
export interface FileLike {
  readonly name?: string;
  /** Its path, for a file of a folder. */
  readonly webkitRelativePath?: string;
  readonly size: number;
  arrayBuffer(): Promise<ArrayBufferLike>;
}

/** A zip; or files, which may be zips; or their contents by path. */
export type ModSource = Uint8Array | FileLike | Iterable<FileLike> | Readonly<Record<string, Uint8Array | string>>;

/** A picture or a sound. `type` is its media type, as its bytes tell it. */
export interface Asset {
  readonly type: string;
  readonly bytes: Uint8Array;
  /** A picture's, in pixels. */
  readonly width?: number;
  readonly height?: number;
}

/** The JSON Schema of one setting. */
export interface SettingSchema {
  readonly type?: string | readonly string[];
  readonly title?: string;
  readonly description?: string;
  readonly default?: unknown;
  readonly minimum?: number;
  readonly exclusiveMinimum?: number;
  readonly maximum?: number;
  /** How far a slider moves it at a time. Values in between are valid. */
  readonly "x-step"?: number;
  readonly enum?: readonly string[];
  readonly [keyword: string]: unknown;
}

export interface SettingsSchema {
  readonly type: "object";
  readonly properties: Readonly<Record<string, SettingSchema>>;
  readonly [keyword: string]: unknown;
}

/** Values by the names of a mod's settings. */
export type Settings = Readonly<Record<string, unknown>>;
/** Semver ranges by pack id. */
export type Ranges = Readonly<Record<string, string>>;
/** By locale, in lower case: each text's translation. */
export type Locales = Readonly<Record<string, Readonly<Record<string, string>>>>;

/** What kind of problem one is. Later releases may add codes. */
export type ProblemCode =
  | Finding["code"]
  | ContentCode
  | "encoding"
  | "asset"
  | "translation"
  | "needs_absent"
  | "needs_disabled"
  | "needs_skipped"
  | "needs_version"
  | "conflict"
  | "duplicate"
  | "id_of_game"
  | "settings_unused"
  | "unreadable"
  | "not_read"
  | "idle";

/** Something that is wrong with a mod. A mod with an error does not load. */
export interface Problem {
  readonly code: ProblemCode;
  readonly severity: "error" | "warning";
  /** The id of the mod that it is in. */
  readonly mod: string | null;
  /** It starts with the mod's `folder`. */
  readonly file: string | null;
  /** From 1. */
  readonly line: number | null;
  readonly column: number | null;
  /** The key within the file, such as `"effects.burn.seconds"`. */
  readonly path: string | null;
  /** The cause and the fix, in English, without the place. It is plain text. */
  readonly message: string;
  /** The id of another mod or pack that it is about. */
  readonly other?: string;
  /** The versions of `other` that the mod names. */
  readonly range?: string;
  /** The version of `other` that loads. */
  readonly version?: string | null;
  /** The setting that was left out. */
  readonly param?: string;
  /** The setting's value, or the version, range, asset key or text that is at fault. */
  readonly value?: unknown;
  /** For a row or a patch: the numbers, or the tables, rows, fields or strings, that it could have had. */
  readonly min?: number;
  readonly max?: number;
  readonly allowed?: readonly string[];
  /** What a patch changed. */
  readonly table?: string;
  readonly row?: string | number;
  readonly field?: string;
  /** Of two mods that set one field: the id of the one whose value is used. */
  readonly winner?: string;
}

/** A pack, or a built-in mechanic's settings file, with the files of its folder. */
export interface Mod {
  /** Its pack's id; or `":blackFlash"`, `":digivolution"` or `":shapeChanger"`. */
  readonly id: string;
  readonly kind: Mechanic | "pack";
  /** By default, its id. */
  readonly name: string;
  readonly version: string | null;
  readonly description: string | null;
  readonly authors: readonly string[];
  /** A key of its `assets`, or else one of the game's. */
  readonly icon: string | null;
  /** An `https` address. */
  readonly homepage: string | null;
  readonly requires: Ranges;
  readonly optional: Ranges;
  readonly conflicts: Ranges;
  /** The JSON Schema of its settings. */
  readonly schema: SettingsSchema;
  /** By their paths within its folder. */
  readonly files: Readonly<Record<string, Uint8Array>>;
  /** The SHA-256 of those paths and their contents, in hex. */
  readonly hash: string;
  /** Which of its files is the pack or the settings. */
  readonly file: string;
  /** Where its folder was in what it was read from, such as `"venom.zip/venom/"`. Messages start with it. */
  readonly folder: string;
  /** Why each file that was given with it is left out, by path: a sound that cannot be played, or a spare copy. */
  readonly leftOut?: Readonly<Record<string, string>> | undefined;
  /** Its pictures and sounds, by `"mod:id/path"`. */
  readonly assets: ReadonlyMap<string, Asset>;
  readonly locales: Locales;
  /** What its own files show to be wrong. Its rules are checked by `resolveMods`. */
  readonly problems: readonly Problem[];
  /** Those that keep it from loading, printed. */
  readonly errors: readonly string[];
  /** The rest, printed: its pictures, sounds and translations that cannot be used, and why. */
  readonly warnings: readonly string[];
}

export interface ResolveOptions {
  /** The game's own, so that there is one wasm. */
  createWorld: (config: Config) => Promise<World>;
  /** The game's own. Mods cannot disable or replace its packs and stats. */
  config?: Config | undefined;
  /** The game's own data, by name, which mods may add to and patch. */
  tables?: Tables | undefined;
  /** The ids of the mods that are off. */
  disabled?: readonly string[] | undefined;
  /** By mod id. */
  settings?: Readonly<Record<string, Settings>> | undefined;
}

export interface Skipped {
  readonly id: string;
  readonly reason: "invalid" | "disabled" | "duplicate" | "requires" | "conflicts";
  /** In words for the player. It is plain text. */
  readonly message: string;
}

/** What a client needs to show mods, with none of their rules. */
export interface Bundle extends TableAccess {
  /** The `content.json` of each mod that has one. */
  readonly content: readonly ModContent[];
  /** The SHA-256 of those, in hex, for peers to compare. */
  readonly contentHash: string;
  /** By the keys that directives and the catalog have. */
  readonly assets: ReadonlyMap<string, Asset>;
  /** The loaded mods' names by id, such as for telling the player of a suspension. */
  readonly names?: ReadonlyMap<string, string>;
  readonly catalog: readonly CatalogEntry[];
  /**
   * A text, or a directive's text, in a locale such as `"pt-BR"` or the first of several that has it; or else in
   * English; or else as it is. A directive is translated by its own mod.
   * A text is by `mod`, or without one by the first mod that can.
   */
  translate(text: string | Directive, locale: string | readonly string[], mod?: string): string;
}

/** Mods that load together. It never changes. */
export interface Resolved extends Bundle {
  /** It always loads. Unless the game says otherwise, it has `annotate`, and a `budget` for all but the game's packs. */
  readonly config: Config;
  readonly names: ReadonlyMap<string, string>;
  readonly loaded: readonly Mod[];
  readonly skipped: readonly Skipped[];
  /** By id, why a loaded mod can do nothing in this game, in words for the player. It needs `config.game`. */
  readonly idle: ReadonlyMap<string, string>;
  readonly warnings: readonly string[];
  /** Those of every mod that is on, and of the settings. `skipped` and `warnings` are printed from these. */
  readonly problems: readonly Problem[];
  /** The bytes of a `Bundle`, for thin clients. */
  bundle(): Uint8Array;
  /** The game as JSON, for modders: a `game.json`. */
  describe(): GameDescription;
}

export interface LibraryOptions extends ResolveOptions {
  /** Keeps this game's mods apart from those of others on the same site. */
  name: string;
  /** Mods that come with the game. They can be turned off, but not removed. */
  bundled?: readonly Mod[] | undefined;
  /** The address of an `index.json`, as `hitwire index` writes it. */
  index?: string | { readonly href: string } | undefined;
}

/** One version of a mod in an index. Its `locales` have only its name and description. */
export interface IndexEntry
  extends Pick<
    Mod,
    | "id"
    | "name"
    | "version"
    | "description"
    | "authors"
    | "homepage"
    | "requires"
    | "optional"
    | "conflicts"
    | "locales"
  > {
  /** The addresses of its picture and its zip. */
  readonly icon: string | null;
  readonly url: string;
  /** The zip's length, and its SHA-256 in hex. */
  readonly size: number;
  readonly hash: string;
}

/** The newest version of a mod that fits this game. */
export interface Listing extends IndexEntry {
  /** The version that the player has, installed or bundled. */
  readonly installed: string | null;
  /** Whether this one is newer than that. */
  readonly update: boolean;
}

/** The `reason` of an error about an index or a download. */
export type FetchFault =
  | "unreachable"
  | "missing"
  | "slow"
  | "elsewhere"
  | "malformed"
  | "large"
  | "later"
  | "short"
  | "long"
  | "changed"
  | "unfit";

/** An `AbortSignal` where the DOM's or Node's types are loaded, so that these types need neither. */
type CancelSignal = typeof globalThis extends { AbortSignal: { prototype: infer Signal } } ? Signal : never;

export interface DownloadOptions {
  /** Cancels it. It then rejects with the signal's reason. */
  readonly signal?: CancelSignal | undefined;
  /** In bytes, of the mod and all that comes with it. */
  readonly onProgress?: ((received: number, total: number) => void) | undefined;
}

/** A row of a mod manager. */
export interface ModEntry {
  readonly mod: Mod;
  /** `"game"` is a built-in mechanic that the game's config turns on. It has only settings. */
  readonly source: "installed" | "bundled" | "game";
  readonly enabled: boolean;
  /** Why it does not load, if it does not. */
  readonly skipped: Skipped | null;
  /** Why it can do nothing in this game although it loads, in words for the player. */
  readonly idle: string | null;
  /** What the player has set. */
  readonly settings: Settings;
  /** What each setting is unless the player sets it. */
  readonly defaults: Settings;
  /** The value in force of each setting; for a mod that does not load, the one that it will have. */
  readonly values: Settings;
  readonly problems: readonly Problem[];
  readonly warnings: readonly string[];
}

/** A change to a library. All but `install` take a mod's id. With `force`, as for an editor, no old version is kept. */
export type ModChange =
  | { readonly install: ModSource; readonly force?: boolean }
  | ({ readonly download: string } & DownloadOptions)
  | { readonly remove: string }
  | { readonly enable: string }
  | { readonly disable: string };

/** A mod that arrives, and the version of it that the player has. */
export interface Replacement {
  readonly mod: Mod;
  readonly old: Mod;
}

/** A mod that is left out, so that `old` stays. */
export interface Kept extends Replacement {
  /** It cannot load; or it came only as another's library, and `old` is newer and fits. */
  readonly reason: "fails" | "newer";
  readonly problems: readonly Problem[];
}

/** What a change does. */
export interface Plan {
  /** Mods that are new to the library. */
  readonly installs: readonly Mod[];
  /** To the same version or a higher one. */
  readonly updates: readonly Replacement[];
  readonly downgrades: readonly Replacement[];
  readonly removes: readonly Mod[];
  readonly kept: readonly Kept[];
  /** Mods whose settings a profile replaces. `old` is what the player had set. */
  readonly retunes: readonly { readonly mod: Mod; readonly old: Settings; readonly settings: Settings }[];
  /** One for each zip that is left out, of several. */
  readonly unreadable: readonly Problem[];
  /** Mods that load afterwards, and did not before. */
  readonly starts: readonly Mod[];
  /** The reverse. One that is itself removed or turned off has no problems. */
  readonly stops: readonly { readonly mod: Mod; readonly problems: readonly Problem[] }[];
}

/** A player's mods, switches and settings. A change that rejects has changed nothing. */
export interface ModLibrary extends TableAccess {
  /** What is in force. */
  readonly current: Resolved;
  /** Those that are installed or bundled, whether or not they load. */
  readonly mods: readonly Mod[];
  /** The same with their state, as it is stored. */
  readonly entries: readonly ModEntry[];
  /** Set while an attached world refuses what is stored, which then waits for the next load. */
  readonly pending: { readonly reason: string } | null;
  readonly storage: "indexedDB" | "memory";
  /** With `"memory"`: why nothing is kept, in words for the player. */
  readonly storageProblem: string | null;
  /** What a change would do. It changes nothing. */
  plan(change: ModChange): Promise<Plan>;
  /** Makes a planned change, and returns what it did. It rejects if that has since come to stop or downgrade more. */
  apply(plan: Plan): Promise<Plan>;
  /** Plans and applies an install. Returns the mods that it stored. */
  install(source: ModSource, options?: { force?: boolean }): Promise<Mod[]>;
  /** The index's whole address. */
  readonly index: string | null;
  /** What `browse` last found, kept in step with the library. */
  readonly listed: readonly Listing[] | null;
  /** Fetches the index. */
  browse(options?: Pick<DownloadOptions, "signal">): Promise<readonly Listing[]>;
  /** Fetches a listed mod's picture, if it has one that can be had. */
  iconOf(listing: Listing): Promise<Asset | undefined>;
  /** Installs or updates a mod of the index with what it requires, and returns what that did. */
  download(id: string, options?: DownloadOptions): Promise<Plan>;
  /** A zip of the player's mods, switches and settings, which `install` merges into a library. */
  export(): Promise<Uint8Array>;
  /** Forgets an installed mod, with its switch and its settings. */
  remove(id: string): Promise<void>;
  setEnabled(id: string, on: boolean): Promise<void>;
  /** Replaces all that the player has set for a mod, so `{}` resets it. */
  setSettings(id: string, values: Settings): Promise<void>;
  /** Hears of each change, another tab's too. Returns a function that unsubscribes. */
  subscribe(listener: (current: Resolved) => void): () => void;
  /** Configures a world now and at each change, and keeps `restore` to these mods. Returns a function that detaches it. */
  attach(world: Pick<World, "configure" | "signal" | "usage">): () => void;
  /** Lets a suspended mod run again, in each attached world. */
  resume(id: string): void;
  /** What each pack has cost the attached worlds of late. */
  usage(): PackUsage[];
  /** The game as JSON, with its bundled mods, for modders: a `game.json`. */
  describe(): GameDescription;
  /** Closes the storage. It is safe to repeat. */
  dispose(): void;
}
