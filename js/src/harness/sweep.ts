import type { Config, ResolvedConfig } from "../index.js";
import { isRecord, mustBe, refusal } from "../values.js";
import { ask } from "./config.js";

export type Setting = number | string | boolean;

/** One choice of the swept settings, and the config that has them. */
export interface Variant {
  readonly settings: Readonly<Record<string, Setting>>;
  readonly config: ResolvedConfig;
}

const MODS = ["blackFlash", "digivolution", "shapeChanger"] as const;
const MAX_VARIANTS = 1000;

/** A bare name stands for the one setting or pack param that has it; `PACK.PARAM` for that param. */
function pathOf(config: ResolvedConfig, key: string): string[] {
  const keys = key.split(".");
  if (keys[0] === "seed") throw refusal("sweep.seed", "cannot be swept, as each run has its own; sweep a setting");
  if (keys.length > 1 && [...MODS, "packParams", "packs"].includes(keys[0])) return keys;
  const known = [
    ...MODS.flatMap((mod) => Object.keys(config[mod] ?? {}).map((name) => [mod, name])),
    ...config.packs.flatMap(({ id, params }) => Object.keys(params ?? {}).map((name) => ["packParams", id, name])),
  ];
  const found = known.filter((path) => `.${path.join(".")}`.endsWith(`.${key}`));
  if (found.length === 1) return found[0];
  const fix = found.length
    ? `could mean ${found.map((path) => path.join(".")).join(" or ")}; write it in full`
    : "is no setting of this config; name one such as digivolution.chancePercent or packParams.PACK.PARAM";
  throw refusal(`sweep.${key}`, fix);
}

function withValue(holder: unknown, path: string[], value: Setting, depth = 0): unknown {
  if (depth === path.length) return value;
  const key = path[depth];
  if (!Array.isArray(holder)) {
    const entries = new Map(isRecord(holder) ? Object.entries(holder) : []);
    return Object.fromEntries(entries.set(key, withValue(entries.get(key), path, value, depth + 1)));
  }
  if (!/^\d+$/.test(key) || Number(key) >= holder.length) {
    const list = `${path.slice(0, depth).join(".")} is a list of ${holder.length}`;
    throw refusal(`sweep.${path.join(".")}`, `has "${key}", but ${list}; give a position in it, counted from 0`);
  }
  return holder.map((item, index) => (index === Number(key) ? withValue(item, path, value, depth + 1) : item));
}

function isSetting(value: unknown): value is Setting {
  return ["number", "string", "boolean"].includes(typeof value);
}

/** Every combination of the sweep's values, each checked by the core. */
export function variantsOf(config: ResolvedConfig, sweep: unknown): Variant[] {
  if (!isRecord(sweep)) throw mustBe("sweep", sweep, 'an object, such as {"digivolution.chancePercent": [5, 10]}');
  const keysByPath = new Map<string, string>();
  let all: { settings: Variant["settings"]; config: unknown }[] = [{ settings: {}, config }];
  for (const [key, values] of Object.entries(sweep)) {
    if (values === undefined) continue;
    if (!Array.isArray(values) || values.length === 0 || !values.every(isSetting))
      throw mustBe(`sweep.${key}`, values, "a list of the numbers, texts or booleans to try");
    if (all.length * values.length > MAX_VARIANTS)
      throw refusal("sweep", `has over ${MAX_VARIANTS} combinations; try fewer values`, "limit_exceeded");
    const path = pathOf(config, key);
    const rival = keysByPath.get(path.join("."));
    if (rival) throw refusal(`sweep.${key}`, `is the same setting as ${rival}; list its values once`);
    keysByPath.set(path.join("."), key);
    all = all.flatMap(({ settings, config }) =>
      values.map((value) => ({ settings: { ...settings, [key]: value }, config: withValue(config, path, value) })),
    );
  }
  return all.map(({ settings, config }) => ({ settings, config: ask(config as Config).config }));
}
