// Records fixtures/recorded-games from a built checkout. Results may only change along with the rules version.
import { GAME_KINDS } from "./game-kinds.mjs";
import { loadBuild, recordGame, saveGame } from "./recorded-games.mjs";

const [checkout] = process.argv.slice(2);
if (!checkout) {
  console.error("Usage: node js/test/support/record-games.mjs <built checkout>");
  process.exit(2);
}

const create = await loadBuild(checkout);
for (const [index, kind] of Object.keys(GAME_KINDS).entries()) saveGame(recordGame(create, kind, index + 1));
