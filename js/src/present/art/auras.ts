// An aura pulses between its two colours. Its name chooses what rises out of the glow.
import { type Aura, cssColor } from "../../view.js";
import type { Place } from "../bodies.js";
import { byName, seedOf } from "../keys.js";
import { clamp, noise, TAU } from "../maths.js";
import { FLASH_GAP_MS } from "../timeline.js";
import { type Context, drawAt, type Frame, strokeEach } from "./frame.js";
import { flame, fork, oval, type Shape, star } from "./shapes.js";

/** The larger it is, the slower it fades in, so that one which a mod turns on and off stays faint. */
const opacityOf = (heightPx: number, ageMs: number): number => Math.min(1, ageMs / clamp(heightPx * 5, 200, 1000)) ** 2;

/** The origin is at the feet, and the body is 1 tall. */
type Motif = (frame: Frame, ageMs: number, colors: readonly [string, string]) => void;

function rising(count: number, shape: (context: Context, x: number, y: number, size: number) => void): Motif {
  return ({ context }, ageMs, colors) => {
    for (const side of [0, 1]) {
      context.fillStyle = colors[side];
      context.beginPath();
      for (let index = side; index < count; index += 2) {
        const life = (ageMs / 900 + index / count) % 1;
        // The golden ratio spreads them evenly.
        const x = (((index * 0.618) % 1) - 0.5) * 1.7 * (1 - life * 0.3);
        shape(context, x, -life * 1.5, Math.sin(life * Math.PI) * 0.1);
      }
      context.fill();
    }
  };
}

const mote: Shape = (path, x, y, size) => oval(path, x, y, size * 0.8);
const motes = rising(12, mote);
const sparkles = rising(10, (path, x, y, size) => star(path, x, y, size * 1.8));
const flames = rising(14, flame);
const copies = (picture: CanvasImageSource): Motif =>
  rising(6, (context, x, y, size) => context.drawImage(picture, x - size * 2, y - size * 2, size * 4, size * 4));

const lightning: Motif = ({ context }, ageMs, colors) => {
  context.beginPath();
  for (let index = 0; index < 4; index++) {
    const seed = Math.floor(ageMs / FLASH_GAP_MS + index / 4) * 4 + index;
    fork(context, { x: 0, y: -0.5 }, ((index + noise(seed)) / 4) * TAU, 1.1, seed);
  }
  strokeEach(context, [colors[1], 0.06], [colors[0], 0.03]);
};

const bubble: Motif = ({ context }, _, colors) => {
  context.fillStyle = `${colors[1]}38`;
  context.strokeStyle = colors[0];
  context.lineWidth = 0.03;
  context.beginPath();
  oval(context, 0, -0.5, 0.75);
  context.fill();
  context.stroke();
};

const ripples: Motif = ({ context }, ageMs, colors) => {
  context.lineWidth = 0.04;
  context.strokeStyle = colors[1];
  context.fillStyle = `${colors[1]}20`;
  for (let index = 0; index < 3; index++) {
    const radius = 1.4 * (1 - ((ageMs / 700 + index / 3) % 1));
    context.beginPath();
    oval(context, 0, 0, radius, radius * 0.7);
    context.fill();
    context.stroke();
  }
};

const pillar: Motif = (frame, ageMs, colors) => {
  const { context, coversBodies } = frame;
  const opacity = context.globalAlpha;
  const beam = context.createLinearGradient(0, 0, 0, -3);
  beam.addColorStop(0, colors[0] + (coversBodies ? "24" : "cc"));
  beam.addColorStop(0.4, colors[0] + (coversBodies ? "60" : "7a"));
  beam.addColorStop(1, `${colors[1]}00`);
  context.fillStyle = beam;
  for (const half of [0.7, 0.42]) context.fill(new Path2D(`M${-half} -3V0A${half} ${half * 0.38} 0 0 0 ${half} 0V-3Z`));
  context.lineWidth = 0.04;
  for (let index = 0; index < 4; index++) {
    const life = (ageMs / 1300 + index / 4) % 1;
    context.globalAlpha = opacity * (1 - life);
    context.strokeStyle = index % 2 ? colors[1] : "#fff";
    context.beginPath();
    oval(context, 0, -life * 2.2, 0.9 - life * 0.25, 0.26);
    context.stroke();
  }
  context.globalAlpha = opacity;
  sparkles(frame, ageMs, ["#ffffff", colors[1]]);
};

const MOTIFS: readonly (readonly [RegExp, Motif])[] = [
  [/volution|holy|beam/i, pillar],
  [/flame|fire|burn|rage|inferno|ember/i, flames],
  [/lightning|storm|shock|spark/i, lightning],
  [/shield|ward|guard|barrier/i, bubble],
  [/warn|danger|charge/i, ripples],
  [/star|ice|frost|stun/i, sparkles],
  [/dust|poison|smoke/i, motes],
];

function blend(from: number, to: number, share: number): string {
  const channel = (shift: number): number =>
    Math.round(((from >> shift) & 255) * (1 - share) + ((to >> shift) & 255) * share) << shift;
  return cssColor(channel(16) | channel(8) | channel(0));
}

function drawGlow({ context, coversBodies }: Frame, color: string, radius: number): void {
  const glow = context.createRadialGradient(0, -0.45, 0.2, 0, -0.45, radius);
  glow.addColorStop(0, color + (coversBodies ? "10" : "c0"));
  glow.addColorStop(0.5, `${color}60`);
  glow.addColorStop(1, `${color}00`);
  context.fillStyle = glow;
  context.beginPath();
  oval(context, 0, -0.45, radius);
  context.fill();
}

/** Without `isFull` an aura is only its ring, which a crowd can afford. */
export function drawAura(
  frame: Frame,
  { effect, colors }: Aura,
  place: Place,
  trueAgeMs: number,
  isFull: boolean,
): void {
  const { context, calm, coversBodies } = frame;
  const ageMs = calm ? 400 : trueAgeMs;
  const pulse = 0.5 - Math.cos(ageMs / 160) / 2;
  const color = blend(colors[0], colors[1], pulse);
  const height = Math.max(place.radius * 2, 20);
  const opacity = opacityOf(height, trueAgeMs);
  drawAt(context, { x: place.x, y: place.y + place.radius }, height, () => {
    context.globalAlpha = Math.max(0.25, opacity);
    context.strokeStyle = color;
    context.lineWidth = 0.05;
    context.beginPath();
    // The far side of the ring is behind the body.
    const gap = coversBodies ? 0.75 : 0;
    context.ellipse(0, 0, 0.62 + pulse * 0.1, 0.24 + pulse * 0.04, 0, gap - TAU / 4, TAU * 0.75 - gap);
    context.stroke();
    if (!isFull) return;
    context.globalAlpha = opacity;
    drawGlow(frame, color, 1 + pulse * 0.18);
    const picture = frame.media.picture(effect)?.value;
    const motif = picture ? copies(picture) : (byName(MOTIFS, effect) ?? (seedOf(effect) % 2 ? motes : sparkles));
    motif(frame, ageMs, [cssColor(colors[0]), cssColor(colors[1])]);
  });
}
