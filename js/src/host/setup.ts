// Checks a host's options, and opens its world and its mods.
import { isRecord, refuse } from "../encode.js";
import { type ModLibrary, openModLibrary } from "../mods.js";
import type { Config, Game, World } from "../types.js";
import { requireCallback, requireKnownKeys } from "../values.js";
import { PARTS } from "./hud/types.js";
import { rewardsFor } from "./rewards.js";
import type { HostOptions } from "./types.js";
import { createOwnWorld } from "./wasm.js";

const HANDLERS = "onSummon onPush onTeleport onDamage onDeath onRemove onEvent onPause onNewRun locate".split(" ");
const OWN = ["game", "power", "viewer", "ui", ...HANDLERS];
const OF_LIBRARY = ["name", "createWorld", "config", "tables", "bundled", "index", "disabled", "settings"] as const;
export const OF_PRESENTER = ["over", "project", "assets", "locale", "show", "styles", "audio", "onMusic"] as const;

/** What does not depend on the type of the bodies. */
type Options = Omit<HostOptions<never>, "onSummon"> & { onSummon?: unknown };

export const pick = <From, Key extends keyof From>(from: From, keys: readonly Key[]): Pick<From, Key> =>
  Object.fromEntries(keys.map((key) => [key, from[key]])) as Pick<From, Key>;

export const hasPart = ({ ui }: Options, part: (typeof PARTS)[number]): boolean => ui !== false && ui?.[part] !== false;

export function checkOptions(options: Options): void {
  requireKnownKeys("options", options, [...OWN, ...OF_LIBRARY, ...OF_PRESENTER]);
  const { game = {}, config = {}, power = 10, bundled = [], ui } = options;
  for (const name of [...HANDLERS, "createWorld"]) requireCallback(name, Reflect.get(options, name));
  if (!isRecord(game)) throw refuse("game", game, 'an object, such as {id: "my-game", metre: 32}');
  if (!isRecord(config)) throw refuse("config", config, "an object");
  if (!(Number.isFinite(power) && power > 0)) throw refuse("power", power, "the damage of an ordinary hit, above 0");
  if (!Array.isArray(bundled)) throw refuse("bundled", bundled, "a list of mods, as from await readMods()");
  if (ui !== undefined && ui !== false) requireKnownKeys("ui", ui, [...PARTS, "keys", "words", "aim"]);
}

export function gameOf(options: Options): Game {
  const game = { ...options.config?.game, ...options.game };
  const does = { use: hasPart(options, "hotbar"), push: options.onPush, summon: options.onSummon };
  const answers = (["use", "push", "summon"] as const).filter((answer) => does[answer]);
  const { answers: given = [] } = game;
  // What is no list is left for the core to refuse.
  return Array.isArray(given) ? { ...game, answers: [...new Set([...given, ...answers])] } : game;
}

/** Mods write their damage in terms of `power`, so every game has it. */
function statsOf({ config = {}, power }: Options, world: World): Config["stats"] {
  const { packs, stats } = config;
  if (power !== undefined) return { ...stats, power };
  const isInPack = packs && world.check(config).config?.packs.some((pack) => pack.stats?.power !== undefined);
  return isInPack ? stats : { power: 10, ...stats };
}

export async function open(options: Options, game: Game): Promise<{ world: World; mods: ModLibrary }> {
  const { createWorld = createOwnWorld, config = {}, bundled = [] } = options;
  // Not with the game's config, whose `packParams` may be for mods.
  const world = await createWorld({ seed: config.seed, game });
  try {
    const hasRewards = hasPart(options, "offers") && !game.pools?.includes("upgrade");
    const mods = await openModLibrary({
      ...pick(options, OF_LIBRARY),
      name: options.name ?? game.id ?? location.pathname,
      createWorld,
      config: { ...config, game, stats: statsOf(options, world) },
      bundled: [...bundled, ...(hasRewards ? await rewardsFor(game) : [])],
    });
    return { world, mods };
  } catch (error) {
    world.dispose();
    throw error;
  }
}
