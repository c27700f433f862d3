// The game's own config, and a world that checks any config that is made from it.

import { encodeConfig, isRecord, refuse } from "../encode.js";
import type { Config, ResolvedConfig, World } from "../types.js";
import { idOfMechanic, MECHANICS } from "./layout.js";
import { type OwnTables, openTables } from "./tables/own.js";
import type { ResolveOptions } from "./types.js";
import { versionOf } from "./versions.js";

export interface Game {
  /** As the game gave it, less the `packParams` that are for mods. */
  readonly given: Config;
  readonly modParams: NonNullable<Config["packParams"]>;
  readonly resolved: ResolvedConfig;
  /** The versions of the game itself, its packs and its mechanics, by id. */
  readonly provided: ReadonlyMap<string, string | null>;
  readonly tables: OwnTables;
  /** It is never played. Whoever opens the game disposes of it. */
  readonly world: Pick<World, "check" | "dispose">;
}

/** The game's own packs are never budgeted. Its bundled mods are, as the player can turn them off. */
function sparing({ packs }: ResolvedConfig, budget: Config["budget"]): Config["budget"] {
  if (!budget || packs.length === 0) return budget;
  const { except, ...rest } = typeof budget === "object" ? budget : { except: [] };
  return { ...rest, except: [...new Set([...packs.map(({ id }) => id), ...(except ?? [])])] };
}

/** Throws if the game's own config is at fault, which no mod can be blamed for. */
export async function openGame({ createWorld, config = {}, tables: rows }: ResolveOptions): Promise<Game> {
  if (typeof createWorld !== "function")
    throw refuse("options.createWorld", createWorld, 'createWorld, from "hitwire"');
  if (!isRecord(config)) throw refuse("options.config", config, "an object");
  const tables = openTables(rows);
  const { packParams = {}, ...own }: Config = JSON.parse(encodeConfig(config));
  const asGiven: Config = { annotate: true, budget: true, ...own };
  const world = await createWorld(asGiven);
  const resolved = world.config;
  const given = { ...asGiven, budget: sparing(resolved, asGiven.budget) };
  const { id, version } = resolved.game ?? {};
  const provided = new Map([
    ...resolved.packs.map(({ id, version }) => [id, versionOf(version)] as const),
    ...MECHANICS.filter((mechanic) => resolved[mechanic]).map((mechanic) => [idOfMechanic(mechanic), null] as const),
    ...(id ? [[id, versionOf(version)] as const] : []),
  ]);
  const paramsFor = (isOwn: boolean) =>
    Object.fromEntries(Object.entries(packParams ?? {}).filter(([id]) => provided.has(id) === isOwn));
  const game = { given, modParams: paramsFor(false), resolved, provided, tables, world };
  if (Object.keys(paramsFor(true)).length === 0) return game;
  const tuned = { ...given, packParams: paramsFor(true) };
  try {
    world.configure(tuned);
  } catch (error) {
    world.dispose();
    throw error;
  }
  return { ...game, given: tuned };
}
