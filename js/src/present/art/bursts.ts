// Particles and rings. Each is a pure function of its age, so none needs stepping.
import type { Anchor } from "../bodies.js";
import { byName, seedOf } from "../keys.js";
import { easeOut, noise, TAU } from "../maths.js";
import { progressOf, type Timed } from "../timeline.js";
import { type Context, drawAt, type Frame, strokeEach } from "./frame.js";
import { oval, star } from "./shapes.js";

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
    context.globalAlpha = spray.shape === "puff" ? 0.8 * (1 - age) : Math.min(1, 3 * (1 - age));
    context.fillStyle = color;
    context.beginPath();
    traceParticles(context, burst, calm ? 0.4 : age, frame.media.picture(burst.effect)?.value);
    const isLine = spray.shape === "streak";
    if (rim && spray.shape !== "puff") strokeEach(context, [rim, 0.08 + (isLine ? spray.size : 0)]);
    if (isLine) strokeEach(context, [color, spray.size]);
    else context.fill();
  });
}

/** With a `picture`, each particle is a copy of that. */
function traceParticles(
  context: Context,
  burst: Burst,
  progress: number,
  picture: CanvasImageSource | undefined,
): void {
  const { spray, seed } = burst;
  const flight = spray.shape === "drop" ? Math.min(1, progress / LANDING) : progress;
  for (let index = 0; index < burst.count; index++) {
    const angle = noise(seed, index * 3) * TAU;
    const distance = spray.reach * (0.2 + 0.8 * noise(seed, index * 3 + 1)) * easeOut(flight * 0.9 + 0.08);
    const roll = 0.4 + noise(seed, index * 3 + 2);
    const [cos, sin] = [Math.cos(angle), Math.sin(angle) * 0.75];
    const rise =
      spray.shape === "drop"
        ? spray.climb * roll * Math.sin(flight * Math.PI) - flight * 0.6
        : spray.climb * roll * flight;
    const [x, y, size] = [cos * distance, sin * distance - rise, spray.size * roll];
    if (picture) context.drawImage(picture, x - roll * 0.3, y - roll * 0.3, roll * 0.6, roll * 0.6);
    else if (spray.shape === "glint") star(context, x, y, size * (1 - progress * 0.7));
    else if (spray.shape === "puff") oval(context, x, y, size * (0.6 + progress * 0.7));
    else if (spray.shape === "drop") oval(context, x, y, size, flight === 1 ? size * 0.55 : size);
    else {
      context.moveTo(x, y);
      context.lineTo(x + cos * 0.5 * (1 - progress), y + sin * 0.5 * (1 - progress));
    }
  }
}
