import { h, setText } from "../dom.ts";
import { FRAMES_PER_SECOND } from "../game/model.ts";
import type { Session } from "../types.ts";
import { button, focusStage, showIcon } from "./widgets.ts";

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4];

/** Starts the scene again, with the same seed and the config as it has been edited. */
export function restart(session: Session): void {
  session.load(session.scene.id, { seed: session.seed, config: session.world.config });
  session.paused = false;
}

export function togglePause(session: Session): void {
  session.paused = !session.paused;
}

export function mountTransport(container: HTMLElement, session: Session): void {
  const again = button(() => restart(session));
  const pause = button(() => togglePause(session));
  const step = button(() => session.step());
  const options = SPEEDS.map((speed) => new Option(`${speed}×`, String(speed)));
  const speed = h("select", { "aria-label": "Speed" }, ...options);
  const timeline = h("input", { type: "range", "aria-label": "Timeline" });
  const clock = h("span", { class: "clock" });
  container.append(
    showIcon(again, "restart", "Restart"),
    pause,
    showIcon(step, "step", "Step"),
    timeline,
    clock,
    speed,
  );

  let isPointed = false;
  for (const type of ["pointerdown", "keydown"]) {
    speed.addEventListener(type, () => {
      isPointed = type === "pointerdown";
    });
  }
  speed.addEventListener("change", () => {
    session.speed = Number(speed.value);
    if (isPointed) focusStage();
  });
  timeline.addEventListener("pointerdown", () => {
    session.paused = true;
  });
  timeline.addEventListener("pointerup", focusStage);
  timeline.addEventListener("input", () => session.seek(timeline.valueAsNumber));

  function showTime(): void {
    const { firstFrame, lastFrame, frame } = session;
    const time = `${(frame / FRAMES_PER_SECOND).toFixed(2)} s`;
    Object.assign(timeline, { min: firstFrame, max: lastFrame, value: frame, ariaValueText: time });
    setText(clock, time);
  }

  function showState(): void {
    showIcon(pause, session.paused ? "play" : "pause", session.paused ? "Play" : "Pause");
    speed.value = String(session.speed);
  }

  for (const event of ["scene", "frame", "seek"] as const) session.on(event, showTime);
  session.on("state", showState);
  showTime();
  showState();
}
