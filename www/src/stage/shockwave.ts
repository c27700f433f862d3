import type { Painter } from "hitwire/present";
import type { DirectiveOf } from "hitwire/view";
import { FEET } from "./actor.ts";
import { oval } from "./art/pen.ts";
import { easeOut } from "./maths.ts";

/** A slam runs along the ground to the edge of its danger, where the presenter's ring would be about the chest. */
export const drawShockwave: Painter<DirectiveOf<"cue">> = (context, moment) => {
  const { directive, radius, scale, reducedMotion } = moment;
  const progress = Math.min(1, moment.progress * 2);
  const reach = Math.max(0, directive.data.radius ?? 1.6) * scale * (reducedMotion ? 1 : easeOut(progress));
  context.globalAlpha = 1 - progress;
  context.strokeStyle = "#fff3d6";
  context.lineWidth = (0.35 - 0.3 * progress) * scale;
  context.stroke(oval(0, radius - FEET * scale, reach, reach));
};
