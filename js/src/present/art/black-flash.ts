import type { Anchor, Place } from "../bodies.js";
import { easeOut, noise, TAU } from "../maths.js";
import { progressOf, type Timed } from "../timeline.js";
import { drawAt, type Frame, strokeEach } from "./frame.js";
import { fork, star } from "./shapes.js";

export interface Flash extends Timed {
  readonly anchor: Anchor;
  readonly streak: number;
  readonly dimsScreen: boolean;
}

/** The world dims around it. It fades smoothly, as a strobe could do harm. */
export function drawVeil({ context, width, height, nowMs }: Frame, flash: Flash, { x, y, unit }: Place): void {
  const veil = context.createRadialGradient(x, y, 0.5 * unit, x, y, 11 * unit);
  veil.addColorStop(0, "#2a003000");
  veil.addColorStop(0.3, "#2c04446c");
  veil.addColorStop(1, "#0d0428a0");
  context.globalAlpha = (1 - progressOf(flash, nowMs)) ** 2;
  context.fillStyle = veil;
  context.fillRect(0, 0, width, height);
  context.globalAlpha = 1;
}

export function drawLightning({ context, nowMs, calm }: Frame, flash: Flash, place: Place): void {
  const progress = progressOf(flash, nowMs);
  const seed = Math.round(flash.startMs + flash.anchor.x * 31);
  // Three shapes, as a faster crackle would be a red strobe.
  const crackle = calm ? 0 : Math.floor(progress * 3);
  const reach = (4 + flash.streak * 0.7) * (calm ? 0.5 : 0.55 + 0.45 * easeOut(progress * 4));
  const count = 7 + flash.streak;
  drawAt(context, place, Math.max(place.unit, 22), () => {
    context.globalAlpha = Math.min(1, 3 * (1 - progress));
    context.beginPath();
    for (let index = 0; index < count; index++) {
      const angle = ((index + noise(seed, index) * 0.8) / count) * TAU;
      const length = reach * (0.5 + 0.6 * noise(seed, index + 50));
      fork(context, { x: 0, y: 0 }, angle, length, seed + index * 13 + crackle * 101, 0.11 + 0.17 * (1 - progress));
    }
    strokeEach(context, ["#ff12304a", 0.42], ["#ff1f3d", 0.15]);
    context.fillStyle = "#060008";
    context.fill();
    for (const [color, size] of [
      ["#ff1f3d", 1.7],
      ["#fff", 1.1],
    ] as const) {
      context.fillStyle = color;
      context.beginPath();
      star(context, 0, 0, size * (1 - progress));
      context.fill();
    }
  });
}
