// Finds the mods that load but can do nothing in a game, and says why in a player's words.
import type { Config, Verdict } from "../types.js";
import type { Game } from "./game.js";
import type { Patched } from "./tables/stage.js";
import { isBranch } from "./tables/tree.js";
import type { Mod, ModContent } from "./types.js";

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

/** The game's description, with the effects that rows grant and the kinds that mods' rows add. */
export function withRows({ given: { game } }: Game, { tables }: Patched): Pick<Config, "game"> {
  if (!game) return {};
  const [effects, kinds] = [new Set(game.effects), new Set(game.kinds)];
  const add = (names: Set<string>, name: unknown) => typeof name === "string" && isName(name) && names.add(name);
  function visit(tree: unknown): void {
    if (!Array.isArray(tree) && !isBranch(tree)) return;
    for (const [key, part] of Object.entries(tree)) {
      if (key !== "grants") visit(part);
      else for (const effect of [part].flat()) add(effects, effect);
    }
  }
  for (const { key, tree, added } of [...tables.values()].flatMap(({ rows }) => rows)) {
    visit(tree);
    // The core takes any "mod:name" for a kind.
    if (added && !String(key).includes(":")) add(kinds, key);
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
