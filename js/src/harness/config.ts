import {
  type Config,
  createWorldSync,
  HitwireError,
  type Pack,
  type Refusal,
  type ResolvedConfig,
  type Seed,
  type Warning,
} from "../index.js";
import { brief, isRecord, mustBe, refusal } from "../values.js";
import type { Scenario } from "./scenario.js";

export interface Setup {
  /** What the scenario's own config is laid over, such as the result of `loadMods`. */
  mods?: Config | undefined;
  /** In place of the scenario's seed. */
  seed?: Seed | undefined;
}

interface Answer {
  readonly config: ResolvedConfig;
  readonly warnings: string[];
  /** The same, as data. */
  readonly details: Warning[];
}

/** What the core makes of a config. */
export function ask(config: Config | string): Answer {
  const world = createWorldSync(config);
  try {
    return { config: world.config, warnings: world.warnings, details: world.warningDetails };
  } finally {
    world.dispose();
  }
}

/** A file's text may hold a seed or not, and only one that it holds comes out the same twice. */
function fromText(text: string): { config: Config; details: Warning[] } {
  const { config, details } = ask(text);
  return { config: { ...config, seed: ask(text).config.seed === config.seed ? config.seed : undefined }, details };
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

function inConfig({ code, path, message }: Refusal): Refusal {
  return { code, path: path ? `config.${path}` : "config", message };
}

/** Runs `work` on the scenario's own config, so that an error has a path that starts at `config`. */
function onOwnConfig<Result>(work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof HitwireError)) throw error;
    throw new HitwireError({ ...inConfig(error), ...(error.others && { others: error.others.map(inConfig) }) });
  }
}

/** Declarations that let mods name these stats. They have no bounds, as a bound may name a stat of a mod. */
export function standIns(names: readonly string[]): Record<string, number> {
  const stats = Object.fromEntries(names.map((name) => [name, 0]));
  if (names.length > 0) ask({ stats });
  return stats;
}

/** Stand-ins for the stats that a scenario declares, which its mods may use. */
export function statsOf({ config = {} }: Pick<Scenario, "config">): Record<string, number> {
  return onOwnConfig(() => {
    const { stats } = typeof config === "string" ? ask(config).config : config;
    return standIns(isRecord(stats) ? Object.keys(stats) : []);
  });
}

/** The config that a scenario is played with. An error in the scenario's own has a path that starts at `config`. */
export function configOf({ mods: folder, config: given = {} }: Scenario, { mods, seed }: Setup): Answer {
  if (folder !== undefined && mods === undefined)
    throw refusal("mods", `is ${brief(folder)}; load that folder, and pass its config as the option "mods"`);
  if (mods !== undefined && !isRecord(mods)) throw mustBe("mods", mods, 'a config, as from await loadMods("mods")');
  // Asked apart, so that a fault in an option is not laid to the scenario.
  const declared = mods ? statsOf({ config: given }) : {};
  const stats =
    Object.keys(declared).length > 0 ? { ...declared, ...(mods?.stats as object | undefined) } : mods?.stats;
  const base = ask({ ...mods, stats, seed: seed ?? 0 } as Config);
  return onOwnConfig(() => {
    const own = typeof given === "string" ? fromText(given) : { config: given, details: [] };
    const config = mods ? layered(base.config, own.config) : own.config;
    const answer = ask({ ...config, seed: seed ?? (config.seed === undefined ? 0 : config.seed) });
    const details = [...base.details, ...own.details, ...answer.details];
    return { config: answer.config, warnings: details.map(({ message }) => message), details };
  });
}
