// A small world, and ways to read what it answers.
import assert from "node:assert/strict";
import { createWorldSync, HitwireError } from "hitwire";

export const ALWAYS_FLASH = { blackFlash: { chancePercent: 100 } };
export const ALWAYS_EVOLVE = { digivolution: { chancePercent: 100, forms: [{ name: "burst", health: 1.05 }] } };

/** A world with a player `hero` and an enemy `slime`, of 100 health each. */
export function duel(config = {}) {
  const world = createWorldSync({ seed: 1, ...config });
  world.spawn({ id: "hero", role: "player", maxHealth: 100 });
  world.spawn({ id: "slime", role: "enemy", maxHealth: 100 });
  return world;
}

/** Takes an enemy of 100 health below the line at which it may evolve. */
export const wound = (world, target = "slime") => world.damage({ target, amount: 90 });

export const ofType = ({ events, directives }, type) => [...events, ...directives].filter((item) => item.type === type);

/** Asserts that a call is refused with this code and path, and that the world is as it was. Returns the error. */
export function assertRefused(world, call, code, path, message = /./) {
  const before = world.snapshot();
  let refusal;
  assert.throws(call, (error) => {
    refusal = error;
    return error instanceof HitwireError;
  });
  assert.deepEqual({ code: refusal.code, path: refusal.path }, { code, path }, refusal.message);
  assert.match(refusal.message, message);
  assert.equal(world.snapshot(), before);
  return refusal;
}
