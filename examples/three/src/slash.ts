import type { Painter } from "hitwire/present";

export const SWORD_REACH = 2;
export const SWING_MS = 200;
/** The camera sees a level circle this much flatter. */
const TILT = 0.65;

/** The game's own art for one particle effect: the trail of a sword, once round its holder. */
export const slash: Painter<unknown> = (context, { ageMs, scale }) => {
  if (ageMs > SWING_MS) return;
  const tip = (-2 * Math.PI * ageMs) / SWING_MS;
  const trail = context.createConicGradient(tip, 0, 0);
  trail.addColorStop(0, "#ffffffdd");
  trail.addColorStop(0.6, "#9fd0ff00");
  context.scale(scale, scale * TILT);
  context.strokeStyle = trail;
  context.lineWidth = 0.4;
  context.beginPath();
  context.arc(0, 0, SWORD_REACH - 0.2, 0, 2 * Math.PI);
  context.stroke();
};
