// The headline rows, and the checks that the hordes are one game.
import { requireAgreement } from "../checks.mjs";
import { loadLoop, loadStep } from "../contenders.mjs";
import { race } from "../measure.mjs";
import { speedRow } from "../table.mjs";
import { compare } from "./compare.mjs";

/** @typedef {import("../contenders.mjs").Step} Step */
/** @typedef {import("../workloads/horde-design.mjs").Scene} Scene */

/** Long enough for every effect to be refreshed, to run out and to end by a death. */
const CHECKED_FRAMES = 300;

/**
 * A horde whose frames return what each call did, spawns before the first frame included.
 * @param {import("../contenders.mjs").Name} name
 * @param {string} build
 * @param {number} [chance]
 * @returns {Promise<Step>}
 */
async function outputsOf(name, build, chance) {
  /** @type {unknown[]} */
  const results = [];
  /** @type {ProxyHandler<any>} */
  const recorder = {
    get(world, key) {
      if (typeof world[key] !== "function") return world[key];
      return (/** @type {unknown[]} */ ...args) => {
        const result = world[key](...args);
        if (result?.events) results.push(result);
        return result;
      };
    },
  };
  const step = await loadStep(name, build, {
    chance,
    wrap: (library) => ({
      ...library,
      createWorldSync: (config) => new Proxy(library.createWorldSync(config), recorder),
    }),
  });
  return (frame) => {
    step(frame);
    return results.splice(0);
  };
}

/**
 * A horde whose every tenth frame returns what is on screen.
 * @type {(step: Step) => Step}
 */
const screensOf = (step) => (frame) => {
  /** @type {Scene} */
  const { enemies, hero, kills } = step(frame);
  if (frame % 10 !== 0) return null;
  const sprites = enemies.map(({ id, x, y, bar, isAflame, damageNumber }) => [id, x, y, bar, isAflame, damageNumber]);
  return [kills, hero.bar, hero.damageNumber, sprites];
};

/**
 * Deaths follow from the damage, so a change to any of the horde's numbers can change its load.
 * @param {Step} step
 * @returns {void}
 */
function requireTurnover(step) {
  for (let frame = 0; frame < 3599; frame++) step(frame);
  const perSecond = step(3599).kills / 60;
  if (Math.abs(perSecond - 200) > 5) throw new Error(`${perSecond} enemies die in a second, not about 200`);
}

/**
 * @param {import("../contenders.mjs").Builds} builds
 * @returns {Promise<import("../table.mjs").Row[]>}
 */
export async function horde(builds) {
  const { ours, other } = builds;
  for (const chance of [0, 1]) {
    requireAgreement(
      [await outputsOf("horde", ours, chance), await outputsOf("horde-outputs", ours, chance)],
      CHECKED_FRAMES,
    );
    const games = [await loadStep("horde", ours, { chance }), await loadStep("horde-lean", ours, { chance })];
    requireAgreement(games.map(screensOf), CHECKED_FRAMES);
  }
  if (other) requireAgreement([await outputsOf("horde", ours), await outputsOf("horde", other)], CHECKED_FRAMES);
  requireTurnover(await loadStep("horde-lean", ours));
  return compare("horde", builds, {
    work: "a frame of the horde",
    speedUp: 1,
    turns: 10,
    peers: [
      { name: "horde-lean", label: "lean JS" },
      { name: "horde-outputs", label: "JS with the same Outputs", most: 1.2 },
    ],
  });
}

/**
 * @param {import("../contenders.mjs").Builds} builds
 * @returns {Promise<import("../table.mjs").Row[]>}
 */
export async function hordeWithStats({ ours, other }) {
  const games = [await loadStep("horde-stats", ours), await loadStep("horde", ours)];
  if (other) games.push(await loadStep("horde-stats", other));
  requireAgreement(games.map(screensOf), CHECKED_FRAMES);

  const loops = [await loadLoop("horde-stats", ours), await loadLoop("horde", ours)];
  if (other) loops.push(await loadLoop("horde-stats", other));
  const [time, without, onOther] = race(loops);

  const work = "a frame of the horde with stats and damageAll";
  const rows = [speedRow(work, time, ["without them", without], 1)];
  if (other) rows.push(speedRow(work, time, ["the other build", onOther]));
  return rows;
}
