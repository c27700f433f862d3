import { type Config, createWorldSync, HitwireError, type Pack, type ResolvedConfig, type Seed } from "../index.js";
import type { Scenario } from "./scenario.js";
import { brief, isRecord, refusal } from "./values.js";

const MODS = ["blackFlash", "digivolution", "shapeChanger"] as const;

export interface Setup {
  /** What the scenario's own config is laid over, such as the result of `loadMods`. */
  mods?: Config | undefined;
  /** In place of the scenario's seed. */
  seed?: Seed | undefined;
}

function ask(config: Config | string): { config: ResolvedConfig; warnings: string[] } {
  const world = createWorldSync(config);
  try {
    return { config: world.config, warnings: world.warnings };
  } finally {
    world.dispose();
  }
}

/** A file's text may hold a seed or not, and only one that it holds comes out the same twice. */
function fromText(text: string): Config {
  const { config } = ask(text);
  return { ...config, seed: ask(text).config.seed === config.seed ? config.seed : undefined };
}

function merged(under: unknown, over: unknown): unknown {
  if (!isRecord(under) || !isRecord(over)) return over === undefined ? under : over;
  const entries = new Map(Object.entries(under));
  for (const [key, value] of Object.entries(over)) entries.set(key, merged(entries.get(key), value));
  return Object.fromEntries(entries);
}

function layered(mods: ResolvedConfig, own: Config): Config {
  const config = merged({ ...mods, seed: undefined }, own) as Config;
  if (!Array.isArray(own.packs)) return config;
  const ids = new Set(own.packs.map((pack) => (pack as Pack | null)?.id));
  // The scenario's come first, so that an error's path counts as its file does.
  return { ...config, packs: [...own.packs, ...mods.packs.filter(({ id }) => !ids.has(id))] };
}

/** The config that a scenario is played with. An error in the scenario's own has a path that starts at `config`. */
export function configOf(scenario: Scenario, { mods, seed }: Setup): ReturnType<typeof ask> {
  if (scenario.mods !== undefined && mods === undefined)
    throw refusal("mods", `is ${brief(scenario.mods)}; load that folder, and pass its config as the option "mods"`);
  const base = mods === undefined ? undefined : ask(mods);
  try {
    const own = typeof scenario.config === "string" ? fromText(scenario.config) : (scenario.config ?? {});
    const config = base ? layered(base.config, own) : own;
    const answer = ask({ ...config, seed: seed ?? (config.seed === undefined ? 0 : config.seed) });
    const ofText = typeof scenario.config === "string" ? ask(scenario.config).warnings : [];
    return { config: answer.config, warnings: [...(base?.warnings ?? []), ...ofText, ...answer.warnings] };
  } catch (error) {
    if (!(error instanceof HitwireError)) throw error;
    const path = error.path ? `config.${error.path}` : "config";
    throw new HitwireError({ code: error.code, path, message: error.message }, { cause: error });
  }
}

/** A bare name stands for the one setting or pack param that has it; `PACK.PARAM` for that param. */
function pathOf(config: ResolvedConfig, key: string): string[] {
  const keys = key.split(".");
  if (keys[0] === "seed") throw refusal("sweep.seed", "cannot be swept, as each run has its own; sweep a setting");
  const known = [
    ...MODS.flatMap((mod) => Object.keys(config[mod] ?? {}).map((name) => [mod, name])),
    ...config.packs.flatMap(({ id, params }) => Object.keys(params ?? {}).map((name) => ["packParams", id, name])),
  ];
  if (keys.length > 1 && [...MODS, "packParams", "packs"].includes(keys[0])) return keys;
  const found = known.filter((path) => `.${path.join(".")}`.endsWith(`.${key}`));
  if (found.length === 1) return found[0];
  const mend = found.length
    ? `could mean ${found.map((path) => path.join(".")).join(" or ")}; write it in full`
    : "is no setting of this config; name one such as digivolution.chancePercent or packParams.PACK.PARAM";
  throw refusal(`sweep.${key}`, mend);
}

function withValue(holder: unknown, [key, ...rest]: string[], value: unknown): unknown {
  if (key === undefined) return value;
  if (Array.isArray(holder) && /^\d+$/.test(key) && Number(key) < holder.length)
    return holder.map((item, index) => (index === Number(key) ? withValue(item, rest, value) : item));
  const entries = new Map(isRecord(holder) ? Object.entries(holder) : []);
  return Object.fromEntries(entries.set(key, withValue(entries.get(key), rest, value)));
}

export function withSettings(config: ResolvedConfig, settings: Readonly<Record<string, unknown>>): ResolvedConfig {
  let changed: unknown = config;
  for (const [key, value] of Object.entries(settings)) changed = withValue(changed, pathOf(config, key), value);
  return ask(changed as Config).config;
}
