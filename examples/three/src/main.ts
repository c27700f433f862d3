import { createWorld } from "hitwire";
import { AudioListener, PerspectiveCamera, Timer, WebGLRenderer } from "three";
import { createArena } from "./arena.ts";
import { createEffects } from "./effects.ts";
import { createGame } from "./game.ts";
import { connect } from "./glue.ts";
import { createConfig, HERO } from "./level.ts";
import { createOverlay } from "./overlay.ts";
import { createSounds } from "./sounds.ts";
import { Timeline } from "./timeline.ts";

/** A slow frame, or a return from another tab, slows the game rather than skipping ahead. */
const LONGEST_FRAME_MS = 100;

const query = new URLSearchParams(location.search);
const renderer = new WebGLRenderer({ canvas: document.querySelector("canvas") ?? undefined, antialias: true });
renderer.shadowMap.enabled = true;
const scene = createArena();
const camera = new PerspectiveCamera(45);
// The ears are at the hero and face as the camera does, so left on screen is left in the speakers.
const listener = new AudioListener();
scene.add(listener);

const timeline = new Timeline();
const stage = {
  scene,
  effects: createEffects(scene, timeline),
  overlay: createOverlay(camera, timeline),
  sounds: createSounds(scene, listener),
};
const world = await createWorld(createConfig(query.has("lucky")));
const connection = connect(world, HERO, stage);
const game = createGame(world, connection, stage);

const held = new Set<string>();
/** Kept until the next step, so that a tap between two frames counts. */
const tapped = new Set<string>();
let isPaused = false;

function step(dtMs: number): void {
  if (isPaused) return;
  timeline.advance(dtMs);
  game.update(dtMs, new Set([...held, ...tapped]));
  tapped.clear();
}

function draw(): void {
  const hero = connection.actors.get(HERO);
  if (hero) {
    const { x, z } = hero.position;
    listener.position.set(x, 1, z);
    camera.position.set(x, 9, z + 9);
    camera.lookAt(x, 0, z - 2.5);
  }
  renderer.render(scene, camera);
}

function resize(): void {
  renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
  renderer.setSize(innerWidth, innerHeight);
  camera.aspect = innerWidth / innerHeight;
  // A tall window would otherwise show only a strip of the arena.
  camera.zoom = Math.min(1, camera.aspect);
  camera.updateProjectionMatrix();
}

/** Sound has a clock of its own, which must stop whenever the world's does. */
function syncAudio(): void {
  if (isPaused || document.hidden) listener.context.suspend();
  else listener.context.resume();
}

addEventListener("keydown", ({ code, repeat, ctrlKey, metaKey }) => {
  if (repeat || ctrlKey || metaKey) return;
  held.add(code);
  if (!isPaused) tapped.add(code);
  if (code === "KeyP") isPaused = !isPaused;
  if (code === "KeyR") {
    isPaused = false;
    timeline.clear();
    game.restart();
  }
  syncAudio();
});
addEventListener("keyup", ({ code }) => held.delete(code));
addEventListener("blur", () => held.clear());
addEventListener("resize", resize);
document.addEventListener("visibilitychange", syncAudio);

resize();
game.restart();
if (query.has("manual")) {
  Object.assign(window, { example: { ...connection, world, scene, listener, step, draw } });
} else {
  const timer = new Timer();
  renderer.setAnimationLoop(() => {
    step(Math.min(timer.update().getDelta() * 1000, LONGEST_FRAME_MS));
    draw();
  });
}
