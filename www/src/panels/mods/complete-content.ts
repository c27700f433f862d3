// Completion in a content.json: the game's tables, their rows and their fields.
import type { CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import contentSchema from "hitwire/schema/content.json";
import { scan } from "../json-scan.ts";
import { isPicture } from "../mod-files.ts";
import { valueAt } from "../schema.ts";
import type { Description } from "../target.ts";
import { keysAt, siteOf, textAt } from "./complete.ts";

type Offer = readonly [label: string, about?: string | undefined];

const { Row, Patch } = contentSchema.$defs;
const described = (properties: Record<string, { description: string }>): Offer[] =>
  Object.entries(properties).flatMap(([key, { description }]) => (key === "$schema" ? [] : [[key, description]]));

export function completeContent(
  context: CompletionContext,
  { tables = {} }: Description,
  pack: string,
  assets: string[],
): CompletionResult | null {
  const site = siteOf(context);
  if (!site) return null;
  const { tokens, token, from, named } = site;
  const { path } = token;
  const isAdding = path[0] === "add";
  const tableName = String(isAdding ? path[1] : textAt(tokens, [...path.slice(0, 2), "table"]));
  const table = Object.hasOwn(tables, tableName) ? tables[tableName] : undefined;
  const rows = Object.entries(table?.rows ?? {});
  const names = Object.keys(tables).map((name): Offer => [name]);
  const fields = rows.flatMap(([, row]) => Object.keys(row ?? {})).map((field): Offer => [field, table?.limits[field]]);

  function keys(): Offer[] {
    if (path.length === 0) return described(contentSchema.properties);
    if (isAdding) return path.length === 1 ? names : path.length === 3 ? [...described(Row.properties), ...fields] : [];
    return path.length === 2 ? described(Patch.properties) : path.length === 3 ? fields : [];
  }

  function values(): Offer[] {
    const key = String(path.findLast((part) => typeof part === "string"));
    if (key === "table") return [...names, ["params"]];
    if (key === "like" || key === "row")
      return rows.map(([slot, row]) => [String(valueAt(row, [table?.key ?? "id"]) ?? slot)]);
    if (key === "grants") return keysAt(scan(pack), ["effects"]).map((effect) => [`@${effect}`]);
    if (["sprite", "icon", "sound"].includes(key))
      return assets.filter((file) => isPicture(file) === (key !== "sound")).map((file) => [`./${file}`]);
    const own = keysAt(tokens, ["add"]).flatMap((added) => keysAt(tokens, ["add", added]).map((name) => `@${name}`));
    const usual = rows.flatMap(([, row]) => valueAt(row, [key])).filter((value) => typeof value === "string");
    return usual.length > 0 ? [...usual, ...own].map((value) => [value]) : [];
  }

  const present = token.isKey ? keysAt(tokens, path) : [];
  const offers = new Map((token.isKey ? keys() : values()).map(([label, about]) => [label, about]));
  const options = [...offers].filter(([label]) => !present.includes(label));
  return {
    from,
    options: options.map(([label, about]) =>
      token.isKey ? named(label, about, "property", ": ") : named(label, about, "enum"),
    ),
  };
}
