// Short ways to write packs, and a small world to try them in.
import { createWorldSync } from "hitwire";

export const packOf = (effects, more) => ({ format: 2, id: "p", effects, ...more });
export const rule = (on, actions, more) => ({ on, do: actions, ...more });
export const ability = (actions, use = {}) => ({ attach: true, use, rules: [rule("use", actions)] });
export const ofType = (output, type) => [...output.events, ...output.directives].filter((item) => item.type === type);
/** The data of each `packEvent`. */
export const told = (output) => ofType(output, "packEvent").map((event) => event.data);

/** The player `a` at the origin, and the enemies `b` and `c` at 3 and 6, each with 100 health. */
export function trio(t, effects, config = {}) {
  const world = createWorldSync({ seed: 1, packs: [packOf(effects)], ...config });
  t.after(() => world.dispose());
  ["a", "b", "c"].forEach((id, index) => {
    world.spawn({ id, role: index ? "enemy" : "player", maxHealth: 100, position: { x: 3 * index, y: 0 } });
  });
  return {
    world,
    apply: (entity, name, more) => world.signal({ type: "apply", entity, effect: `p:${name}`, ...more }),
    use: (name, more) => world.use({ entity: "a", effect: `p:${name}`, ...more }),
    held: (entity, name) => world.get(entity).effects.filter(({ effect }) => effect === `p:${name}`),
    health: (entity) => world.get(entity).health,
    turn(entity) {
      world.signal({ type: "turnStart", entity });
      return world.signal({ type: "turnEnd", entity });
    },
  };
}
