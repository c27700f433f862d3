// Seeded games in which abilities, shots, offers, turns and stats come between those of random-calls.mjs.
import { createWorldSync } from "hitwire";
import { busyPack } from "./busy-config.mjs";
import { randomGame, seededDice } from "./random-calls.mjs";
import { editedStormPack, GAME_STATS, stormPack } from "./storm-pack.mjs";

const ABILITIES = [
  "call",
  "call",
  "blast",
  "raise",
  "trick",
  "trick",
  "trick",
  "relic",
  "volley",
  "volley",
  "volley",
  "rite",
];
const STATES = ["shock", "shock", "rot", "stun", "ward", "relic", "relic", "wand", "echo", "phoenix"];

function newCall({ pick, between, some, someOf }, world) {
  const id = () => pick(world.ids());
  const effect = (names) => `storm:${pick(names)}`;
  const point = () => ({ x: between(-9, 9), y: between(-9, 9) });
  const signal = (type, more) => ({ op: "signal", type, entity: id(), ...more });
  const use = () => ({
    op: "use",
    entity: id(),
    effect: effect(ABILITIES),
    ...someOf({ target: id(), point: point(), data: { charge: between(0, 9) } }, 0.8),
  });
  const hit = () => ({ amount: between(1, 40), ...someOf({ source: id(), data: { pierce: 1 } }, 0.7) });
  const turn = () => ({ op: "signal", type: pick(["turnStart", "turnEnd"]), ...someOf({ entity: id() }, 0.5) });
  const apply = () =>
    signal("apply", {
      effect: effect(STATES),
      ...someOf({ source: id(), stacks: pick([1, 2, 3]), seconds: between(0, 3), turns: pick([0, 1, 2]) }, 0.4),
    });
  const bases = { power: between(0, 30), mana: between(-9, 99), maxMana: 40, speed: 1.5, evolvePercent: 0 };
  return pick([
    ...[use, use, use, use, use, use, turn, turn, apply, apply, apply],
    () => ({ op: "use", entity: id(), effect: "storm:volley", point: point() }),
    () => ({ op: "tick", dtMs: between(0, 300) }),
    () => ({ op: "setWalls", walls: some([0, 1, 2], 0.7).map(() => ({ from: point(), to: point() })) }),
    () => ({ op: "offer", entity: id(), pool: "upgrade" }),
    () => {
      const entity = world.ids().find((one) => world.get(one).offer) ?? id();
      return { op: "choose", entity, effect: pick(["storm:wand", "storm:echo", "storm:phoenix", null]) };
    },
    () => ({ op: "damage", target: id(), ...hit() }),
    () => ({ op: "damageAll", targets: some([...world.ids(), "nobody"], 0.5), ...hit() }),
    () => signal("apply", { effect: "storm:shock", source: id(), vars: { dps: between(0, 9) } }),
    () => signal("remove", { ...pick([{ tag: "debuff" }, { effect: effect(STATES) }]), ...someOf({ stacks: 1 }, 0.5) }),
    () => signal("custom", { name: "rally", other: id() }),
    () => ({ op: "heal", target: id(), health: between(0, 30), source: id(), tags: some(["drain"], 0.5) }),
    () => ({ op: "update", id: id(), baseStats: someOf({ ...bases, ...someOf({ unheardOf: 1 }, 0.2) }, 0.4) }),
  ])();
}

export function stormGame(seed, options) {
  const dice = seededDice(1000 + seed);
  const commands = [];
  const mixed = (config, pack) => ({ ...config, stats: GAME_STATS, packs: [...(config.packs ?? []), pack] });
  let config;
  const create = (plain) => {
    config = mixed(plain, stormPack);
    const world = createWorldSync(config);
    const run = (command) => {
      const text = JSON.stringify(command);
      commands.push(JSON.parse(text));
      for (const { type, spec } of JSON.parse(world.runJson(text)).result?.events ?? []) {
        if (type === "summonRequested" && dice.chance(0.7)) run({ op: "spawn", id: `imp${commands.length}`, ...spec });
      }
    };
    const runJson = (text) => {
      const command = JSON.parse(text);
      if (command.config) command.config = dice.chance(0.9) ? mixed(command.config, editedStormPack(dice)) : {};
      if (command.op === "spawn" && dice.chance(0.3)) command.stats = { power: 20, fury: 3, flashPercent: 90 };
      run(command);
      if (world.ids().length === 0 || dice.chance(0.2)) return;
      const added = newCall(dice, world);
      run(added);
      // Twice running meets cooldowns and instances that are there already.
      if (dice.chance(0.15)) run(added);
    };
    const get = (_, key) => (key === "runJson" ? runJson : world[key].bind(world));
    return new Proxy({}, { get });
  };
  randomGame(seed, { length: 110, packs: [busyPack], ...options, create });
  return { seed, config, commands };
}
