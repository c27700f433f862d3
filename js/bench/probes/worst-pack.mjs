// The horde under one of the worst packs, or under a zip of its copies. Prints the nanoseconds of the plain horde's
// frame, of the install, and of the mean and the longest frame. They are CPU time, so that other programs matter less.
import { createWorldSync } from "hitwire";
import { createView } from "hitwire/view";
import { horde } from "../workloads/horde.mjs";
import { MECHANICS, WORST_PACKS, zipOf } from "../workloads/worst-packs.mjs";

const [kind, form, seconds = "10"] = process.argv.slice(2);
const FRAMES = 60 * Number(seconds);
const STRUCK = Array.from({ length: 20 }, (_, index) => `struck${index}`);

/** @type {(work: () => unknown) => number} */
function timeOf(work) {
  const [start, cpu] = [performance.now(), process.cpuUsage()];
  work();
  const { user, system } = process.cpuUsage(cpu);
  // The compiler's and the collector's threads count as CPU time, but keep nobody waiting.
  return Math.min((user + system) * 1e3, (performance.now() - start) * 1e6);
}

/** @type {import("hitwire").World[]} */
const worlds = [];
/** @type {typeof createWorldSync} */
const create = (config) => worlds[worlds.push(createWorldSync(config)) - 1];
/** The horde has no sprites for the entities that are added here. @type {typeof createView} */
function lenientView() {
  const view = createView();
  const bind = view.bind.bind(view);
  view.bind = (/** @type {any} */ drawer) => bind({ ...drawer, add: (entity) => drawer.add(entity) ?? {} });
  return view;
}
const play = () =>
  /** @type {(frame: number) => unknown} */ (horde({ createWorldSync: create, createView: lenientView }));
const [plain, modded] = [play(), play()];
for (let frame = 0; frame < 600; frame++) plain(frame);

const world = worlds[1];
const packs = form === "zip" ? zipOf(WORST_PACKS[kind]) : WORST_PACKS[kind];
const hasShapes = /"(shape|evolve)":/.test(JSON.stringify(packs));
if (hasShapes) world.configure({ ...world.config, ...MECHANICS });
for (const [index, id] of STRUCK.entries()) {
  const body = hasShapes ? { shape: { form: "man" } } : { maxHealth: 1e12 };
  world.spawn({ id, ...body, position: { x: 5 * index, y: 0 }, tags: ["struck"] });
}
const own = world.config;
/** A zip past the limit on compiled packs is refused, so it loses copies until it fits. @type {(packs: any[]) => number} */
function timeInstall(packs) {
  // As text, which is how a mod library gives them.
  const texts = packs.map((pack) => JSON.stringify(pack));
  const config = { ...own, budget: { except: ["horde"] }, packs: [...(own.packs ?? []), ...texts] };
  try {
    return timeOf(() => world.configure(config));
  } catch (error) {
    if (form !== "zip" || /** @type {any} */ (error).code !== "limit_exceeded") throw error;
    return timeInstall(packs.slice(0, -WORST_PACKS[kind].length));
  }
}
const install = timeInstall(packs);

// The horde's hits are turned on the mod's holders. One pack is given them only while it can pay, but for once a
// second: it is then suspended with a refund, and resumed in place of the next pack of a zip.
const usage = () => world.usage().filter(({ pack }) => pack !== "horde");
const reserve = (usage()[0].balance ?? 0) / 4;
const damage = world.damage.bind(world);
let [isPaced, isResting, hits] = [false, false, 0];
world.damage = (hit) => {
  isResting ||= isPaced && (usage()[0].balance ?? 0) < reserve;
  return damage(isResting ? hit : { ...hit, target: STRUCK[hits++ % STRUCK.length] });
};

const isRelayed = form === "one" && JSON.stringify(packs).includes("struck");
const times = { plain: 0, all: 0, longest: 0 };
for (let frame = 0, refund = 0; frame < FRAMES; frame++) {
  [isPaced, isResting] = [form === "one" && frame < refund, false];
  const time = timeOf(() => modded(frame));
  times.all += time;
  times.longest = Math.max(times.longest, time);
  const stopped = isRelayed ? usage().filter((row) => row.suspended) : [];
  for (const { pack } of stopped) {
    world.signal({ type: "resume", pack });
    refund = frame + 60;
  }
}
// In a row, as the benchmark plays it.
times.plain = timeOf(() => Array.from({ length: 600 }, (_, frame) => plain(600 + frame))) / 600;
console.log(JSON.stringify([times.plain, install, times.all / FRAMES, times.longest]));
