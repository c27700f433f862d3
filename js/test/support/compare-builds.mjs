// Holds this checkout's build to another's in fresh random games, the wording of refusals included.
import { randomInt } from "node:crypto";
import { createWorldSync } from "hitwire";
import { CHECKS, loadBuild, recordGame } from "./compared-games.mjs";
import { GAME_KINDS } from "./game-kinds.mjs";

const [checkout, ...numbers] = process.argv.slice(2);
const [count = 20, firstSeed = randomInt(2 ** 30)] = numbers.map(Number);
if (!checkout || !Number.isInteger(count) || count < 1 || !Number.isInteger(firstSeed) || firstSeed < 0) {
  console.error("Usage: node js/test/support/compare-builds.mjs <other built checkout> [games] [first seed]");
  process.exit(2);
}

const other = await loadBuild(checkout);
const kinds = Object.keys(GAME_KINDS);
let calls = 0;
for (let seed = firstSeed; seed < firstSeed + count; seed++) {
  const game = recordGame(other, kinds[seed % kinds.length], seed);
  for (const [way, check] of Object.entries(CHECKS)) {
    try {
      check(game, createWorldSync);
    } catch (error) {
      console.error(`The builds differ ${way}. To repeat it, give: ${checkout} 1 ${seed}\n${error.message}`);
      process.exit(1);
    }
  }
  calls += game.steps.length;
}
console.log(`The builds agree on ${calls} calls in ${count} games, from seed ${firstSeed}.`);
