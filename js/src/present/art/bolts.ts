// A pack's `bolt`: lightning, a missile or a beam, by the name of its effect.
import type { Anchor } from "../bodies.js";
import { DARK_RIM } from "../colors.js";
import { clamp, noise } from "../maths.js";
import { progressOf, type Timed } from "../timeline.js";
import { drawAt, type Frame, strokeEach } from "./frame.js";
import { oval, star } from "./shapes.js";

export interface Bolt extends Timed {
  readonly from: Anchor;
  readonly to: Anchor;
  readonly effect: string;
  readonly color: string;
  /** A missile that arrives before its end fades there. */
  readonly flightMs: number;
}

const JOINTS = 8;

export function drawBolt({ context, bodies, media, nowMs, calm }: Frame, bolt: Bolt): void {
  const [from, to] = [bodies.place(bolt.from), bodies.place(bolt.to)];
  if (!from || !to) return;
  const unit = Math.min(from.unit, to.unit);
  const length = Math.hypot(to.x - from.x, to.y - from.y) / unit;
  const progress = progressOf(bolt, nowMs);
  const picture = media.picture(bolt.effect)?.value;
  const isJagged = !picture && /lightning|shock|spark|chain|storm/i.test(bolt.effect);
  const flies = picture || (!isJagged && /arrow|ball|missile|meteor|shot|spear|dart/i.test(bolt.effect));
  const flight = Math.max(progress, (nowMs - bolt.startMs) / bolt.flightMs);
  const along = (share: number): number => clamp(share, 0, 1) * length;
  const [tail, head] = flies && !calm ? [along(flight - 0.25), along(flight)] : [0, length];
  drawAt(context, from, unit, () => {
    context.rotate(Math.atan2(to.y - from.y, to.x - from.x));
    context.globalAlpha = Math.min(1, (flies ? 5 : 2) * (1 - progress));
    context.beginPath();
    for (let joint = 0; joint <= JOINTS; joint++) {
      const aside = isJagged && joint % JOINTS !== 0 ? 0.8 * (noise(Math.round(bolt.startMs), joint) - 0.5) : 0;
      context.lineTo(tail + ((head - tail) * joint) / JOINTS, aside);
    }
    strokeEach(context, [DARK_RIM, 0.3], [bolt.color, 0.22], ["#fff", 0.06]);
    if (picture) return context.drawImage(picture, head - 0.5, -0.5, 1, 1);
    context.fillStyle = bolt.color;
    context.beginPath();
    if (flies) oval(context, head, 0, 0.42, 0.32);
    star(context, head, 0, 0.65);
    context.fill();
    context.fillStyle = "#fff";
    context.beginPath();
    star(context, head, 0, 0.32);
    context.fill();
  });
}
