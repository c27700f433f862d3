// Costs that must stay within a multiple of an ordinary case, in this build alone.
import { createWorldSync } from "hitwire";
import { probe } from "../probe.mjs";
import { costRow } from "../table.mjs";
import { LOUD_PACKS, WORST_PACKS, zipOf } from "../workloads/worst-packs.mjs";

/** @typedef {import("../table.mjs").Row} Row */

/** @returns {Row[]} */
export function worstPacks() {
  return Object.keys(WORST_PACKS).flatMap((kind) =>
    ["one", "zip"].flatMap((form) => {
      const [plain, install, mean, longest] = probe("worst-pack", kind, form);
      /** @type {(work: string, time: number, most: number) => Row} */
      const row = (work, time, most) =>
        costRow(`${kind}, in ${form === "one" ? "one pack" : "a zip"}: ${work}`, time, ["the horde", plain], most);
      return [row("a mean frame", mean, 15), row("the longest", longest, 300), row("the install", install, 300)];
    }),
  );
}

/**
 * The most JSON in any second of a world with one entity, which is hit in each frame.
 * @param {import("hitwire").Pack[]} packs
 * @returns {number}
 */
function bytesInASecond(packs) {
  const world = createWorldSync({ budget: true, annotate: true, packs });
  const seconds = [0, 0, 0];
  let frame = 0;
  const stop = world.subscribe((output) => {
    seconds[Math.floor(frame / 60)] += Buffer.byteLength(JSON.stringify(output));
  });
  world.spawn({ id: "hero", maxHealth: 1e12 });
  for (; frame < 60 * seconds.length; frame++) {
    world.damage({ target: "hero", amount: 1 });
    world.tick(1000 / 60);
  }
  stop();
  world.dispose();
  return Math.max(...seconds);
}

/** @returns {Row[]} */
export function loudPacks() {
  return Object.entries(LOUD_PACKS).map(([kind, packsOf]) => {
    // A pack that does too much is suspended, and then sends nothing.
    const counts = Array.from({ length: 100 }, (_, index) => index + 1);
    const most = Math.max(...[...counts.map(packsOf), zipOf(packsOf(1))].map(bytesInASecond));
    const work = `a second of JSON for one entity: ${kind}`;
    return { work, ours: `${(most / 1e6).toFixed(2)} MB`, target: "≤ 1 MB", met: most <= 1e6 };
  });
}

/** @returns {Row[]} */
export function emptied() {
  const [time, fresh] = probe("emptied");
  return [costRow("a signal to the 10 entities left of 50,000", time, ["in a new world", fresh], 2)];
}
