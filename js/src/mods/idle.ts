// Finds the mods that load but can do nothing in a game, and says why in a player's words.
import type { Config, Verdict } from "../types.js";
import type { Game } from "./game.js";
import type { Patched } from "./tables/stage.js";
import { childOf } from "./tables/tree.js";
import type { ModContent } from "./tables/types.js";
import type { Mod } from "./types.js";

const NO_CREATURES = "This game has none of the creatures that it is for.";

/** By the sort of thing that the game lacks, or by that and its name. */
const REASONS = new Map([
  ["answer turns", "This game has no turns."],
  ["answer use", "This game has no way to use abilities."],
  ["answer push", "Nothing can be pushed in this game."],
  ["answer summon", "Nothing can be summoned in this game."],
  ["pool upgrade", "This game offers no upgrades."],
  ["pool elite", "This game has no elite foes."],
  ["pool", "This game never offers what it adds."],
  ["signal", "It waits for something that never happens in this game."],
  ["event", "It asks for something that this game does not do."],
  ["tag", NO_CREATURES],
  ["kind", NO_CREATURES],
  ["hitTag", "This game has none of the attacks that it is for."],
]);

/** The core would refuse the whole description for a longer one. */
const isName = (value: unknown): value is string => typeof value === "string" && value.length <= 256;

/** The game's description, with the effects that rows grant and the kinds that mods' rows add. */
export function withRows({ given: { game } }: Game, { tables }: Patched): Pick<Config, "game"> {
  if (!game) return {};
  const [effects, kinds] = [new Set(game.effects), new Set(game.kinds)];
  for (const { key, tree, added } of [...tables.values()].flatMap(({ rows }) => rows)) {
    for (const effect of [childOf(tree, "grants")].flat()) if (isName(effect)) effects.add(effect);
    // The core takes any "mod:name" for a kind.
    if (added && isName(key) && !key.includes(":")) kinds.add(key);
  }
  const listed = (key: string, names: Set<string>) => names.size > 0 && { [key]: [...names] };
  return { game: { ...game, ...listed("effects", effects), ...listed("kinds", kinds) } };
}

/** The reasons by id. A mod with rows or patches acts through those, and a library through the mods that use it. */
export function idleAmong(mods: readonly Mod[], content: readonly ModContent[], { idle }: Verdict): [string, string][] {
  const acting = new Set([
    ...content.filter(({ add, patch }) => patch.length > 0 || Object.keys(add).length > 0).map(({ id }) => id),
    ...mods.flatMap(({ requires, optional }) => Object.keys({ ...requires, ...optional })),
  ]);
  return mods
    .filter(({ id }) => Object.hasOwn(idle, id) && !acting.has(id))
    .map(({ id }) => {
      const { sort, name } = idle[id];
      return [id, REASONS.get(`${sort} ${name}`) ?? REASONS.get(sort) ?? "Nothing in this game hands out its effects."];
    });
}
