// Records what one build answers in a random game, and holds another build to it.
import assert from "node:assert/strict";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { isDeepStrictEqual } from "node:util";
import { GAME_KINDS } from "./game-kinds.mjs";
import { randomGame, seededDice } from "./random-calls.mjs";
import { call } from "./replay.mjs";

const SNAPSHOT_EVERY = 125;
const CHECKUP = ["snapshot", "hash", "configHash", "timeMs"].map((op) => ({ op }));

/** The `createWorldSync` of a checkout that is built. */
export async function loadBuild(checkout) {
  return (await import(pathToFileURL(resolve(checkout, "dist/esm/index.js")))).createWorldSync;
}

/** Questions are rare, as each makes a world catch up on work that it had put off, which could hide a fault. */
function withQuestions({ seed, commands }) {
  const { chance } = seededDice(~seed);
  return commands.flatMap((command, index) => {
    const id = command.target ?? command.entity ?? command.id;
    const isCheckup = (commands.length - 1 - index) % SNAPSHOT_EVERY === 0;
    return [
      ...(command.op === "damage" && chance(0.08) ? [{ ...command, op: "explain" }] : []),
      command,
      ...(id !== undefined && chance(0.05) ? [{ op: "get", id }] : []),
      ...(chance(0.004) ? [{ op: "sync" }] : []),
      ...(chance(0.04) ? [{ op: "hash" }] : []),
      ...(command.op === "configure" ? [{ op: "configHash" }, { op: "warnings" }] : []),
      ...(isCheckup ? CHECKUP : []),
    ];
  });
}

/** A game's config, and its steps: each a command and the text that `runJson` answered. */
export function recordGame(create, kind, seed) {
  const game = randomGame(seed, { ...GAME_KINDS[kind], create });
  const world = create(game.config);
  const steps = withQuestions(game).map((command) => ({ command, reply: world.runJson(JSON.stringify(command)) }));
  world.dispose();
  return { name: `${kind}-${seed}`, config: game.config, steps };
}

/** One value a line, with a snapshot opened up, so that a diff shows both values and the order of keys. */
function spreadOut(reply) {
  const open = (key, value) => (key === "result" && value?.[0] === "{" ? JSON.parse(value) : value);
  return JSON.stringify(JSON.parse(reply, open), null, 2);
}

/** The lines around the first that differs. */
function diff(actual, expected) {
  const texts = [expected, actual].map(spreadOut);
  // Texts that read the same differ in how they write a number or a string.
  const [recorded, now] =
    texts[0] === texts[1] ? [expected, actual].map((text) => text.split(",")) : texts.map((text) => text.split("\n"));
  const first = recorded.findIndex((line, index) => line !== now[index]);
  const marked = (mark, lines, from, to) => lines.slice(Math.max(0, from), to).map((line) => `${mark} ${line}`);
  return [
    "- recorded, + now",
    ...marked(" ", recorded, first - 12, first),
    ...marked("-", recorded, first, first + 8),
    ...marked("+", now, first, first + 8),
  ].join("\n");
}

function assertSameText(actual, expected) {
  if (actual !== expected) throw new Error(diff(actual, expected));
}

/** Runs `check` on each step in one world, and names the step at which it fails. */
function eachStep({ name, steps }, world, check) {
  for (const [index, step] of steps.entries()) {
    try {
      check(step, index);
    } catch (cause) {
      const command = JSON.stringify(step.command).slice(0, 400);
      throw new Error(`Game ${name}, call ${index}, ${command}\n${cause.message}`, { cause });
    }
  }
  world.dispose();
}

function sameByJson(game, create) {
  const world = create(game.config);
  eachStep(game, world, ({ command, reply }) => {
    assertSameText(world.runJson(JSON.stringify(command)), reply);
  });
}

function sameByMethods(game, create) {
  const world = create(game.config);
  eachStep(game, world, ({ command, reply }) => {
    const actual = call(world, command);
    assertSameText(JSON.stringify(actual), JSON.stringify(JSON.parse(reply)));
    // Text hides -0, NaN and keys that hold `undefined`.
    const asText = JSON.parse(JSON.stringify(actual));
    if (!isDeepStrictEqual(actual, asText)) assert.deepEqual(actual, asText);
  });
}

/** A world that opens each recorded snapshot gives the recorded hashes, and the recorded replies from there on. */
function sameFromSnapshots(game, create) {
  const world = create({});
  let isRestored = false;
  eachStep(game, world, ({ command, reply }) => {
    if (command.op === "snapshot") {
      // What the world holds by now must not stand in for what the snapshot holds.
      world.clear();
      world.configure({});
      world.restore(JSON.parse(reply).result);
      isRestored = true;
    }
    if (isRestored) assertSameText(world.runJson(JSON.stringify(command)), reply);
  });
}

/** Each takes a game and a `createWorldSync`, and throws at the first reply that differs. */
export const CHECKS = {
  "through runJson": sameByJson,
  "through the methods": sameByMethods,
  "from each snapshot": sameFromSnapshots,
};
