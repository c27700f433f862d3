// Particles and rings. Each is a pure function of its age, so none needs stepping.
import type { Anchor } from "../bodies.js";
import { byName, seedOf } from "../keys.js";
import { easeOut, noise, TAU } from "../maths.js";
import { progressOf, type Timed } from "../timeline.js";
import { type Context, drawAt, type Frame } from "./frame.js";
import { oval, sliver, star } from "./shapes.js";

export interface Spray {
  readonly shape: "drop" | "puff" | "streak" | "glint";
  readonly durationMs: number;
  /** How far it flies, how far it climbs, and how big it is, in the art's units. */
  readonly reach: number;
  readonly climb: number;
  readonly size: number;
  readonly hasRing?: boolean;
}

const GLINTS: Spray = { shape: "glint", durationMs: 800, reach: 1.8, climb: 0.6, size: 0.24 };
const SPARKS: Spray = { shape: "streak", durationMs: 380, reach: 1.7, climb: 0, size: 0.07 };
const SPRAYS: readonly (readonly [RegExp, Spray])[] = [
  [/blood|bleed|gore/i, { shape: "drop", durationMs: 1900, reach: 3.8, climb: 1.6, size: 0.14 }],
  [/smoke|dust|cloud|poison/i, { shape: "puff", durationMs: 850, reach: 1.6, climb: 0.9, size: 0.42 }],
  [/shockwave|quake|slam/i, { shape: "puff", durationMs: 650, reach: 4, climb: 0, size: 0.3, hasRing: true }],
  [/burst|explo|nova|blast/i, { shape: "glint", durationMs: 1000, reach: 4, climb: 0.4, size: 0.4, hasRing: true }],
  [/ember|fire|flame|burn/i, { shape: "glint", durationMs: 1100, reach: 2.2, climb: 2.2, size: 0.28 }],
  [/spark|lightning|shock|hit/i, SPARKS],
  [/heal|drain|soul/i, { ...GLINTS, reach: 1.3, climb: 2, size: 0.28 }],
];

export const sprayOf = (effect: string): Spray =>
  byName(SPRAYS, effect) ?? (seedOf(effect) % 2 ? GLINTS : { ...SPARKS, durationMs: 600 });

export interface Burst extends Timed {
  readonly anchor: Anchor;
  readonly effect: string;
  readonly spray: Spray;
  readonly color: string;
  readonly rim: string | undefined;
  readonly count: number;
  readonly seed: number;
}

export interface Ring extends Timed {
  readonly anchor: Anchor;
  readonly color: string;
  /** In the game's units, where a pack gives one. */
  readonly radius: number | undefined;
}

/** The share of its life for which a drop is in the air. */
const LANDING = 0.3;
const RIM = 0.04;

/** Blood that has landed lies under the bodies. */
export const hasLanded = (burst: Burst, nowMs: number): boolean =>
  burst.spray.shape === "drop" && progressOf(burst, nowMs) > LANDING;

function strokeRing({ context, calm }: Frame, color: string, radius: number, progress: number): void {
  context.globalAlpha = Math.max(0, 1 - progress);
  context.strokeStyle = color;
  context.lineWidth = 0.05 + 0.3 * (1 - progress);
  context.beginPath();
  oval(context, 0, 0, radius * (calm ? 1 : easeOut(progress)));
  context.stroke();
}

export function drawRing(frame: Frame, ring: Ring): void {
  const place = frame.bodies.place(ring.anchor);
  if (!place) return;
  const radius = ring.radius ? Math.min(ring.radius * place.scale, frame.width + frame.height) / place.unit : 1.6;
  drawAt(frame.context, place, place.unit, () => strokeRing(frame, ring.color, radius, progressOf(ring, frame.nowMs)));
}

export function drawBurst(frame: Frame, burst: Burst): void {
  const { context, calm } = frame;
  const { spray, color, rim } = burst;
  const place = frame.bodies.inSight(burst.anchor, spray.reach + spray.climb);
  if (!place) return;
  const age = progressOf(burst, frame.nowMs);
  drawAt(context, place, place.unit, () => {
    if (spray.hasRing) strokeRing(frame, color, spray.reach, Math.min(1, (age * burst.durationMs) / 500));
    context.globalAlpha = spray.shape === "puff" ? 0.55 * (1 - age) : Math.min(1, 3 * (1 - age));
    const picture = frame.media.picture(burst.effect)?.value;
    const progress = calm ? 0.4 : age;
    if (rim && !picture && spray.shape !== "puff") drawParticles(context, burst, progress, rim, RIM);
    drawParticles(context, burst, progress, picture ?? color, 0);
  });
}

/** One by one, which a browser rasterises faster than one tangled path. With a picture, each is a copy of that. */
function drawParticles(
  context: Context,
  burst: Burst,
  progress: number,
  paint: string | CanvasImageSource,
  grown: number,
): void {
  const { spray, seed } = burst;
  const { shape } = spray;
  const flight = shape === "drop" ? Math.min(1, progress / LANDING) : progress;
  const climbed = shape === "drop" ? Math.sin(flight * Math.PI) : flight;
  if (typeof paint === "string") context.fillStyle = paint;
  for (let index = 0; index < burst.count; index++) {
    const angle = noise(seed, index * 3) * TAU;
    const distance = spray.reach * (0.2 + 0.8 * noise(seed, index * 3 + 1)) * easeOut(flight * 0.9 + 0.08);
    const roll = 0.4 + noise(seed, index * 3 + 2);
    const [cos, sin] = [Math.cos(angle), Math.sin(angle) * 0.75];
    const rise = spray.climb * roll * climbed - (shape === "drop" ? flight * 0.6 : 0);
    const [x, y, size] = [cos * distance, sin * distance - rise, spray.size * roll];
    if (typeof paint !== "string") {
      context.drawImage(paint, x - roll * 0.3, y - roll * 0.3, roll * 0.6, roll * 0.6);
      continue;
    }
    context.beginPath();
    if (shape === "glint") star(context, x, y, size * (1 - progress * 0.7) + grown * 3);
    else if (shape === "puff") oval(context, x, y, size * (0.6 + progress * 0.7));
    else if (shape === "drop") oval(context, x, y, size + grown, size * (flight === 1 ? 0.55 : 1) + grown);
    else sliver(context, x, y, { x: cos, y: sin }, 0.08 + 0.35 * (1 - progress) + grown, spray.size + grown);
    context.fill();
  }
}
