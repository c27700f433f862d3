// The `game.json` that a game gives its modders.
import { join } from "node:path";
import { createWorld, HitwireError } from "../index.js";
import { parseJson } from "../json.js";
import { label } from "../mods/problems.js";
import { type DescribedGame, type GameDescription, readGame, resolveMods } from "../mods.js";
import { readTextFile } from "../node/files.js";
import { located } from "../node/mod-files.js";

const MAX_MIB = 256;

/** Throws an error that names the file, if the game that it describes could not start. */
export async function gameAt(file: string | undefined): Promise<DescribedGame | undefined> {
  if (file === undefined) return undefined;
  const { text } = await readTextFile(file, MAX_MIB);
  try {
    const game = await readGame(parseJson(text) as GameDescription);
    await resolveMods([], { createWorld, config: game.config, tables: game.tables });
    return { ...game, bundled: game.bundled.map((mod) => located(mod, join(file, mod.folder, mod.file))) };
  } catch (error) {
    if (!(error instanceof HitwireError)) throw error;
    const { code, path, line, column } = error;
    throw new HitwireError({ code, path, message: `${label({ file, line, column })}: ${error.message}` });
  }
}
