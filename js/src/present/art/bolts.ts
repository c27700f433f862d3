// A pack's `bolt`: lightning, a missile or a beam, by the name of its effect.
import type { Anchor } from "../bodies.js";
import { noise } from "../maths.js";
import { progressOf, type Timed } from "../timeline.js";
import { drawAt, type Frame, strokeTwice } from "./frame.js";
import { star } from "./shapes.js";

export interface Bolt extends Timed {
  readonly from: Anchor;
  readonly to: Anchor;
  readonly effect: string;
  readonly color: string;
}

const JOINTS = 8;

export function drawBolt({ context, bodies, media, nowMs }: Frame, bolt: Bolt): void {
  const [from, to] = [bodies.place(bolt.from), bodies.place(bolt.to)];
  if (!from || !to) return;
  const unit = Math.min(from.unit, to.unit);
  const length = Math.hypot(to.x - from.x, to.y - from.y) / unit;
  const progress = progressOf(bolt, nowMs);
  const picture = media.picture(bolt.effect)?.value;
  const isJagged = !picture && /lightning|shock|spark|chain|storm/i.test(bolt.effect);
  const flies = picture || (!isJagged && /arrow|ball|missile|meteor|shot|spear|dart/i.test(bolt.effect));
  const [tail, head] = flies ? [Math.max(0, progress - 0.2) * length, progress * length] : [0, length];
  drawAt(context, from, unit, () => {
    context.rotate(Math.atan2(to.y - from.y, to.x - from.x));
    context.globalAlpha = flies ? 1 : Math.min(1, 2 * (1 - progress));
    context.beginPath();
    for (let joint = 0; joint <= JOINTS; joint++) {
      const aside = isJagged && joint % JOINTS !== 0 ? 0.8 * (noise(Math.round(bolt.startMs), joint) - 0.5) : 0;
      context.lineTo(tail + ((head - tail) * joint) / JOINTS, aside);
    }
    strokeTwice(context, [bolt.color, 0.2], ["#fff", 0.06]);
    if (picture) return context.drawImage(picture, head - 0.5, -0.5, 1, 1);
    context.fillStyle = bolt.color;
    context.beginPath();
    star(context, head, 0, 0.5);
    context.fill();
  });
}
