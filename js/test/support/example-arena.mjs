// A small fight in which to try the example packs.
import assert from "node:assert/strict";
import { createWorldSync } from "hitwire";

const arenas = [];

/** Makes worlds with these packs, where the player `a` faces the enemy `b`. */
export const arenaOf = (packs) => (a, b, config) => {
  const world = createWorldSync({ seed: 1, packs, ...config });
  const log = [];
  world.subscribe(({ events, directives }) => log.push(...events, ...directives));
  const spawn = (id, spec) => world.spawn({ id, role: "enemy", maxHealth: 100, ...spec });
  spawn("a", { role: "player", ...a });
  spawn("b", b);
  const made = {
    world,
    spawn,
    attack: (amount, more) => world.damage({ source: "a", target: "b", amount, ...more }),
    counter: (amount) => world.damage({ source: "b", target: "a", amount }),
    give: (entity, effect, more) => world.signal({ type: "apply", entity, effect, ...more }),
    /** Returns why `a` could not, or null. */
    use: (effect, more) => world.use({ entity: "a", effect, ...more }).refused,
    health: (...ids) => ids.map((id) => world.get(id).health),
    effects: (id) => world.get(id).effects.map(({ effect }) => effect),
    seen: (type, field) => log.filter((item) => item.type === type).map((item) => (field ? item[field] : item)),
  };
  arenas.push(made);
  return made;
};

/** Asserts that no pack had a problem, and frees the worlds. */
export function closeArenas() {
  for (const { world, seen } of arenas.splice(0)) {
    assert.deepEqual(seen("packProblem"), []);
    world.dispose();
  }
}

export const holding = (...effects) => ({ effects });
export const tagged = (...tags) => ({ tags });
export const at = (x) => ({ position: { x, y: 0 } });
export const assertNear = (actual, expected) =>
  assert.ok(Math.abs(actual - expected) <= 1e-12 * Math.abs(expected), `${actual} is not ${expected}`);
