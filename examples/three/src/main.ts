import { createWorld } from "hitwire";
import { PerspectiveCamera, Timer, WebGLRenderer } from "three";
import { createArena } from "./arena.ts";
import { createGame } from "./game.ts";
import { connect } from "./glue.ts";
import { createConfig, HERO } from "./level.ts";

/** A slow frame, or a return from another tab, slows the game rather than skipping ahead. */
const LONGEST_FRAME_MS = 100;

const query = new URLSearchParams(location.search);
const canvas = document.querySelector("canvas") as HTMLCanvasElement;
const outcome = document.querySelector("#outcome") as HTMLElement;
const renderer = new WebGLRenderer({ canvas, antialias: true });
renderer.shadowMap.enabled = true;
const scene = createArena();
const camera = new PerspectiveCamera(45);

const world = await createWorld(createConfig(query.has("lucky")));
const connection = connect(world, HERO, { scene, camera, canvas });
const { actors, presenter } = connection;
const game = createGame(world, connection, (text) => outcome.replaceChildren(text));

const held = new Set<string>();
/** Kept until the next step, so that a tap between two frames counts. */
const tapped = new Set<string>();

function step(dtMs: number): void {
  if (presenter.paused) return;
  game.update(dtMs, new Set([...held, ...tapped]));
  tapped.clear();
  const hero = actors.get(HERO);
  if (!hero) return;
  const { x, z } = hero.position;
  camera.position.set(x, 9, z + 9);
  camera.lookAt(x, 0, z - 2.5);
}

function draw(dtMs: number): void {
  renderer.render(scene, camera);
  // After the render, which brings the camera's matrices up to date.
  presenter.draw(dtMs);
}

function resize(): void {
  renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
  renderer.setSize(innerWidth, innerHeight);
  camera.aspect = innerWidth / innerHeight;
  // A tall window would otherwise show only a strip of the arena.
  camera.zoom = Math.min(1, camera.aspect);
  camera.updateProjectionMatrix();
}

addEventListener("keydown", ({ code, repeat, ctrlKey, metaKey }) => {
  if (repeat || ctrlKey || metaKey) return;
  held.add(code);
  if (!presenter.paused) tapped.add(code);
  if (code === "KeyP") presenter.paused = !presenter.paused;
  if (code === "KeyR") {
    presenter.paused = false;
    game.restart();
  }
});
addEventListener("keyup", ({ code }) => held.delete(code));
addEventListener("blur", () => held.clear());
addEventListener("resize", resize);
// A hidden tab gets no frames, so the fight stands still, and its music must not play on.
document.addEventListener("visibilitychange", () => {
  presenter.muted = document.hidden;
});

resize();
game.restart();
if (query.has("manual")) {
  Object.assign(window, { example: { ...connection, world, scene, camera, step, draw } });
} else {
  const timer = new Timer();
  renderer.setAnimationLoop(() => {
    const dtMs = Math.min(timer.update().getDelta() * 1000, LONGEST_FRAME_MS);
    step(dtMs);
    draw(dtMs);
  });
}
