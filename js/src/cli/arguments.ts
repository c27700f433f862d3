import { parseArgs } from "node:util";
import type { Setting } from "../harness/sweep.js";
import type { Seed } from "../index.js";

export class UsageError extends Error {}

const OPTIONS = {
  help: { type: "boolean", short: "h" },
  json: { type: "boolean" },
  quiet: { type: "boolean", short: "q" },
  verbose: { type: "boolean", short: "v" },
  mods: { type: "string" },
  game: { type: "string" },
  stats: { type: "string" },
  out: { type: "string" },
  seed: { type: "string" },
  runs: { type: "string" },
  threads: { type: "string" },
  sweep: { type: "string", multiple: true },
} as const;

export type OptionName = keyof typeof OPTIONS;
export type Flags = ReturnType<typeof parseArgs<{ options: typeof OPTIONS }>>["values"];

export function parse(args: string[], allowed: readonly OptionName[]): { paths: string[]; flags: Flags } {
  const { tokens, values, positionals } = parseArgs({ args, options: OPTIONS, strict: false, tokens: true });
  const seen = new Set<string>();
  for (const token of tokens) {
    if (token.kind !== "option" || token.name === "help") continue;
    const name = allowed.find((known) => known === token.name);
    const offer = allowed.length > 0 ? `; its options are --${allowed.join(", --")}` : "";
    if (!name) throw new UsageError(`This command has no option ${token.rawName}${offer}.`);
    if (OPTIONS[name].type === "boolean") {
      if (token.value !== undefined) throw new UsageError(`--${name} takes no value.`);
    } else if (!token.value || (!token.inlineValue && /^-[^\d.]/.test(token.value))) {
      throw new UsageError(`--${name} needs a value.`);
    } else if (seen.has(name) && name !== "sweep") throw new UsageError(`--${name} is given twice; remove one.`);
    seen.add(name);
  }
  if (positionals.includes("")) throw new UsageError("A path is empty.");
  return { paths: positionals, flags: values as Flags };
}

export function countOf(option: string, text: string | undefined, most: number): number | undefined {
  if (text === undefined) return undefined;
  if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= most) return Number(text);
  throw new UsageError(`--${option} is "${text}"; it must be a whole number from 1 to ${most}, in digits alone.`);
}

/** `--seed 7` is the seed that `"seed": 7` is. */
export function seedOf(text: string | undefined): Seed | undefined {
  return Number.isFinite(Number(text)) && String(Number(text)) === text ? Number(text) : text;
}

function settingOf(key: string, text: string): Setting {
  if (/^(true|false)$/i.test(text)) return text.toLowerCase() === "true";
  // Only a setting in percent can drop the sign: elsewhere 20% might mean 0.2.
  const digits = key.endsWith("Percent") ? text.replace(/%$/, "") : text;
  return digits !== "" && Number.isFinite(Number(digits)) ? Number(digits) : text;
}

export function sweepOf(options: readonly string[] = []): Record<string, Setting[]> {
  const sweep = new Map<string, Setting[]>();
  for (const option of options) {
    const [, key, list = ""] = /^([^=]+)=(.*)$/s.exec(option) ?? [];
    const texts = list.split(",").map((text) => text.trim());
    if (texts.includes(""))
      throw new UsageError(`--sweep is "${option}"; write it like digivolution.chancePercent=5,10,20.`);
    if (sweep.has(key)) throw new UsageError(`--sweep names ${key} twice; list its values once.`);
    sweep.set(
      key,
      texts.map((text) => settingOf(key, text)),
    );
  }
  return Object.fromEntries(sweep);
}
