// The game that mods are checked against: this playground, or the one whose game.json is open.
import { type Mod, type Resolved, readGame, resolveMods } from "hitwire/mods";
import { createWorld } from "./compose.ts";
import type { Notebook } from "./notebook.ts";
import { valueAt } from "./schema.ts";

export type Description = Parameters<typeof readGame>[0];

export const openGame = (notebook: Notebook) => notebook.get(["game"]) as Description | undefined;

export const nameOfGame = (description: Description): string =>
  String(valueAt(description, ["game", "id"]) ?? "the game");

/** That game's verdict on some mods. */
export async function resolveIn(description: Description, mods: readonly Mod[]): Promise<Resolved> {
  const { bundled, disabled, ...game } = await readGame(description);
  const isOther = (id: string) => !mods.some((mod) => mod.id === id);
  const all = [...bundled.filter(({ id }) => isOther(id)), ...mods];
  return resolveMods(all, { createWorld, ...game, disabled: disabled.filter(isOther) });
}
