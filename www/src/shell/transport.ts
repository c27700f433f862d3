import { h } from "../dom.ts";
import type { Session } from "../types.ts";
import { createTimeline } from "./timeline.ts";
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
  container.append(
    showIcon(again, "restart", "Restart"),
    pause,
    showIcon(step, "step", "Step"),
    ...createTimeline(session),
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

  function showState(): void {
    showIcon(pause, session.paused ? "play" : "pause", session.paused ? "Play" : "Pause");
    speed.value = String(session.speed);
  }

  session.on("state", showState);
  showState();
}
