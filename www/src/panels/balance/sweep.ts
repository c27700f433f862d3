// The settings that can be swept, and the values to try for them.
import type { ResolvedConfig } from "hitwire";
import { type NumberParam, paramsOf } from "../../params.ts";
import { MECHANICS } from "../compose.ts";
import { CONFIG, childOf, variants } from "../schema.ts";

const MOST_VALUES = 12;
/** These change what is seen or heard, and nothing that a duel measures. */
const COSMETIC = /volume|particle|duration/i;
const CHANCES = [1, 5, 10, 25];
const NEARBY = [0.5, 1, 1.5, 2];

/** By path, each number that can be swept. */
export function sweepable(config: ResolvedConfig): Map<string, NumberParam> {
  const found = new Map<string, NumberParam>();
  for (const mod of MECHANICS) {
    for (const [key, value] of Object.entries(config[mod] ?? {})) {
      if (typeof value !== "number" || COSMETIC.test(key)) continue;
      const [{ type, minimum, maximum }] = variants(childOf(childOf(CONFIG, mod), key));
      found.set(`${mod}.${key}`, { value, min: minimum, max: maximum, step: type === "integer" ? 1 : undefined });
    }
  }
  for (const { id } of config.packs) {
    for (const [name, param] of Object.entries(paramsOf(config, id))) found.set(`packParams.${id}.${name}`, param);
  }
  return found;
}

export const isPercent = (path: string): boolean => /percent[^.]*$/i.test(path);

/** A few values about the present one, which the setting accepts. */
export function suggest(path: string, { value, min = -Infinity, max = Infinity, step }: NumberParam): string {
  // A pack does not say which of its params are counts.
  const grain = step ?? (Number.isInteger(value) && value > 2 ? 1 : 0);
  const near = NEARBY.map((share) => share * (value || 1)).map((one) =>
    grain ? Math.round(one / grain) * grain : one,
  );
  const wanted = (path.endsWith(".chancePercent") ? CHANCES : near).map((one) => Number(one.toPrecision(6)));
  const values = new Set(wanted.map((one) => Math.min(max, Math.max(min, one))));
  return [...values].map((one) => (isPercent(path) ? `${one}%` : one)).join(", ");
}

/** "0,5" is a half, and "5,10,20" is a list. "5,10" and "1,000" could each be two things, and stay as they are. */
function itemsOf(text: string): string[] {
  const items = text
    .replace(/\s+%/g, "%")
    .split(/[,;]?\s+|;|,$/)
    .filter(Boolean);
  return items.flatMap((item) => {
    if (/,.*,|[%.].*,|,.*\./.test(item)) return item.split(",");
    const isDecimal = /^-?0,/.test(item) || (items.length > 1 && !/,\d{3}%?$/.test(item));
    return isDecimal ? item.replace(",", ".") : item;
  });
}

/** For a setting that is not itself a percent, "20%" is 0.2. */
export function readValues(path: string, text: string): { values: number[] } | { problem: string } {
  const items = itemsOf(text);
  const values = items.map((item) => {
    const number = Number(item.replace(/%$/, "") || Number.NaN);
    return item.endsWith("%") && !isPercent(path) ? Number((number / 100).toPrecision(12)) : number;
  });
  const bad = items.find((_, index) => !Number.isFinite(values[index]));
  const form = `1 to ${MOST_VALUES} numbers with a comma and a space between them, such as 0.5, 10, 20%`;
  if (bad !== undefined) return { problem: `Values has "${bad}", but must be ${form}.` };
  if (values.length === 0 || values.length > MOST_VALUES)
    return { problem: `Values has ${values.length} numbers, but must be ${form}.` };
  return { values: [...new Set(values)] };
}
