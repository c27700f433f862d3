// Short ways to write packs, and to read what they do.
import { createWorldSync } from "hitwire";

export const FRAME_MS = 1000 / 60;
export const EVERYONE = { near: 1e9 };

export const times = (length, make) => Array.from({ length }, (_, index) => make(index));
export const named = (count, make) => Object.fromEntries(times(count, (index) => [`e${index}`, make(index)]));
export const pack = (effects, id = "hostile") => ({ format: 2, id, effects });
export const on = (trigger, actions) => ({ attach: true, rules: [{ on: trigger, do: actions }] });
export const eachFrame = (actions) => ({ ...on("interval", actions), every: 0 });

export const eventsOf = (output, type) => output.events.filter((event) => event.type === type);
export const problems = (output) => eventsOf(output, "packProblem");
export const blamed = (output) => problems(output).map((problem) => problem.effect);
export const suspensions = (output) => eventsOf(output, "packSuspended").map(({ pack, reason }) => `${pack} ${reason}`);
export const size = (output) => output.events.length + output.directives.length;

/** A cheap way to spend about 1,000 fuel: the operations count though `time < 0` cuts them short. */
export const COSTLY = { if: `time < 0 && ${times(499, () => "1").join("+")} > 0`, heal: 1 };

/** A world that lasts as long as the test, with entities numbered from 0 that no hit kills. */
export function crowd(t, packs, count, config = {}) {
  const world = createWorldSync({ seed: 1, packs, ...config });
  t.after(() => world.dispose());
  for (let id = 0; id < count; id++) world.spawn({ id, maxHealth: 1e12 });
  return world;
}
