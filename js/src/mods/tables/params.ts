// The built-in table `params`, whose rows are the settings of packs and built-in mechanics.
import { brief } from "../../values.js";
import type { Game } from "../game.js";
import { idOfMechanic, MECHANICS, mechanicOf } from "../layout.js";
import { Field } from "../manifest.js";
import { defaultsOf, schemaOfMechanic, schemaOfParams } from "../schema.js";
import type { Mod, Settings, SettingsSchema } from "../types.js";
import type { FindParams } from "./build.js";
import { type DraftTable, deeper, draftOf } from "./draft.js";
import { listed } from "./limits.js";
import { type Shape, shapeOf } from "./shape.js";
import { childOf, treeOf } from "./tree.js";

/** What a mod puts into a config: a pack's text, or a mechanic's settings. */
export type ValueOf = (mod: Mod) => string | Settings | undefined;

function tableOf(id: string, { properties }: SettingsSchema, values: Settings): DraftTable {
  const tree = treeOf(values, new Map());
  const shape = shapeOf([tree], []);
  const settings = Object.entries(properties);
  const fields = new Map<string, Shape>(shape.object?.fields);
  for (const [key, { enum: words }] of settings) if (words) fields.set(key, shapeOf(words, []));
  const ranges = settings.map(([key, setting]) => {
    const { minimum = setting.exclusiveMinimum ?? -Infinity, maximum = Infinity } = setting;
    return [key, [minimum, maximum]] as const;
  });
  const rules = { shape: { object: shape.object && { ...shape.object, fields } }, key: null, text: [], ranges };
  return draftOf({
    name: "params",
    given: { rows: {} },
    entries: [],
    rows: [{ slot: id, key: id, tree, original: values }],
    ...rules,
  });
}

/** The settings that are in force without the player's, if the game or a mod has this id. */
function rowFor(game: Game, mod: Mod | undefined, id: string, value: ValueOf): DraftTable | undefined {
  const mechanic = mechanicOf(id);
  const pack = game.resolved.packs.find((own) => own.id === id);
  const schema = mechanic
    ? schemaOfMechanic(mechanic)
    : (mod?.schema ?? (pack && schemaOfParams(Field.parse(JSON.stringify(pack.params ?? {})))));
  const defaults = mechanic ? ((mod && value(mod)) ?? game.resolved[mechanic]) : schema && defaultsOf(schema);
  if (!schema || !defaults) return undefined;
  const tuned = childOf({ ...game.given.packParams, ...game.modParams }, id);
  const values = Object.entries(defaults).map(([key, own]) => {
    const preset = childOf(tuned, key);
    return [key, typeof preset === typeof own ? preset : own];
  });
  return tableOf(id, schema, Object.fromEntries(values));
}

/** `tables` gets each row that a patch names. */
export function paramsFinder(
  game: Game,
  mods: readonly Mod[],
  value: ValueOf,
  tables: Map<string, DraftTable>,
): FindParams {
  const byId = new Map(mods.map((mod) => [mod.id, mod]));
  const ids = new Set([...game.resolved.packs.map(({ id }) => id), ...byId.keys()]);
  return (draft, spot, { row }) => {
    const name = String(row);
    const id = !ids.has(name) && mechanicOf(`:${name}`) ? `:${name}` : name;
    const table = tables.get(id) ?? rowFor(game, byId.get(id), id, value);
    if (table) return tables.set(id, table).get(id);
    if (spot.mod.absent.includes(id)) return undefined;
    const at = deeper(spot, "row");
    if (mechanicOf(id))
      return draft.warn(at, "patch_unused", `is ${brief(name)}, which is off, so the patch does nothing`);
    const allowed = [...[...ids].filter((one) => !MECHANICS.map(idOfMechanic).includes(one)), ...MECHANICS];
    const fault = `is ${brief(name)}, but must be one of ${listed(allowed)}; name another mod in "requires" or "optional"`;
    return draft.note(at, "unknown_row", fault, { value: name, allowed });
  };
}
