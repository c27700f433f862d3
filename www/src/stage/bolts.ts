// A pack's `bolt`: lightning, a missile or a beam, by the name of its effect.
import type { Frame } from "./camera.ts";
import { noise, type Spot } from "./maths.ts";
import { starPath } from "./shapes.ts";
import { progressOf, type Timed } from "./timeline.ts";

export interface Bolt extends Timed {
  readonly from: Spot;
  readonly to: Spot;
  readonly effect: string;
  readonly color: string;
}

const JOINTS = 8;

/** A share of the way along, and a distance to one side. */
function along({ from, to }: Bolt, share: number, aside = 0): [number, number] {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const across = aside / (Math.hypot(dx, dy) || 1);
  return [from.x + dx * share - dy * across, from.y + dy * share + dx * across];
}

export function drawBolt({ context, nowMs }: Frame, bolt: Bolt): void {
  const progress = Math.max(0, progressOf(bolt, nowMs));
  const isJagged = /lightning|shock|spark|chain|storm/i.test(bolt.effect);
  const flies = !isJagged && /arrow|ball|missile|meteor|shot|spear|dart/i.test(bolt.effect);
  const [tail, head] = flies ? [Math.max(0, progress - 0.2), progress] : [0, 1];
  const path = new Path2D();
  for (let joint = 0; joint <= JOINTS; joint++) {
    const aside = isJagged && joint % JOINTS !== 0 ? 0.8 * (noise(Math.round(bolt.startMs), joint) - 0.5) : 0;
    path.lineTo(...along(bolt, tail + ((head - tail) * joint) / JOINTS, aside));
  }
  context.save();
  context.globalAlpha = flies ? 1 : Math.min(1, 2 * (1 - progress));
  for (const [color, width] of [
    [bolt.color, 0.2],
    ["#fff", 0.06],
  ] as const) {
    context.strokeStyle = color;
    context.lineWidth = width;
    context.stroke(path);
  }
  context.fillStyle = bolt.color;
  context.fill(starPath(...along(bolt, head), 0.5));
  context.restore();
}
