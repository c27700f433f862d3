// An aura pulses between its two colours. Its name chooses what rises out of the glow.
import { cssColor } from "hitwire/view";
import type { Actor } from "./actor.ts";
import { oval } from "./art/pen.ts";
import type { Frame } from "./camera.ts";
import { byName, noise, seedOf, TAU } from "./maths.ts";
import { boltPath, starPath } from "./shapes.ts";

const MOST_AURAS = 4;

/** The origin is at the feet, and the figure is 1 tall. */
type Motif = (context: CanvasRenderingContext2D, ageMs: number, colors: readonly [string, string]) => void;

function rising(count: number, shape: (x: number, y: number, size: number) => Path2D): Motif {
  return (context, ageMs, colors) => {
    for (let index = 0; index < count; index++) {
      const life = (ageMs / 900 + index / count) % 1;
      context.fillStyle = colors[index % 2 ? 1 : 0];
      context.fill(shape((noise(index) - 0.5) * 1.4 * (1 - life * 0.3), -life * 1.4, Math.sin(life * Math.PI) * 0.1));
    }
  };
}

const motes = rising(12, (x, y, size) => oval(x, y, size * 0.55, size * 0.55));
const sparkles = rising(10, starPath);
const flames = rising(
  18,
  (x, y, size) =>
    new Path2D(`M${x} ${y - size * 3}q${size * 2.4} ${size * 4} 0 ${size * 4}q${-size * 2.4} 0 0 ${-size * 4}`),
);

const lightning: Motif = (context, ageMs, colors) => {
  for (let index = 0; index < 4; index++) {
    const seed = Math.floor(ageMs / 110) * 4 + index;
    const bolt = boltPath({ x: 0, y: -0.5 }, noise(seed) * TAU, 1, seed);
    for (const [color, width] of [
      [colors[1], 0.06],
      [colors[0], 0.03],
    ] as const) {
      context.strokeStyle = color;
      context.lineWidth = width;
      context.stroke(bolt);
    }
  }
};

const bubble: Motif = (context, _, colors) => {
  context.fillStyle = `${colors[1]}38`;
  context.strokeStyle = colors[0];
  context.lineWidth = 0.03;
  context.fill(oval(0, -0.5, 0.75, 0.75));
  context.stroke(oval(0, -0.5, 0.75, 0.75));
};

const ripples: Motif = (context, ageMs, colors) => {
  context.lineWidth = 0.04;
  context.strokeStyle = colors[1];
  context.fillStyle = `${colors[1]}20`;
  for (let index = 0; index < 3; index++) {
    const radius = 1.4 * (1 - ((ageMs / 700 + index / 3) % 1));
    context.fill(oval(0, 0, radius, radius * 0.7));
    context.stroke(oval(0, 0, radius, radius * 0.7));
  }
};

const pillar: Motif = (context, ageMs, colors) => {
  const beam = context.createLinearGradient(0, 0, 0, -3);
  beam.addColorStop(0, `${colors[0]}cc`);
  beam.addColorStop(1, `${colors[1]}00`);
  context.fillStyle = beam;
  for (const half of [0.7, 0.42]) context.fill(new Path2D(`M${-half} -3V0A${half} ${half * 0.38} 0 0 0 ${half} 0V-3Z`));
  context.lineWidth = 0.04;
  for (let index = 0; index < 4; index++) {
    const life = (ageMs / 1300 + index / 4) % 1;
    context.globalAlpha = 1 - life;
    context.strokeStyle = index % 2 ? colors[1] : "#fff";
    context.stroke(oval(0, -life * 2.2, 0.9 - life * 0.25, 0.26));
  }
  context.globalAlpha = 1;
  sparkles(context, ageMs, ["#ffffff", colors[1]]);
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

/** Without `isFull` an aura is only its ring, which a crowd can afford. */
export function drawAuras(actor: Actor, { context, nowMs, calm }: Frame, isFull: boolean): void {
  if (actor.auras.size === 0) return;
  const { x, y } = actor.at(0, nowMs);
  const size = Math.max(actor.look.height, actor.look.width, 1.3) * actor.scale.at(nowMs);
  for (const { effect, colors, startedMs } of [...actor.auras].slice(-MOST_AURAS)) {
    const ageMs = calm ? 400 : Math.max(0, nowMs - startedMs);
    const pulse = 0.5 - Math.cos(ageMs / 160) / 2;
    const color = blend(colors[0], colors[1], pulse);
    context.save();
    context.translate(x, y);
    context.scale(size, size);
    context.strokeStyle = color;
    context.lineWidth = 0.05;
    context.stroke(oval(0, 0, 0.62 + pulse * 0.1, 0.24 + pulse * 0.04));
    if (isFull) {
      const radius = 1 + pulse * 0.18;
      const glow = context.createRadialGradient(0, -0.45, 0.2, 0, -0.45, radius);
      glow.addColorStop(0, `${color}c0`);
      glow.addColorStop(1, `${color}00`);
      context.fillStyle = glow;
      context.fill(oval(0, -0.45, radius, radius));
      const motif = byName(MOTIFS, effect) ?? (seedOf(effect) % 2 ? motes : sparkles);
      motif(context, ageMs, [cssColor(colors[0]), cssColor(colors[1])]);
    }
    context.restore();
  }
}
