// A signal to all of 10 entities: in a world that once had 50,000, and in a new one.
import { createWorldSync } from "hitwire";
import { race } from "../measure.mjs";

const LEFT = 10;

const loops = [50_000, LEFT].map((spawned) => {
  const world = createWorldSync({ seed: 1 });
  for (let id = 0; id < spawned; id++) world.spawn({ id, maxHealth: 1 });
  for (let id = 0; id < spawned; id++) if (id % (spawned / LEFT) !== 0) world.despawn(id);
  return (/** @type {number} */ count) => {
    for (let done = 0; done < count; done++) world.signal({ type: "custom", name: "all" });
  };
});
console.log(JSON.stringify(race(loops)));
