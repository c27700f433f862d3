import { PerspectiveCamera, Timer, Vector3, WebGLRenderer } from "three";
import { createArena } from "./arena.ts";
import { project } from "./camera.ts";
import { createGame } from "./game.ts";
import { hostOf } from "./host.ts";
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

const { host, ripple } = await hostOf(createConfig(query.has("lucky")), { scene, camera, canvas });
const game = createGame(host, scene, (text) => outcome.textContent === text || outcome.replaceChildren(text));

const held = new Set<string>();
/** Kept until the next step, so that a tap between two frames counts. */
const tapped = new Set<string>();
/** Where a finger or the mouse is held, in the canvas's CSS pixels. */
let pressed: { x: number; y: number } | undefined;

/** The way on the ground from the hero to the pointer, as the camera looks north. */
function wayToPointer(): Vector3 | undefined {
  const hero = host.bodyOf(HERO);
  const seen = pressed && hero && project(hero.position, camera, canvas);
  return pressed && seen ? new Vector3(pressed.x - seen.x, 0, pressed.y - seen.y).divideScalar(100) : undefined;
}

function command(code: string): void {
  if (code === "KeyP") host.paused = !host.paused;
  if (code === "KeyR") game.restart();
}

function step(dtMs: number): void {
  if (host.paused) return;
  game.update(dtMs, { keys: new Set([...held, ...tapped]), pointer: wayToPointer() });
  ripple.advance(dtMs);
  tapped.clear();
  const hero = host.bodyOf(HERO);
  if (!hero) return;
  const { x, z } = hero.position;
  camera.position.set(x, 9, z + 9);
  camera.lookAt(x, 0, z - 2.5);
}

function draw(dtMs: number): void {
  renderer.render(scene, camera);
  // After the render, which brings the camera's matrices up to date.
  host.draw(dtMs);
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
  if (!host.paused) tapped.add(code);
  command(code);
});
for (const button of document.querySelectorAll("button")) {
  button.addEventListener("click", () => {
    // Or Space would press it again.
    button.blur();
    command(button.value);
  });
}
for (const type of ["pointerdown", "pointermove", "pointerup", "pointerleave"] as const) {
  canvas.addEventListener(type, ({ buttons, offsetX, offsetY }) => {
    pressed = buttons && type !== "pointerleave" ? { x: offsetX, y: offsetY } : undefined;
  });
}
addEventListener("keyup", ({ code }) => held.delete(code));
addEventListener("blur", () => held.clear());
addEventListener("resize", resize);
// A hidden tab gets no frames, so the fight stands still, and its music must not play on.
document.addEventListener("visibilitychange", () => {
  host.presenter.muted = document.hidden;
});

resize();
game.restart();
if (query.has("manual")) {
  Object.assign(window, { example: { host, scene, camera, step, draw } });
} else {
  const timer = new Timer();
  renderer.setAnimationLoop(() => {
    const dtMs = Math.min(timer.update().getDelta() * 1000, LONGEST_FRAME_MS);
    step(dtMs);
    draw(dtMs);
  });
}
