// Mods' rows and patches, which must cost in step with their number.
import { createWorld } from "hitwire";
import { readMods, resolveMods } from "hitwire/mods";
import { median } from "../measure.mjs";
import { costRow } from "../table.mjs";

const ROWS = 50;
const WARM_UP_ROUNDS = 10;
const ROUNDS = 41;

/**
 * Mods that each add rows to a game of 50 foes, put one in a wave and patch a foe.
 * @param {number} count
 * @returns {Promise<() => Promise<import("hitwire/mods").Resolved>>}
 */
async function resolverOf(count) {
  const numbers = Array.from({ length: ROWS }, (_, index) => index);
  const foes = numbers.map((n) => ({ id: `f${n}`, name: "Foe", hp: 10 + n, color: "#888", drops: [{ gold: 1 + n }] }));
  const tables = { foes: { rows: foes }, waves: { rows: [{ from: 0, pool: ["f0", "f1"] }] } };
  const rows = numbers.map((n) => [`r${n}`, { like: `f${n}`, name: `Foe ${n}`, hp: 99, drops: [{ gold: 5 }] }]);
  const files = Array.from({ length: count }, (_, index) => {
    const patch = [
      { table: "waves", where: { from: { max: 90 } }, append: { pool: "@r0" } },
      { table: "foes", row: `f${index % ROWS}`, mul: { hp: 1.1 } },
    ];
    return [
      [`m${index}/pack.json`, JSON.stringify({ format: 2, id: `m${index}` })],
      [`m${index}/content.json`, JSON.stringify({ add: { foes: Object.fromEntries(rows) }, patch })],
    ];
  });
  const mods = await readMods(Object.fromEntries(files.flat()));
  const resolve = () => resolveMods(mods, { createWorld, tables });
  (await resolve()).applyTables();
  if (foes.length !== ROWS * (count + 1)) throw new Error("Every mod's rows should be in the table.");
  return resolve;
}

/** @returns {Promise<import("../table.mjs").Row[]>} */
export async function modTables() {
  const resolvers = [await resolverOf(100), await resolverOf(10)];
  const [checks, applies] = [0, 1].map(() => resolvers.map(() => /** @type {number[]} */ ([])));
  for (let round = -WARM_UP_ROUNDS; round < ROUNDS; round++) {
    for (const [index, resolve] of resolvers.entries()) {
      const start = performance.now();
      const resolved = await resolve();
      const checked = performance.now();
      resolved.applyTables();
      if (round < 0) continue;
      applies[index].push((performance.now() - checked) * 1e6);
      checks[index].push((checked - start) * 1e6);
    }
  }
  return [
    costRow("applyTables with 100 mods of 50 rows", median(applies[0]), ["with 10", median(applies[1])], 15),
    costRow("resolving and checking those mods", median(checks[0]), ["10 of them", median(checks[1])], 15),
  ];
}
