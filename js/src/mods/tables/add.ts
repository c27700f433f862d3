// Mods' new rows. All get their keys first, so that any may refer to any other.
import { brief } from "../../values.js";
import { admit, admitFields, MAX_TEXT } from "./admit.js";
import { type Draft, type DraftRow, type DraftTable, deeper, type Scope } from "./draft.js";
import { stringsAt } from "./limits.js";
import { findRow, findTable, MARKUP } from "./names.js";
import type { Key, OwnTable } from "./own.js";
import { childOf, harmless, isBranch, sizeOf } from "./tree.js";
import type { ModContent } from "./types.js";

const KEY = /^[\p{L}\p{N}_.:-]{1,256}$/u;
/** Each is a call, and the stack is not endless. */
const MAX_LIKES = 64;

/** The number of a table's next row, if its keys are numbers. */
function nextNumber({ rows, key, entries, given }: OwnTable): number | undefined {
  if (key === null && Array.isArray(given.rows)) return entries.length;
  const isNumber = (value: Key) => (key === null ? /^\d+$/.test(String(value)) : typeof value === "number");
  if (!rows.every((row) => isNumber(row.key))) return undefined;
  return rows.reduce((most, row) => Math.max(most, Math.floor(Number(row.key))), -1) + 1;
}

/** The key that a mod wrote, if it may. */
function writtenKey(scope: Scope, own: OwnTable, value: unknown, isNumbered: boolean): Key | undefined {
  const refuse = (wanted: string) =>
    scope.draft.note(scope, "not_allowed", `is ${brief(value)}, but must be ${wanted}`, { value });
  if (isNumbered) {
    if (own.rows.every(({ key, slot }) => key === slot)) return refuse("left out, as it is the row's position");
    return Number.isSafeInteger(value) && Number(value) >= 0 ? Number(value) : refuse("a whole number, or left out");
  }
  const field = own.key ?? "";
  const shape = own.shape.object?.fields.get(field) ?? {};
  const isText = stringsAt(own, { string: shape.string && { ...shape.string, keysOf: [] } }, [field])?.isText;
  if (typeof value !== "string" || !(isText ? value.trim() && value.length <= MAX_TEXT : KEY.test(value)))
    return refuse(`${isText ? "text" : "letters, digits, _ . and -"}, or left out`);
  // Games look rows up in plain objects.
  if (value in Object.prototype || value === "prototype") return refuse("another word, as JavaScript has this one");
  const isOthers = /^\S+:\S+$/.test(value) && !value.startsWith(`${scope.mod.id}:`);
  return isOthers ? refuse(`a key without ":", as that is for another mod's rows`) : harmless(value);
}

function nameRows(draft: Draft, table: DraftTable, mods: readonly ModContent[]): void {
  const { own, rows, index, bySlot } = table;
  let next = nextNumber(own);
  const named = mods.flatMap((mod) =>
    Object.entries(childOf(mod.add, own.name) ?? {}).map(([name, written]) => {
      const scope = { draft, rules: own, mod, at: ["add", own.name, name, own.key ?? ""] };
      const value = own.key === null ? undefined : childOf(written, own.key);
      const isWritten = value !== undefined && value !== `@${name}`;
      return { scope, name, written, key: isWritten ? writtenKey(scope, own, value, next !== undefined) : undefined };
    }),
  );
  const wanted = new Set(named.map(({ key }) => key));
  for (const { scope, name, written, key: chosen } of named) {
    const fullName = `${scope.mod.id}:${name}`;
    while (next !== undefined && wanted.has(next)) next++;
    const key = chosen ?? (next === undefined ? fullName : next++);
    const slot = Array.isArray(own.given.rows) ? own.entries.length + rows.length - own.rows.length : String(key);
    const row = { slot, key, base: undefined, tree: undefined, added: { mod: scope.mod, name, written } };
    const holder = index.get(String(key));
    if (holder || (typeof slot === "string" && own.entries.some(([taken]) => taken === slot))) {
      const other = holder?.added?.mod.id;
      const fault = `is ${brief(key)}, which ${other ? `a row of "${other}"` : "the game"} has; use another, or leave it out`;
      draft.note(scope, "key_taken", fault, { value: key, ...(other && { other }) }, !!other && other !== scope.mod.id);
    } else index.set(String(key), row);
    index.set(fullName, row);
    if (!bySlot.has(slot)) bySlot.set(slot, row);
    rows.push(row);
  }
}

/** `waiting` are the rows that are like this one, at any remove. */
function fillRow(draft: Draft, table: DraftTable, row: DraftRow, waiting: readonly DraftRow[]): void {
  if (!row.added || row.base !== undefined) return;
  const { own } = table;
  const { mod, name, written } = row.added;
  const scope = { draft, rules: own, mod, at: ["add", own.name, name] };
  row.base = row.tree = {};
  if (!isBranch(written) || !own.shape.object) {
    row.base = row.tree = admit(scope, written, own.shape, []) ?? {};
    return;
  }
  const likeKey = written.like;
  const fields = Object.fromEntries(Object.entries(written).filter(([key]) => key !== "like" && key !== own.key));
  const like = likeKey === undefined ? undefined : findRow(draft, deeper(scope, "like"), table, likeKey);
  if (likeKey !== undefined && !like) return;
  if (like && (like === row || waiting.includes(like) || waiting.length >= MAX_LIKES)) {
    const fault = `is ${brief(likeKey)}, which leads back to this row, or through over ${MAX_LIKES} others`;
    draft.note(deeper(scope, "like"), "invalid", `${fault}; start from one of the game's`);
    return;
  }
  if (like) {
    fillRow(draft, table, like, [...waiting, row]);
    row.added.like = like;
  }
  if (!draft.spend(scope, sizeOf(like?.base) + sizeOf(fields))) return;
  const start = { ...(isBranch(like?.base) && like.base), ...(own.key !== null && { [own.key]: row.key }) };
  // What the other row lacks is that row's fault.
  const objects = like ? { ...own.shape.object, required: [] } : own.shape.object;
  row.base = row.tree = admitFields(scope, fields, objects, [], start);
}

/** `mods` are in the order of their ids. */
export function addRows(draft: Draft, mods: readonly ModContent[]): void {
  for (const mod of mods)
    for (const table of Object.keys(mod.add)) {
      const spot = { mod, at: ["add", table] };
      findTable(draft, spot, table);
      if (MARKUP.test(mod.id))
        draft.note(spot, "invalid", "needs a mod whose id has no quotes, < > or &; rename the mod", { value: mod.id });
    }
  for (const table of draft.tables.values()) nameRows(draft, table, mods);
  for (const table of draft.tables.values()) for (const row of table.rows) fillRow(draft, table, row, []);
}
