// The slider over the fight's history. It says what would be dropped from a frame in the past, and shows what was.
import { h, setText } from "../dom.ts";
import { FRAMES_PER_SECOND } from "../game/model.ts";
import type { Session } from "../types.ts";
import { addSign, focusStage } from "./widgets.ts";

/** How long the fight plays on before dropped frames leave the slider. */
const DROPPED_SHOWN_FRAMES = 4 * FRAMES_PER_SECOND;

const seconds = (frames: number): string => `${(frames / FRAMES_PER_SECOND).toFixed(2)} s`;

export function createTimeline(session: Session): HTMLElement[] {
  const slider = h("input", { type: "range", "aria-label": "Timeline" });
  const hatching = h("span", { class: "dropped" });
  const clock = h("span", { class: "clock" });
  const sign = addSign();
  /** The last frame that was recorded when the slider was last drawn, and the frame that was shown. */
  let seen = { lastFrame: 0, frame: 0 };
  let dropped: { from: number; to: number } | null = null;

  function show(): void {
    const { firstFrame, lastFrame, frame } = session;
    if (lastFrame < seen.lastFrame) dropped = { from: seen.frame, to: seen.lastFrame };
    if (dropped && lastFrame > dropped.from + DROPPED_SHOWN_FRAMES) dropped = null;
    seen = { lastFrame, frame };
    const end = Math.max(lastFrame, dropped?.to ?? 0);
    Object.assign(slider, { min: firstFrame, max: end, value: frame, ariaValueText: seconds(frame) });
    hatching.hidden = end === lastFrame;
    if (!hatching.hidden) hatching.style.setProperty("--share", String((end - lastFrame) / (end - firstFrame)));
    setText(clock, seconds(frame));
    if (frame < lastFrame) sign(`Playing or editing drops the next ${seconds(lastFrame - frame)}.`);
    else sign(dropped ? `Dropped the ${seconds(dropped.to - dropped.from)} after ${seconds(dropped.from)}.` : "");
  }

  slider.addEventListener("pointerdown", () => {
    session.paused = true;
  });
  slider.addEventListener("pointerup", focusStage);
  slider.addEventListener("input", () => session.seek(slider.valueAsNumber));
  session.on("scene", () => {
    seen = { lastFrame: 0, frame: 0 };
    dropped = null;
  });
  for (const event of ["scene", "config", "frame", "seek"] as const) session.on(event, show);
  show();
  return [h("span", { class: "track" }, slider, hatching), clock];
}
