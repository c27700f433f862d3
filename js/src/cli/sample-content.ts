// The `content.json` that `hitwire init` writes.
import { stringsAt } from "../mods/tables/limits.js";
import { type OwnTable, openTables } from "../mods/tables/own.js";
import { matches } from "../mods/tables/shape.js";
import { childOf, isBranch } from "../mods/tables/tree.js";
import type { Tables } from "../mods.js";

const ADD = "// New rows for the game's tables, by table and then by name.";
const PATCH = "// Changes to rows: set, add, mul, append and remove.";

const FOR_ANY_GAME = `{
  ${ADD}
  // Each game has its own tables. "hitwire init --game game.json" writes rows that fit one.
  "add": {
    // "weapons": { "fang": { "like": "dagger", "name": "Fang", "icon": "./icon.png", "grants": "@venom" } }
  },
  ${PATCH}
  "patch": [
    // { "table": "weapons", "row": "dagger", "mul": { "damage": 1.1 } }
  ]
}
`;

const json = JSON.stringify;

function rowFor(table: OwnTable): string[] {
  const like = table.rows.find(({ tree }) => isBranch(tree));
  const shape = table.shape.object?.fields.get("name");
  const name = shape && stringsAt(table, shape, ["name"]) ? ', "name": "Venomous copy"' : "";
  return like ? [`${json(table.name)}: { "copy": { "like": ${json(like.key)}${name} } }`] : [];
}

/** Of a number that no range of the game's holds tighter than the default. */
function patchFor({ name, rows: [row], key, ranges, shape }: OwnTable): string[] {
  const field = [...(shape.object?.fields.keys() ?? [])].find((one) => {
    const value = childOf(row.tree, one);
    return one !== key && value && Number.isFinite(value) && !ranges.some(([path]) => matches(path, [one]));
  });
  return field ? [`{ "table": ${json(name)}, "row": ${json(row.key)}, "mul": { ${json(field)}: 2 } }`] : [];
}

export function contentFor(tables: Tables | undefined): string {
  const own = [...openTables(tables).values()];
  if (own.length === 0) return FOR_ANY_GAME;
  const [[row = ""], [patch = ""]] = [own.flatMap(rowFor), own.flatMap(patchFor)];
  return `{
  ${ADD}
  // This game's tables are ${own.map(({ name }) => json(name)).join(", ")}. Its game.json has their rows and limits.
  "add": {
    ${row}
  },
  ${PATCH}
  "patch": [
    ${patch}
  ]
}
`;
}
