// Numbers as players type and slide them. Whether one is in range is for the library to say.
import type { SettingSchema } from "../mods/types.js";
import { WORDS } from "./words.js";

const usesComma = (): boolean => (0.5).toLocaleString().includes(",");

/** With the player's decimal mark, so that `parseNumber` takes whatever it gives. */
export const formatNumber = (value: unknown): string => String(value).replace(".", usesComma() ? "," : ".");

/** Takes a decimal point or a decimal comma. Throws, in words for the player, if it is no number. */
export function parseNumber(typed: string): number {
  const text = typed.normalize("NFKC").trim().replace("−", "-");
  const dotted = text.replace(",", ".");
  if (!/^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(dotted) || !Number.isFinite(Number(dotted)))
    throw new Error(text ? WORDS.notNumber(text) : WORDS.empty);
  // Where commas part thousands, "1,000" must not quietly become 1; nor "1.000" where points do.
  if (/^[+-]?[1-9]\d{0,2}\.\d{3}$/.test(dotted) && text !== formatNumber(dotted))
    throw new Error(WORDS.unclearNumber(text, dotted.replace(".", ""), formatNumber(dotted)));
  return Number(dotted);
}

/** A limit such as a year in seconds is left out, as nobody meets it. */
export function describeRange({ minimum, exclusiveMinimum, maximum: limit }: SettingSchema): string {
  const maximum = limit !== undefined && limit <= 1e6 ? limit : undefined;
  if (minimum !== undefined && maximum !== undefined) return WORDS.between(minimum, maximum);
  const limits = [
    [WORDS.atLeast, minimum],
    [WORDS.above, exclusiveMinimum],
    [WORDS.atMost, maximum],
  ] as const;
  return limits.flatMap(([words, limit]) => (limit === undefined ? [] : words(limit))).join(", ");
}

/** The attributes of a slider, if the setting has a range that one can cover. */
export function sliderOf({ type, minimum, maximum, "x-step": given }: SettingSchema): Record<string, string> | null {
  if (typeof minimum !== "number" || typeof maximum !== "number" || minimum >= maximum) return null;
  if (!given && maximum - minimum > 10_000) return null;
  const step = given || Number(`1e${Math.round(Math.log10(maximum - minimum)) - 2}`);
  return { min: `${minimum}`, max: `${maximum}`, step: `${type === "integer" ? Math.ceil(step) : step}` };
}
