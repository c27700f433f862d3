// The tables while mods' rows and patches go into them, and the faults that are found on the way.
import { childPath } from "../../values.js";
import type { Details } from "../problems.js";
import type { Rules } from "./limits.js";
import type { Key, OwnTable, OwnTables } from "./own.js";
import type { Steps } from "./tree.js";
import type { ContentCode, ModContent } from "./types.js";

/** A problem of a `content.json`, before its line is looked up. */
export interface Fault {
  readonly code: ContentCode;
  readonly message: string;
  readonly at: Steps;
  readonly details: Details & { readonly path: string };
  /** Whether it takes another mod to make it, so that it lapses if that one is skipped. */
  readonly isShared: boolean;
}

export interface DraftRow {
  readonly slot: Key;
  readonly key: Key;
  /** The game's own object. */
  readonly original?: object;
  /** Before any patch. */
  base: unknown;
  tree: unknown;
  readonly added?: { readonly mod: ModContent; readonly name: string; readonly written: unknown; like?: DraftRow };
}

export interface DraftTable {
  readonly own: OwnTable;
  readonly rows: DraftRow[];
  /** By key, by property, and as `"mod:name"`. */
  readonly index: Map<string, DraftRow>;
  readonly bySlot: Map<Key, DraftRow>;
}

/** A place in a mod's `content.json`. */
export interface Spot {
  readonly mod: ModContent;
  readonly at: Steps;
}

/** What a value is checked in. */
export interface Scope extends Spot {
  readonly draft: Draft;
  readonly rules: Rules;
}

const MAX_FAULTS = 20;
/** A short file can ask for much, by copying a large row many times or by patching many rows. */
const MAX_VALUES = 1_000_000;

export const pathOf = (steps: Steps): string => steps.reduce<string>(childPath, "");

export const deeper = <Outer extends Spot>(outer: Outer, ...steps: Steps): Outer => ({
  ...outer,
  at: [...outer.at, ...steps],
});

export function draftOf(own: OwnTable): DraftTable {
  const rows = own.rows.map((row) => ({ ...row, base: row.tree }));
  const named = Array.isArray(own.given.rows) ? [] : rows.map((row) => [String(row.slot), row] as const);
  // Of two rows with one key, the first answers to it.
  return {
    own,
    rows,
    bySlot: new Map(rows.map((row) => [row.slot, row])),
    index: new Map([...named, ...rows.map((row) => [String(row.key), row] as const).reverse()]),
  };
}

export class Draft {
  readonly tables: ReadonlyMap<string, DraftTable>;
  /** By mod id. */
  readonly errors = new Map<string, Fault[]>();
  readonly warnings = new Map<string, Fault[]>();
  /** The effects that rows grant. */
  readonly granted = new Set<string>();
  readonly #spent = new Map<string, number>();

  /** `effects` are all that are loaded, each as `"pack:effect"`. */
  constructor(
    own: OwnTables,
    readonly effects: Pick<ReadonlySet<string>, "has">,
  ) {
    this.tables = new Map([...own].map(([name, table]) => [name, draftOf(table)]));
  }

  /** `fault` follows the path, as in "add.weapons.saw.speed is too high". One that many rows share is told once. */
  note({ mod, at }: Spot, code: ContentCode, fault: string, details: Details = {}, isShared = false): undefined {
    const all = details.severity === "warning" ? this.warnings : this.errors;
    const faults = all.get(mod.id) ?? [];
    all.set(mod.id, faults);
    if (faults.length >= MAX_FAULTS) return;
    const path = pathOf(at);
    const isTold = (told: Fault) =>
      told.code === code && told.details.path === path && told.details.other === details.other;
    if (!faults.some(isTold))
      faults.push({ code, message: `${path} ${fault}.`, at, details: { ...details, path }, isShared });
  }

  /** Whether the mod may yet write this many values. */
  spend(spot: Spot, values: number): boolean {
    const before = this.#spent.get(spot.mod.id) ?? 0;
    if (before > MAX_VALUES) return false;
    this.#spent.set(spot.mod.id, before + values);
    if (before + values <= MAX_VALUES) return true;
    this.note(spot, "limit_exceeded", "takes the mod past 1,000,000 values written or copied; add or patch less");
    return false;
  }

  warn(spot: Spot, code: ContentCode, fault: string, details: Details = {}): undefined {
    this.note(spot, code, fault, { ...details, severity: "warning" });
  }
}
