// The game's own config, and the core's word on any config that is made from it.
import validVersion from "semver/functions/valid.js";
import { encodeConfig, isRecord, refuse } from "../encode.js";
import { HitwireError, type Warning } from "../error.js";
import type { CatalogEntry, Config, ResolvedConfig } from "../types.js";
import { idOfMechanic } from "./describe.js";
import { MECHANICS } from "./layout.js";
import type { ResolveOptions } from "./types.js";

/** What the core makes of a config that it accepts. */
export interface Accepted {
  readonly config: ResolvedConfig;
  readonly warnings: readonly Warning[];
  readonly catalog: readonly CatalogEntry[];
}

export type Judge = (config: Config) => Promise<Accepted | HitwireError>;

export interface Game {
  /** As the game gave it, less its `packParams`, which may be for mods. */
  readonly given: Config;
  readonly packParams: NonNullable<Config["packParams"]>;
  readonly resolved: ResolvedConfig;
  /** The versions of its packs and mechanics, by id. */
  readonly provided: ReadonlyMap<string, string | null>;
  readonly judge: Judge;
}

function judgeBy(createWorld: ResolveOptions["createWorld"]): Judge {
  return async (config) => {
    try {
      const world = await createWorld(config);
      const accepted = { config: world.config, warnings: world.warningDetails, catalog: world.catalog };
      world.dispose();
      return accepted;
    } catch (error) {
      if (error instanceof HitwireError && error.code !== "wasm_unavailable") return error;
      throw error;
    }
  };
}

/** The core breaks a cycle of stats by leaving out the later pack's modifier. A mod may not do that to the game's. */
function guarding(judge: Judge, alone: Accepted): Judge {
  const files = alone.config.packs.map((_, index) => `packs[${index}]`);
  const isLoss = ({ origin, path }: Warning) =>
    files.includes(origin.file ?? "") &&
    origin.reason.endsWith("this modifier is left out.") &&
    !alone.warnings.some((warning) => warning.path === path);
  return async (config) => {
    const verdict = await judge(config);
    const loss = verdict instanceof HitwireError ? undefined : verdict.warnings.find(isLoss);
    if (!loss) return verdict;
    const message = `With the game's ${loss.origin.key}, its modifiers make a stat depend on itself; break the cycle.`;
    return new HitwireError({ code: "invalid_config", path: null, message });
  };
}

/** Throws if the game's own config is at fault, which no mod can be blamed for. */
export async function openGame({ createWorld, config = {} }: ResolveOptions): Promise<Game> {
  if (typeof createWorld !== "function")
    throw refuse("options.createWorld", createWorld, 'createWorld, from "hitwire"');
  if (!isRecord(config)) throw refuse("options.config", config, "an object");
  const { packParams = {}, ...own }: Config = JSON.parse(encodeConfig(config));
  const given = { annotate: true, budget: true, ...own };
  const verdict = await judgeBy(createWorld)(given);
  if (verdict instanceof HitwireError) throw verdict;
  const judge = guarding(judgeBy(createWorld), verdict);
  const resolved = verdict.config;
  const provided = new Map([
    ...resolved.packs.map(({ id, version }) => [id, validVersion(version)] as const),
    ...MECHANICS.filter((mechanic) => resolved[mechanic]).map((mechanic) => [idOfMechanic(mechanic), null] as const),
  ]);
  const ownParams = Object.entries(packParams).filter(([id]) => provided.has(id));
  if (ownParams.length === 0) return { given, packParams, resolved, provided, judge };
  const withParams = { ...given, packParams: Object.fromEntries(ownParams) };
  const refusal = await judge(withParams);
  if (refusal instanceof HitwireError) throw refusal;
  return { given: withParams, packParams, resolved, provided, judge };
}
