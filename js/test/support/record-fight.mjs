// Records fixtures/recorded-fight.json anew. Results may only change along with the rules version.
import { writeFileSync } from "node:fs";
import { createWorldSync } from "hitwire";
import { randomGame } from "./random-calls.mjs";
import { replayFight } from "./replay.mjs";

const [ROUNDS, ROUND_LENGTH] = [20, 100];

const { config, commands: all } = randomGame(2, { length: 1.1 * ROUNDS * ROUND_LENGTH, travels: 0.12 });
// Without these the digests cover only what the fight does, and so outlast a change to how it is hashed or shown.
const commands = all.filter(({ op }) => op !== "hash" && op !== "get");
const rounds = Array.from({ length: ROUNDS }, () => commands.splice(0, ROUND_LENGTH));
const expected = replayFight(createWorldSync, { config, rounds });

const lines = (list) => `[\n${list.map((item) => JSON.stringify(item)).join(",\n")}\n]`;
writeFileSync(
  new URL("../fixtures/recorded-fight.json", import.meta.url),
  `{"config":${JSON.stringify(config)},\n"expected":${lines(expected)},\n"rounds":[${rounds.map(lines)}]}\n`,
);
