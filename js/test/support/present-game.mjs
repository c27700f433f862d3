// Runs in the page: a small game over a plain canvas, and ways to measure what its presenter draws and plays.
import { createWorld } from "../../../dist/esm/index.js";
import { openModLibrary, readMods, resolveMods } from "../../../dist/esm/mods.js";
import { present } from "../../../dist/esm/present.js";
import { createView } from "../../../dist/esm/view.js";
import { inkOf, isGreen, isRed } from "./ink.mjs";

const RATE = 16000;

function addCanvas(width = 640, height = 400, parent = document.body) {
  const canvas = parent.appendChild(document.createElement("canvas"));
  return Object.assign(canvas, { width, height });
}

/** A pack whose rules each answer to a custom signal: `{name: actions}`. Everyone holds it. */
function packOf(id, signals, effects = {}) {
  const rules = Object.entries(signals).map(([name, actions]) => ({ on: "signal", name, do: actions }));
  return { format: 2, id, effects: { listens: { attach: true, rules }, ...effects } };
}

/** The hero stands at (120, 250) and the ogre at (400, 250). Other options go to `present`. */
async function startGame({ config = {}, over = addCanvas(), ...options } = {}) {
  const world = await createWorld({ annotate: true, ...config });
  const view = createView({ viewer: "hero" });
  view.follow(world);
  const sprites = new Map();
  const presenter = present(view, { over, locate: (id) => sprites.get(id), ...options });
  const root = () => (over.localName === "canvas" ? over.nextSibling : (over.shadowRoot ?? over).lastChild);
  const game = {
    ...{ world, view, sprites, presenter, over, root },
    spawn(id, x, y, more) {
      sprites.set(id, { x, y });
      world.spawn({ id, role: "enemy", maxHealth: 1000, ...more });
    },
    step(dtMs = 16) {
      world.tick(dtMs);
      presenter.draw(dtMs);
    },
    signal: (name, entity = "ogre") => world.signal({ type: "custom", name, entity }),
    apply: (effect, entity = "ogre") => world.signal({ type: "apply", effect, entity }),
    hit: (amount = 1, target = "ogre") => world.damage({ source: "hero", target, amount }),
    ink: (counts) => inkOf(root().querySelector("canvas"), counts),
    nodes: (name) => [...root().querySelectorAll(`.hitwire-${name}`)],
    texts: (name) => game.nodes(name).map((node) => node.textContent),
  };
  game.spawn("hero", 120, 250, { role: "player", name: "Hero" });
  game.spawn("ogre", 400, 250, { name: "Ogre" });
  return game;
}

/** Resolves mods that are given as files: `{path: bytes, text or JSON}`. */
async function modsOf(files, config) {
  const isFile = (data) => typeof data === "string" || data instanceof Uint8Array;
  const entries = Object.entries(files).map(([path, data]) => [path, isFile(data) ? data : JSON.stringify(data)]);
  const mods = await resolveMods(await readMods(Object.fromEntries(entries)), { createWorld, config });
  if (mods.skipped.length > 0) throw new Error(mods.skipped[0].message);
  return mods;
}

async function pngOf(color, width = 16, height = width) {
  const canvas = new OffscreenCanvas(width, height);
  Object.assign(canvas.getContext("2d"), { fillStyle: color }).fillRect(0, 0, width, height);
  return new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer());
}

/** A sine wave, as a 16-bit mono file. */
function wavOf(hertz, seconds = 0.5, rate = RATE) {
  const size = Math.round(seconds * rate) * 2;
  const bytes = new Uint8Array(44 + size);
  bytes.set(new TextEncoder().encode("RIFF....WAVEfmt ....................data"));
  const words = new Uint32Array(bytes.buffer, 0, 11);
  words[1] = 36 + size;
  words.set([16, 0x10001, rate, rate * 2, 0x100002], 4);
  words[10] = size;
  const samples = new Int16Array(bytes.buffer, 44);
  for (let at = 0; at < samples.length; at++) samples[at] = 3000 * Math.sin((at / rate) * hertz * 2 * Math.PI);
  return bytes;
}

/** Files are decoded in the background. */
async function until(isDone) {
  for (const start = performance.now(); !isDone(); await new Promise((resolve) => setTimeout(resolve, 5)))
    if (performance.now() - start > 30_000) throw new Error(`It never came to pass that ${isDone}`);
}

/** An offline context that stops every 50 ms to call `each(ms)`, so that a test steps sound and picture together. */
function recorder(seconds = 1) {
  const context = new OfflineAudioContext(2, seconds * RATE, RATE);
  async function record(each = () => {}) {
    await each(0);
    const failures = [];
    for (let ms = 50; ms < seconds * 1000; ms += 50) {
      const step = context.suspend(ms / 1000).then(() => each(ms));
      step.catch((error) => failures.push(error)).then(() => context.resume());
    }
    const tape = await context.startRendering();
    if (failures.length > 0) throw failures[0];
    const part = (from, to, side) => tape.getChannelData(side).subarray(from * RATE, to * RATE);
    return {
      /** The root mean square from one second to another, of the left side or the right. */
      loudness(from = 0, to = seconds, side = 0) {
        const samples = part(from, to, side);
        return Math.sqrt(samples.reduce((sum, sample) => sum + sample * sample, 0) / samples.length);
      },
      /** The amplitude of one pitch. */
      pitch(hertz, from = 0, to = seconds) {
        const samples = part(from, to, 0);
        const along = (wave) => samples.reduce((sum, s, at) => sum + s * wave((at / RATE) * hertz * 2 * Math.PI), 0);
        return (2 * Math.hypot(along(Math.sin), along(Math.cos))) / samples.length;
      },
    };
  }
  return { context, record };
}

/** The file sources that have been started, and the warnings that have been given. */
const [played, warnings] = [[], []];
const { start } = AudioBufferSourceNode.prototype;
AudioBufferSourceNode.prototype.start = function (...values) {
  played.push(this);
  start.apply(this, values);
};
console.warn = (message) => warnings.push(message);

Object.assign(globalThis, { createWorld, createView, present, openModLibrary, addCanvas, startGame, packOf, modsOf });
Object.assign(globalThis, { inkOf, isGreen, isRed, pngOf, wavOf, until, recorder, played, warnings });
