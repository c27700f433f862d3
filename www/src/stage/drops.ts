// Relics on the ground.
import type { Session } from "../types.ts";
import { FEET } from "./actor.ts";
import { oval, Pen, STEPS } from "./art/pen.ts";
import { drawRelic } from "./art/relics.ts";
import type { Frame } from "./camera.ts";

const HOP_FRAMES = 30;

export function drawDrops({ drops, frame }: Session, { context, idleMs, calm }: Frame): void {
  const pen = new Pen(context);
  for (const { effect, x, y, frame: droppedFrame } of drops) {
    const hop = calm ? 0 : 1.3 * Math.sin(Math.PI * Math.min(1, (frame - droppedFrame) / HOP_FRAMES));
    const top = y - 0.35 - hop + 0.1 * Math.sin(idleMs / 260 + droppedFrame);
    pen.dot(x, y + FEET, 0.4, "#0c1c1655", 0.15);
    const glow = context.createRadialGradient(x, top, 0.2, x, top, 1);
    glow.addColorStop(0, "#fff6c8e0");
    glow.addColorStop(1, "#ffe14d00");
    context.fillStyle = glow;
    context.fill(oval(x, top, 1, 1));
    pen.at(x, top, () => drawRelic(pen, effect), 0, 1.1 / STEPS);
  }
}
