// What size, saving and JSON cost, each against the same world doing less.
import { createWorldSync } from "hitwire";
import { contenders, hitOf } from "./against-js.mjs";
import { duration, race, ratioRow, requireSame, sink } from "./measure.mjs";

/** @typedef {import("./measure.mjs").Row} Row */

/**
 * A player who walks out of range of mimics that rest on a grid around it.
 * @param {number} mimics
 * @returns {(count: number) => void}
 */
function stroll(mimics) {
  const world = createWorldSync({ seed: 1 });
  const side = Math.ceil(Math.sqrt(mimics));
  for (let id = 0; id < mimics; id++) {
    const position = { x: ((id % side) - (side >> 1)) * 10, y: (Math.floor(id / side) - (side >> 1)) * 10 };
    world.spawn({ id, role: "enemy", maxHealth: 10, position, disguise: { prop: "Cactus", radius: 3 } });
  }
  world.spawn({ id: "player", role: "player", maxHealth: 10, position: { x: 5, y: 5 } });
  let frame = 0;
  return (count) => {
    for (const end = frame + count; frame < end; frame++) {
      // To and fro along a lane between two rows, at 6 units a second.
      world.move("player", Math.abs((frame % 4000) - 2000) / 10 - 100, 5);
      if (world.tick(1000 / 60).events.length > 0) throw new Error("A mimic woke");
    }
  };
}

/** @returns {Row} */
export function restingMimics() {
  return ratioRow(
    "a move and a tick among 100,000 resting mimics, against 1,000",
    race([stroll(100_000), stroll(1000)]),
    2,
  );
}

/** @returns {Row} */
export function saveAndRestore() {
  /** @type {import("hitwire").Pack["effects"]} */
  const effects = {
    poison: { seconds: 60, every: 1, stack: { max: 5 }, rules: [{ on: "interval", do: [{ damage: "2.5 * stacks" }] }] },
    shield: {
      vars: { left: 50 },
      show: [{ type: "aura", effect: "shield", colors: [0, 255] }],
      stats: { speed: { mul: 0.9 } },
    },
  };
  const world = createWorldSync({
    seed: 1,
    blackFlash: {},
    digivolution: {},
    packs: [{ format: 1, id: "bench", effects }],
  });
  for (let id = 0; id < 200; id++) {
    const position = { x: Math.sqrt(id + 0.5), y: id / 7 };
    world.spawn({
      id: `enemy-${id}`,
      role: "enemy",
      maxHealth: 500,
      position,
      effects: ["bench:poison", "bench:shield"],
    });
    world.tick(17);
  }
  const states = world.ids().map((id) => world.get(id));
  world.restore(world.snapshot());
  requireSame(
    world.ids().map((id) => world.get(id)),
    JSON.parse(JSON.stringify(states)),
  );
  const times = race([
    (count) => {
      for (let turn = 0; turn < count; turn++) sink[0] = world.restore(world.snapshot());
    },
    (count) => {
      for (let turn = 0; turn < count; turn++) sink[0] = JSON.parse(JSON.stringify(states));
    },
  ]);
  return ratioRow("snapshot and restore of 200 entities, against JSON of their states", times, 2);
}

/** @returns {Row} */
export function jsonHit() {
  const [world] = contenders({ enemies: 992, flashPercent: 0.05 });
  const commands = Array.from({ length: 1024 }, (_, turn) => JSON.stringify({ op: "damage", ...hitOf(turn, 992) }));
  const [ours] = race([
    (count) => {
      for (let turn = 0; turn < count; turn++) sink[turn & 63] = world.runJson(commands[turn & 1023]);
    },
  ]);
  return { work: "one damage through runJson", ours: duration(ours) };
}
