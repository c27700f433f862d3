// Particles, rings, bolts and Black Flashes. Each is a pure function of its age, so none needs stepping.
import { oval } from "./art/pen.ts";
import { type Bolt, drawBolt } from "./bolts.ts";
import type { Frame } from "./camera.ts";
import { byName, clamp, easeOut, noise, type Spot, seedOf, TAU } from "./maths.ts";
import { boltPath, starPath } from "./shapes.ts";
import { type Playhead, progressOf, type Timed, type Timeline } from "./timeline.ts";

const MOST_IN_BURST = 90;
const MOST_PARTICLES = 900;

interface Spray {
  readonly shape: "drop" | "puff" | "streak" | "glint";
  readonly durationMs: number;
  /** How far it flies, how far it climbs, and how big it is, in world units. */
  readonly reach: number;
  readonly climb: number;
  readonly size: number;
  readonly hasRing?: boolean;
}

const GLINTS: Spray = { shape: "glint", durationMs: 800, reach: 1.8, climb: 0.6, size: 0.24 };
const SPARKS: Spray = { shape: "streak", durationMs: 380, reach: 1.7, climb: 0, size: 0.07 };
const SPRAYS: readonly (readonly [RegExp, Spray])[] = [
  [/blood|bleed|gore/i, { shape: "drop", durationMs: 1900, reach: 3.8, climb: 1.6, size: 0.14 }],
  [/smoke|dust|cloud|poison/i, { shape: "puff", durationMs: 850, reach: 1.1, climb: 0.8, size: 0.42 }],
  [/shockwave|quake|slam/i, { shape: "puff", durationMs: 650, reach: 4, climb: 0, size: 0.3, hasRing: true }],
  [/burst|explo|nova|blast/i, { shape: "glint", durationMs: 1000, reach: 4, climb: 0.4, size: 0.4, hasRing: true }],
  [/ember|fire|flame|burn/i, { shape: "glint", durationMs: 1100, reach: 2, climb: 2.2, size: 0.22 }],
  [/spark|lightning|shock|hit/i, SPARKS],
  [/heal|drain|soul/i, { ...GLINTS, reach: 0.7, climb: 1.6 }],
];

interface Burst extends Timed, Spot {
  readonly spray: Spray;
  readonly color: string;
  readonly count: number;
  readonly seed: number;
}

interface Ring extends Timed, Spot {
  readonly radius: number;
  readonly color: string;
}

interface Flash extends Timed, Spot {
  readonly streak: number;
}

export class Effects {
  readonly #bursts: Timeline<Burst>;
  readonly #rings: Timeline<Ring>;
  readonly #bolts: Timeline<Bolt>;
  readonly #flashes: Timeline<Flash>;
  readonly #shakes: Timeline<Timed & { pixels: number }>;

  constructor(playhead: Playhead) {
    this.#bursts = playhead.timeline(120);
    this.#rings = playhead.timeline(24);
    this.#bolts = playhead.timeline(48);
    this.#flashes = playhead.timeline(16);
    this.#shakes = playhead.timeline(16);
  }

  burst(startMs: number, { x, y }: Spot, effect: string, color: string, count: number): void {
    const spray = byName(SPRAYS, effect) ?? (seedOf(effect) % 2 ? GLINTS : { ...SPARKS, durationMs: 600 });
    const seed = seedOf(color) + Math.round(startMs + x * 97);
    this.#bursts.add({
      startMs,
      durationMs: spray.durationMs,
      x,
      y,
      spray,
      color,
      count: Math.min(count, MOST_IN_BURST),
      seed,
    });
    if (spray.hasRing) this.ring(startMs, { x, y }, spray.reach, color);
  }

  ring(startMs: number, { x, y }: Spot, radius: number, color: string): void {
    this.#rings.add({ startMs, durationMs: 500, x, y, radius: clamp(radius, 0.2, 30), color });
  }

  bolt(bolt: Bolt): void {
    this.#bolts.add(bolt);
  }

  blackFlash(startMs: number, { x, y }: Spot, streak: number): void {
    this.#flashes.add({ startMs, durationMs: 560, x, y, streak: Math.min(streak, 5) });
    this.shake(startMs, 7 + Math.min(streak, 5) * 1.5);
  }

  shake(startMs: number, pixels: number): void {
    this.#shakes.add({ startMs, durationMs: 340, pixels });
  }

  isFlashing(nowMs: number): boolean {
    return this.#flashes.at(nowMs).length > 0;
  }

  /** How far the picture is thrown, in CSS pixels. */
  shakeAt(nowMs: number): Spot {
    const pixels = Math.max(
      0,
      ...this.#shakes.at(nowMs).map((shake) => shake.pixels * (1 - progressOf(shake, nowMs)) ** 2),
    );
    return { x: Math.round(Math.sin(nowMs * 0.11) * pixels), y: Math.round(Math.cos(nowMs * 0.083) * pixels) };
  }

  drawBelow(frame: Frame): void {
    const { context, nowMs, calm } = frame;
    for (const ring of this.#rings.at(nowMs)) {
      const progress = progressOf(ring, nowMs);
      const radius = ring.radius * (calm ? 1 : easeOut(progress));
      context.globalAlpha = 1 - progress;
      context.strokeStyle = ring.color;
      context.lineWidth = 0.05 + 0.3 * (1 - progress);
      context.stroke(oval(ring.x, ring.y, radius, radius));
    }
    this.#drawBursts(frame, true);
  }

  drawAbove(frame: Frame): void {
    // One swing may flash on many foes, and bolts from each would hide the fight.
    const flash = this.#flashes.at(frame.nowMs).at(-1);
    if (flash && !frame.calm) drawVeil(frame, flash);
    this.#drawBursts(frame, false);
    for (const bolt of this.#bolts.at(frame.nowMs)) drawBolt(frame, bolt);
    if (flash) drawBlackFlash(frame, flash);
  }

  /** The newest come first to the budget. Blood that has landed lies under the figures. */
  #drawBursts(frame: Frame, isBelow: boolean): void {
    let budget = MOST_PARTICLES;
    for (const burst of this.#bursts.at(frame.nowMs).reverse()) {
      budget -= burst.count;
      if (budget < 0) break;
      const hasLanded = burst.spray.shape === "drop" && progressOf(burst, frame.nowMs) > LANDING;
      if (hasLanded === isBelow) drawBurst(frame, burst);
    }
    frame.context.globalAlpha = 1;
  }
}

/** The share of its life for which a drop is in the air. */
const LANDING = 0.3;

function drawBurst({ context, nowMs, calm }: Frame, burst: Burst): void {
  const { spray, seed } = burst;
  const age = progressOf(burst, nowMs);
  const progress = calm ? 0.4 : age;
  const flight = spray.shape === "drop" ? Math.min(1, progress / LANDING) : progress;
  context.globalAlpha = spray.shape === "puff" ? 0.8 * (1 - age) : Math.min(1, 3 * (1 - age));
  context.fillStyle = context.strokeStyle = burst.color;
  const path = new Path2D();
  for (let index = 0; index < burst.count; index++) {
    const angle = noise(seed, index * 3) * TAU;
    const distance = spray.reach * (0.2 + 0.8 * noise(seed, index * 3 + 1)) * easeOut(flight * 0.9 + 0.08);
    const roll = 0.4 + noise(seed, index * 3 + 2);
    const [cos, sin] = [Math.cos(angle), Math.sin(angle) * 0.75];
    const rise =
      spray.shape === "drop"
        ? spray.climb * roll * Math.sin(flight * Math.PI) - flight * 0.6
        : spray.climb * roll * flight;
    const [x, y, size] = [burst.x + cos * distance, burst.y + sin * distance - rise, spray.size * roll];
    if (spray.shape === "glint") path.addPath(starPath(x, y, size * (1 - progress * 0.7)));
    else if (spray.shape === "streak") {
      path.moveTo(x, y);
      path.lineTo(x + cos * 0.5 * (1 - progress), y + sin * 0.5 * (1 - progress));
    } else {
      const radius = spray.shape === "puff" ? size * (0.6 + progress * 0.7) : size;
      path.moveTo(x + radius, y);
      path.ellipse(x, y, radius, flight === 1 ? radius * 0.55 : radius, 0, 0, TAU);
    }
  }
  context.lineWidth = spray.size;
  if (spray.shape === "streak") context.stroke(path);
  else context.fill(path);
}

/** The world dims around a Black Flash. It fades smoothly, as a strobe could do harm. */
function drawVeil({ context, camera, nowMs }: Frame, flash: Flash): void {
  const veil = context.createRadialGradient(flash.x, flash.y, 0.5, flash.x, flash.y, 11);
  veil.addColorStop(0, "#2a003000");
  veil.addColorStop(0.3, "#2c04446c");
  veil.addColorStop(1, "#0d0428a0");
  context.globalAlpha = (1 - progressOf(flash, nowMs)) ** 2;
  context.fillStyle = veil;
  const { x, y } = camera.toWorld({ x: 0, y: 0 });
  context.fillRect(x, y, camera.width / camera.zoom, camera.height / camera.zoom);
  context.globalAlpha = 1;
}

function drawBlackFlash({ context, camera, nowMs, calm }: Frame, flash: Flash): void {
  const progress = progressOf(flash, nowMs);
  const seed = Math.round(flash.startMs + flash.x * 31);
  const crackle = calm ? 0 : Math.floor(progress * 7);
  const reach =
    (4 + flash.streak * 0.7) * Math.max(1, 22 / camera.zoom) * (calm ? 0.5 : 0.55 + 0.45 * easeOut(progress * 4));
  const count = 7 + flash.streak;
  const bolts = new Path2D();
  for (let index = 0; index < count; index++) {
    const angle = ((index + noise(seed, index) * 0.8) / count) * TAU;
    const length = reach * (0.5 + 0.6 * noise(seed, index + 50));
    bolts.addPath(boltPath(flash, angle, length, seed + index * 13 + crackle * 101, 0.11 + 0.17 * (1 - progress)));
  }
  context.save();
  context.globalAlpha = Math.min(1, 3 * (1 - progress));
  for (const [color, width] of [
    ["#ff12304a", 0.42],
    ["#ff1f3d", 0.15],
  ] as const) {
    context.strokeStyle = color;
    context.lineWidth = width;
    context.stroke(bolts);
  }
  context.fillStyle = "#060008";
  context.fill(bolts);
  for (const [color, size] of [
    ["#ff1f3d", 1.7],
    ["#fff", 1.1],
  ] as const) {
    context.fillStyle = color;
    context.fill(starPath(flash.x, flash.y, size * (1 - progress)));
  }
  context.restore();
}
