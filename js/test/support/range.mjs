// A small world in which to launch shots.
import { createWorldSync } from "hitwire";
import { ability, ofType, packOf, rule } from "./trio.mjs";

export const HURT = [rule("touch", [{ damage: 1, to: "other" }])];
export const shotOf = (shot, more) => ({ seconds: 1, shot, rules: HURT, ...more });

/** The player "hero" at the origin, whose ability launches "shot"; and an enemy at each place, with its index as its id. */
export function range(t, effects, places, launch = {}, config = {}) {
  const gun = { ...ability([{ launch: "shot", ...launch }]), attach: "self.has('player')" };
  const world = createWorldSync({ seed: 1, packs: [packOf({ gun, ...effects })], ...config });
  t.after(() => world.dispose());
  world.spawn({ id: "hero", role: "player", maxHealth: 100 });
  places.forEach(([x, y, more], id) => {
    world.spawn({ id, role: "enemy", maxHealth: 1000, position: { x, y }, ...more });
  });
  return {
    world,
    fire: (more) => world.use({ entity: "hero", effect: "p:gun", point: { x: 1, y: 0 }, ...more }),
    /** Who is hurt in this long, in order. */
    hurt: (ms = 1000) => ofType(world.tick(ms), "damaged").map(({ entity }) => entity),
  };
}
