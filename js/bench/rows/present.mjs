// The presenter under a pack that floods it, against one that only keeps it at its caps. It runs in a page.
import { median } from "../measure.mjs";
import { costRow, duration } from "../table.mjs";

const FRAME_MS = 1000 / 60;
const ROUNDS = 21;
const FRAMES = 30;
const ENTITIES = 30;

/** @param {number} count */
const range = (count) => Array.from({ length: count }, (_, index) => index);

/**
 * Each entity answers the signal "go" with `each` bursts and as many sounds. No two sounds have one key.
 * @param {number} each
 * @param {number} count The particles of a burst.
 */
function packOf(each, count) {
  /** @param {number} id */
  const actions = (id) =>
    range(each).flatMap((index) => [
      { emit: { type: "particles", effect: "nova", count } },
      { emit: { type: "sound", sound: `boom ${id} ${index}` } },
    ]);
  const effects = range(ENTITIES).map((id) => [`e${id}`, { rules: [{ on: "signal", name: "go", do: actions(id) }] }]);
  return { format: 2, id: "flood", effects: Object.fromEntries(effects) };
}

/**
 * A game, as a function that plays some frames and gives the means of one.
 * @param {string} build The URL of a built checkout.
 * @param {object} pack
 * @param {(frame: number) => number[]} signalled Who is signalled in a frame.
 */
async function gameOf(build, pack, signalled) {
  const entries = ["index", "view", "present"].map((entry) => import(`${build}${entry}.js`));
  const [{ createWorld }, { createView }, { present }] = await Promise.all(entries);
  const [world, view] = [await createWorld({ annotate: true, packs: [pack] }), createView()];
  const over = document.body.appendChild(Object.assign(document.createElement("canvas"), { width: 1280, height: 720 }));
  const sprites = range(ENTITIES).map((id) => ({ x: 140 + (id % 6) * 200, y: 120 + Math.floor(id / 6) * 120 }));
  const presenter = present(view, { over, locate: (/** @type {number} */ id) => sprites[id] });
  const overlay = /** @type {CanvasRenderingContext2D} */ (
    over.nextElementSibling?.querySelector("canvas")?.getContext("2d")
  );
  for (const id of range(ENTITIES)) {
    view.apply(world.spawn({ id, role: "enemy", maxHealth: 1, effects: [`flood:e${id}`] }));
  }
  let frame = 0;
  return (/** @type {number} */ frames) => {
    let [takeMs, drawMs, particles, sounds] = [0, 0, 0, 0];
    for (const _ of range(frames)) {
      const outputs = signalled(frame++).map((entity) => world.signal({ type: "custom", name: "go", entity }));
      outputs.push(world.tick(FRAME_MS));
      const start = performance.now();
      for (const output of outputs) view.apply(output);
      const taken = performance.now();
      presenter.draw(FRAME_MS);
      // A canvas only records, until someone needs its pixels.
      overlay.getImageData(0, 0, 1, 1);
      drawMs += performance.now() - taken;
      takeMs += taken - start;
      for (const { type, count = 0 } of outputs.flatMap(({ directives }) => directives)) {
        particles += count;
        sounds += Number(type === "sound");
      }
    }
    const [take, draw] = [takeMs, drawMs].map((ms) => (ms * 1e6) / frames);
    return { take, draw, particles: particles / frames, sounds: sounds / frames };
  };
}

/** The bytes of the JS heap, once the page has had a turn to finish its sounds. */
async function heapBytes() {
  await new Promise((resolve) => setTimeout(resolve, 100));
  /** @type {() => void} */ (globalThis.gc)();
  return Reflect.get(performance, "memory").usedJSHeapSize;
}

/**
 * @param {string} build
 * @returns {Promise<import("../table.mjs").Row[]>}
 */
export async function flood(build) {
  const flooded = await gameOf(build, packOf(10, 1000), () => range(ENTITIES));
  // A burst lasts a second, so ten of 90 in a second fill the cap of 900.
  const capped = await gameOf(build, packOf(1, 90), (frame) => (frame % 6 ? [] : [(frame / 6) % ENTITIES]));
  const rounds = [];
  for (const _ of range(5 + ROUNDS)) {
    rounds.push({ flooded: flooded(FRAMES), capped: capped(FRAMES), heap: await heapBytes() });
  }
  const timed = rounds.slice(-ROUNDS);
  if (timed.some(({ flooded }) => flooded.particles !== 300_000 || flooded.sounds !== 300)) {
    throw new Error("The pack did not ask for 300,000 particles and 300 sounds a frame.");
  }
  const [first, last] = [timed[0].heap, timed[ROUNDS - 1].heap];
  const atCaps = median(timed.map(({ capped }) => capped.draw));
  const draw = median(timed.map(({ flooded }) => flooded.draw));
  return [
    costRow("`draw` under 300,000 particles and 300 sounds a frame", draw, ["at the caps", atCaps], 2),
    { work: "Taking in those 600 directives", ours: duration(median(timed.map(({ flooded }) => flooded.take))) },
    {
      work: `The heap after ${(ROUNDS - 1) * FRAMES} more such frames`,
      ours: `${(last / 1e6).toFixed(2)} MB`,
      theirs: `before: ${(first / 1e6).toFixed(2)} MB`,
      ratio: `${(last / first).toFixed(2)}× the size`,
      target: "≤ 1.1×",
      met: last / first <= 1.1,
    },
  ];
}
