// Records fixtures/recorded-fight.json anew. Results may only change along with the rules version.
import { writeFileSync } from "node:fs";
import { createWorldSync } from "hitwire";
import { randomGame } from "./random-calls.mjs";
import { replayFight } from "./replay.mjs";

const [ROUNDS, ROUND_LENGTH] = [20, 100];

const { config, commands } = randomGame(2, { length: ROUNDS * ROUND_LENGTH, travels: 0.12 });
const rounds = Array.from({ length: ROUNDS }, () => commands.splice(0, ROUND_LENGTH));
const expected = replayFight(createWorldSync, { config, rounds });

const lines = (list) => `[\n${list.map((item) => JSON.stringify(item)).join(",\n")}\n]`;
writeFileSync(
  new URL("../fixtures/recorded-fight.json", import.meta.url),
  `{"config":${JSON.stringify(config)},\n"expected":${lines(expected)},\n"rounds":[${rounds.map(lines)}]}\n`,
);
