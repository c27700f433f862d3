import type { Config } from "../../types.js";

/** One of the game's own tables, which mods may add to and patch. */
// biome-ignore lint/suspicious/noExplicitAny: each table has rows of a type of its own.
export interface Table<Row = any> {
  /** The array or object that the game reads. `applyTables` changes it in place, so it cannot be frozen. */
  rows: Row[] | Record<string, Row>;
  /** The field that names a row. By default `id`, if the rows have it. */
  key?: string | undefined;
  /** The fields that take any text, beside `name` and `description`. A path is dotted, and `*` is any key or position. */
  text?: readonly string[] | undefined;
  /** By path: the least and the most that a number may be. */
  ranges?: Readonly<Record<string, readonly number[]>> | undefined;
  /** Sees a copy of each row that a mod adds or patches. A message that it returns skips the mod. */
  check?: ((row: Row) => unknown) | undefined;
  /** Hears of each added row at every `applyTables`, with the row that it is `like`. */
  onAdd?: ((row: Row, like: Row | undefined) => void) | undefined;
}

export type Tables = Readonly<Record<string, Table>>;

export type Fields = Readonly<Record<string, unknown>>;

/** What can be wrong with a `content.json`. */
export type ContentCode =
  | "invalid"
  | "limit_exceeded"
  | "asset"
  | "unknown_table"
  | "unknown_row"
  | "unknown_field"
  | "missing_field"
  | "not_allowed"
  | "key_taken"
  | "row_refused"
  | "clamped"
  | "set_conflict"
  | "patch_unused"
  | "no_tables";

/** An entry of a `content.json`'s `patch`. */
export interface Patch {
  readonly table: string;
  readonly row?: string | number;
  readonly where?: Fields;
  readonly set?: Fields;
  readonly add?: Fields;
  readonly mul?: Fields;
  readonly append?: Fields;
  readonly remove?: Fields;
}

/** A mod's `content.json`. */
export interface Content {
  /** By table, and then by name. */
  readonly add: Readonly<Record<string, Fields>>;
  readonly patch: readonly Patch[];
}

/** A mod's `content.json`, with what it takes to apply it. */
export interface ModContent extends Content {
  readonly id: string;
  /** The ids of the mods that it depends on, at any remove. */
  readonly after: readonly string[];
  /** The ids of its optional mods that are not loaded. */
  readonly absent: readonly string[];
  /** The media types of its pictures and sounds, by path. */
  readonly files: Readonly<Record<string, string>>;
}

/** How mods' rows reach the game. */
export interface TableAccess {
  /** Puts the game's own rows back, and then applies the mods', in place. With a `locale`, their texts are translated. */
  applyTables(options?: { readonly locale?: string | readonly string[] | undefined }): void;
  /** A row that is now in one of the game's tables, by its key or as `"mod:name"`. */
  // biome-ignore lint/suspicious/noExplicitAny: as for `Table`.
  row<Row = any>(table: string, key: string | number): Row | undefined;
  /** An address for a mod's picture or sound; `undefined` for any other key. */
  url(key: string | null | undefined): string | undefined;
}

export interface TableDescription {
  /** What JSON cannot hold is `{"$": "Infinity"}`, `{"$": [table, slot]}` for another row, or `{"$": "code"}`. */
  readonly rows: readonly unknown[] | Fields;
  readonly key: string | null;
  readonly text: readonly string[];
  readonly ranges: Fields;
  /** By path: what a mod may write there, in words. */
  readonly limits: Readonly<Record<string, string>>;
  /** Whether the game also has a `check` of its own, which cannot travel. */
  readonly hasCheck: boolean;
}

export interface BundledDescription {
  readonly id: string;
  readonly version: string | null;
  readonly enabled: boolean;
  /** The text of its pack or settings and of its `content.json`, by path. */
  readonly files: Readonly<Record<string, string>>;
  /** The media types of its pictures and sounds, by path. */
  readonly assets: Readonly<Record<string, string>>;
}

/** A `game.json`: what a modder needs to know of a game. */
export interface GameDescription {
  readonly format: 1;
  /** `config.game`, as it was given. */
  readonly game?: Config["game"];
  readonly stats: NonNullable<Config["stats"]>;
  /** The rest of the game's config, without its seed. */
  readonly config: Config;
  readonly mods: readonly BundledDescription[];
  readonly tables: Readonly<Record<string, TableDescription>>;
}
