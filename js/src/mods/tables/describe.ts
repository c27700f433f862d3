// A game as JSON, for modders' tools, and the way back.
import { refuse } from "../../encode.js";
import type { Config } from "../../types.js";
import { isRecord, refusal } from "../../values.js";
import { assetKey } from "../assets.js";
import type { Game } from "../game.js";
import { readMods } from "../read.js";
import { textOf } from "../text.js";
import type { Mod } from "../types.js";
import { assetTypesOf, contentPathOf } from "./content.js";
import { pathsOf, wordsAt } from "./limits.js";
import type { OwnTable } from "./own.js";
import { Code, childOf, isBranch, Link, put } from "./tree.js";
import type { BundledDescription, Fields, GameDescription, TableDescription, Tables } from "./types.js";

/** What a `game.json` stands for: options for `resolveMods`, and the mods to resolve beside one's own. */
export interface DescribedGame {
  readonly config: Config;
  readonly tables: Tables;
  /** Their pictures and sounds are empty. */
  readonly bundled: readonly Mod[];
  /** The ids of those that are off at first. */
  readonly disabled: readonly string[];
}

const mapValues = <From, To>(fields: Readonly<Record<string, From>>, change: (value: From, key: string) => To) =>
  Object.fromEntries(Object.entries(fields).map(([key, value]) => [key, change(value, key)]));

function encoded(tree: unknown): unknown {
  if (tree instanceof Code) return { $: "code" };
  if (tree instanceof Link) return { $: [tree.table, tree.slot] };
  if (tree === undefined || (typeof tree === "number" && !Number.isFinite(tree))) return { $: String(tree) };
  if (Array.isArray(tree)) return tree.map(encoded);
  return isBranch(tree) ? mapValues(tree, encoded) : tree;
}

function decoded(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(decoded);
  if (!isRecord(value)) return value;
  const word = Object.keys(value).length === 1 && value.$;
  if (word === "code") return () => {};
  if (word === "undefined") return undefined;
  return ["Infinity", "-Infinity", "NaN"].includes(word as string) ? Number(word) : mapValues(value, decoded);
}

/** Puts the rows themselves in place of the marks for them. */
function relink(tables: Readonly<Record<string, { readonly rows: unknown }>>): void {
  const marks: [holder: object, key: string, table: string, slot: string | number][] = [];
  function visit(holder: unknown): void {
    if (typeof holder !== "object" || holder === null) return;
    for (const [key, value] of Object.entries(holder)) {
      if (Array.isArray(value?.$)) marks.push([holder, key, value.$[0], value.$[1]]);
      else visit(value);
    }
  }
  visit(tables);
  for (const [holder, key, table, slot] of marks)
    put(holder, key, childOf(childOf(childOf(tables, table), "rows"), slot));
}

function describeTable(table: OwnTable): TableDescription {
  const { given, entries, key, text, shape } = table;
  const trees = new Map(table.rows.map(({ slot, tree }) => [slot, tree]));
  const rows = entries.map(([slot]) => [slot, encoded(trees.get(slot) ?? null)] as const);
  const paths = [...pathsOf(shape)].filter(([steps]) => steps[0] !== key);
  return {
    rows: Array.isArray(given.rows) ? rows.map(([, row]) => row) : Object.fromEntries(rows),
    key,
    text: [...text],
    ranges: encoded(given.ranges ?? {}) as Fields,
    limits: Object.fromEntries(paths.map(([steps, field]) => [steps.join("."), wordsAt(table, field, steps)])),
    hasCheck: given.check !== undefined,
  };
}

function describeBundled(mod: Mod, disabled: readonly string[]): BundledDescription {
  const { id, version, kind, file, files } = mod;
  // A mechanic's file may be known only by its folder.
  const folder = kind === "pack" ? "" : `${kind}/`;
  const texts = [file, contentPathOf(mod) ?? []].flat().map((path) => [folder + path, textOf(files[path])]);
  return { id, version, enabled: !disabled.includes(id), files: Object.fromEntries(texts), assets: assetTypesOf(mod) };
}

export function describeGame(
  { given, modParams, tables }: Game,
  bundled: readonly Mod[] = [],
  disabled: readonly string[] = [],
): GameDescription {
  // A server's seed is its secret.
  const { seed: _, game, stats, ...config } = given;
  const described = {
    format: 1,
    game,
    stats: stats ?? {},
    config: { ...config, packParams: { ...config.packParams, ...modParams } },
    mods: bundled.map((mod) => describeBundled(mod, disabled)),
    tables: Object.fromEntries([...tables].map(([name, table]) => [name, describeTable(table)])),
  };
  return JSON.parse(JSON.stringify(described));
}

async function bundledOf(described: BundledDescription, at: number): Promise<Mod> {
  const { files, assets = {} } = described ?? {};
  if (!isRecord(files) || !isRecord(assets)) throw refuse(`mods[${at}]`, described, "a mod, as describe() gives it");
  const [mod] = await readMods(files);
  const bytes = new Uint8Array();
  return {
    ...mod,
    folder: `${mod.id}/`,
    files: { ...mapValues(assets, () => bytes), ...mod.files },
    assets: new Map(Object.entries(assets).map(([path, type]) => [assetKey(mod.id, path), { type, bytes }])),
    problems: mod.problems.filter(({ code }) => code !== "asset"),
  };
}

/** Opens what `describe()` gave. Functions in rows do nothing, and a table's `check` and `onAdd` are not there. */
export async function readGame(description: GameDescription): Promise<DescribedGame> {
  if (!isRecord(description as unknown)) throw refuse("description", description, "what describe() gave");
  const { format, game, stats, config = {}, mods = [], tables = {} } = description;
  if (format !== 1)
    throw refusal("format", "must be 1; use the game.json that the game gives, with its release of hitwire");
  if (!isRecord(config as unknown)) throw refuse("config", config, "an object");
  if (!Array.isArray(mods)) throw refuse("mods", mods, "a list");
  if (!isRecord(tables)) throw refuse("tables", tables, "an object");
  const bundled = await Promise.all(mods.map(bundledOf));
  const opened = mapValues(tables, (table, name) => {
    if (!isRecord(table as unknown)) throw refuse(`tables.${name}`, table, "an object");
    return { rows: decoded(table.rows), key: table.key ?? undefined, text: table.text, ranges: decoded(table.ranges) };
  });
  relink(opened);
  return {
    config: { ...config, stats, ...(game && { game }) },
    tables: opened as Tables,
    bundled,
    disabled: bundled.filter((_, at) => mods[at].enabled === false).map(({ id }) => id),
  };
}
