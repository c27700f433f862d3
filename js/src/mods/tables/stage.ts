// The pipeline's patch stage: from the mods that stand to the game's tables, new defaults, and problems with their lines.
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { brief, isRecord } from "../../values.js";
import type { Game } from "../game.js";
import { Field } from "../manifest.js";
import { outlineOf } from "../outline.js";
import type { Mod, Problem, Settings } from "../types.js";
import { build } from "./build.js";
import { assetTypesOf, contentFileOf } from "./content.js";
import { type Draft, type DraftTable, deeper, type Fault, type Spot } from "./draft.js";
import { fileOf } from "./names.js";
import { paramsFinder, type ValueOf } from "./params.js";
import { childOf, dataOf } from "./tree.js";
import type { ModContent } from "./types.js";

export interface Patched {
  /** Of the mods that have any, by id. */
  readonly content: readonly ModContent[];
  readonly tables: ReadonlyMap<string, DraftTable>;
  /** The effects that rows grant. */
  readonly granted: ReadonlySet<string>;
  /** The new defaults, by the id of a pack or a mechanic. */
  readonly params: Readonly<Record<string, Settings>>;
  /** The mods that are at fault by themselves. */
  readonly broken: ReadonlyMap<Mod, readonly Problem[]>;
  /** Those that are at fault only beside another, which may yet be skipped. */
  readonly clashing: ReadonlyMap<Mod, readonly Problem[]>;
  readonly warnings: ReadonlyMap<Mod, readonly Problem[]>;
  /** The mod whose patch made a default that the core refuses, and that as its error. */
  blame(misfit: Problem): [Mod, Problem[]][];
}

const effectNames = new WeakMap<Mod, ReadonlySet<string>>();

function effectsOf(mod: Mod): ReadonlySet<string> {
  const read = () => Field.parse(outlineOf(mod).text).at("effects").entries;
  const names = effectNames.get(mod) ?? new Set(read().map(([name]) => name));
  effectNames.set(mod, names);
  return names;
}

function modContentOf(mod: Mod, byId: ReadonlyMap<string, Mod>, game: Game): ModContent[] {
  const { content } = contentFileOf(mod);
  if (!content) return [];
  const reached = new Set([mod]);
  for (const { requires, optional } of reached)
    for (const other of Object.keys({ ...requires, ...optional }).flatMap((id) => byId.get(id) ?? []))
      reached.add(other);
  const after = [...reached].slice(1).map(({ id }) => id);
  const absent = Object.keys(mod.optional).filter((id) => !byId.has(id) && !game.provided.has(id));
  return [{ id: mod.id, ...content, after, absent, files: assetTypesOf(mod) }];
}

/** With no table to hold them to, rows can be wrong only in the files that they name. */
function warnOfNoTables(draft: Draft, mod: ModContent): void {
  function visit(value: unknown, spot: Spot): void {
    if (typeof value === "object" && value !== null)
      for (const [key, part] of Object.entries(value))
        visit(part, deeper(spot, Array.isArray(value) ? Number(key) : key));
    else if (typeof value === "string" && value.startsWith("./") && !fileOf(mod, value))
      draft.warn(spot, "asset", `is ${brief(value)}, which is not among the mod's pictures and sounds; add it`, {
        value,
      });
  }
  const patch = mod.patch.findIndex(({ table }) => table !== "params");
  const at = Object.keys(mod.add).length > 0 ? ["add"] : patch >= 0 && ["patch", patch];
  if (!at) return;
  draft.warn({ mod, at }, "no_tables", "is for a game's tables, and none are given, so it is neither checked nor used");
  visit({ add: mod.add, patch: mod.patch }, { mod, at: [] });
}

/** `mods` are in the order of their ids. */
export function patch(game: Game, mods: readonly Mod[], value: ValueOf): Patched {
  const byId = new Map(mods.map((mod) => [mod.id, mod]));
  const content = mods.flatMap((mod) => modContentOf(mod, byId, game));
  function has(effect: string): boolean {
    const [, id = "", name = ""] = /^([^:]*):(.*)$/s.exec(effect) ?? [];
    const mod = byId.get(id);
    return mod
      ? effectsOf(mod).has(name)
      : game.resolved.packs.some((pack) => pack.id === id && childOf(pack.effects, name));
  }
  const settings = new Map<string, DraftTable>();
  const { draft, edits } = build(game.tables, content, { has }, paramsFinder(game, mods, value, settings));
  if (game.tables.size === 0) for (const mod of content) warnOfNoTables(draft, mod);

  function placed(faults: ReadonlyMap<string, readonly Fault[]>, isShared = false): Map<Mod, Problem[]> {
    const found = mods.map((mod): [Mod, Problem[]] => [
      mod,
      (faults.get(mod.id) ?? [])
        .filter((fault) => fault.isShared === isShared)
        .map(({ code, message, at, details }) => contentFileOf(mod).at(at, code, message, details)),
    ]);
    return new Map(found.filter(([, problems]) => problems.length > 0));
  }
  const params = [...settings].map(
    ([
      id,
      {
        rows: [row],
      },
    ]) => {
      const keys = (edits.get(row) ?? []).map(({ steps }) => steps[0]);
      return [id, Object.fromEntries(keys.map((key) => [key, dataOf(childOf(row.tree, key))]))];
    },
  );
  function blame({ mod: id, param, message }: Problem): [Mod, Problem[]][] {
    const row = settings.get(id ?? "")?.rows[0];
    const { scope } = (row && edits.get(row)?.findLast(({ steps }) => steps[0] === param)) ?? {};
    const mod = scope && byId.get(scope.mod.id);
    return mod ? [[mod, [contentFileOf(mod).at(scope.at, "not_allowed", message)]]] : [];
  }
  return {
    content,
    tables: draft.tables,
    granted: draft.granted,
    params: Object.fromEntries(params),
    broken: placed(draft.errors),
    clashing: placed(draft.errors, true),
    warnings: placed(draft.warnings),
    blame,
  };
}

/** The game's tuning of mods, less what a patch has changed, which already starts from it. */
export function unpatched(tuning: Game["modParams"], { params }: Patched): Record<string, Settings> {
  const isKept = (id: string, key: string) => childOf(childOf(params, id), key) === undefined;
  const left = Object.entries(tuning).map(([id, values]) => [
    id,
    isRecord(values) ? Object.fromEntries(Object.entries(values).filter(([key]) => isKept(id, key))) : values,
  ]);
  return Object.fromEntries(left);
}

/** Comments and layout do not count, and nor do pictures and sounds. */
export function hashOfContent(content: readonly ModContent[]): string {
  const counted = content.map(({ id, add, patch, after, absent }) => [id, add, patch, after, absent]);
  return bytesToHex(sha256(new TextEncoder().encode(JSON.stringify(counted))));
}
