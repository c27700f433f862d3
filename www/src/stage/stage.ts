// Draws and sounds a session. All of it runs on world time, so a paused fight is a still picture.
import "./stage.css";
import type { Id } from "hitwire";
import { h } from "../dom.ts";
import type { Session, Stage } from "../types.ts";
import type { Actor } from "./actor.ts";
import { newCanvas } from "./art/pen.ts";
import { Speaker } from "./audio/speaker.ts";
import { Camera } from "./camera.ts";
import { Effects } from "./effects.ts";
import { createHandlers } from "./handlers.ts";
import { Overlay } from "./overlay.ts";
import { Painter } from "./painter.ts";
import { Playhead } from "./timeline.ts";

export function createStage(container: HTMLElement, session: Session): Stage {
  const context = newCanvas(1, 1, { alpha: false });
  const { canvas } = context;
  canvas.className = "stage-canvas";
  canvas.role = "img";
  const root = container.appendChild(h("div", { class: "stage-root" }, canvas));
  const camera = new Camera();
  const speaker = new Speaker(session);
  const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
  let isStale = true;
  let heardSwingMs: number | null = null;

  function touch(): number {
    isStale = true;
    return session.world.timeMs;
  }

  function openScene() {
    const playhead = new Playhead(session);
    const cast = {
      actors: new Map<Id, Actor>(),
      effects: new Effects(playhead),
      overlay: new Overlay(playhead),
      speaker,
      touch,
    };
    canvas.ariaLabel = `${session.scene.title}: the fight`;
    root.append(cast.overlay.root);
    const unbind = session.view.bind(createHandlers(session, cast));
    return { ...cast, playhead, painter: new Painter(session, cast.effects), unbind };
  }
  let scene = openScene();

  function aimCamera(): void {
    const { width, height } = session.scene;
    camera.frame(session.scene, session.bodies.get(session.playerId) ?? { x: width / 2, y: height / 2 });
  }

  function draw(): void {
    if (camera.width === 0 || camera.height === 0) return;
    isStale = false;
    const { actors, effects, overlay, painter } = scene;
    const [nowMs, calm] = [session.world.timeMs, reducedMotion.matches];
    const frame = { context, camera, nowMs, calm, idleMs: calm ? 0 : nowMs };
    aimCamera();
    if (!calm) {
      const shake = effects.shakeAt(nowMs);
      camera.left += shake.x;
      camera.top += shake.y;
    }
    painter.paint(frame, actors.values());
    const boss = [...actors.values()].find(({ entity }) => entity.kind === "warlord");
    overlay.show(frame, actors.get(session.playerId), boss);
    // A pointer aims at the steady picture.
    aimCamera();
  }

  session.on("scene", () => {
    scene.unbind();
    scene.overlay.root.remove();
    scene = openScene();
    touch();
  });
  session.on("frame", () => {
    const nowMs = touch();
    scene.playhead.playOn();
    const swingMs = session.bodies.get(session.playerId)?.swingMs ?? null;
    if (swingMs === null || swingMs > nowMs || swingMs === heardSwingMs) return;
    heardSwingMs = swingMs;
    speaker.play("swing", 0.3);
  });
  session.on("seek", () => {
    scene.playhead.sought();
    for (const { scale, lift, trail } of scene.actors.values())
      for (const eased of [scale, lift, trail]) eased.settle();
    touch();
  });
  session.on("state", touch);
  session.on("config", touch);
  reducedMotion.addEventListener("change", touch);

  new ResizeObserver(() => {
    camera.width = root.clientWidth;
    camera.height = root.clientHeight;
    camera.density = Math.min(devicePixelRatio, 2);
    canvas.width = Math.round(camera.width * camera.density);
    canvas.height = Math.round(camera.height * camera.density);
    draw();
  }).observe(root);

  requestAnimationFrame(function animate() {
    requestAnimationFrame(animate);
    if (isStale) draw();
  });

  return {
    get muted() {
      return speaker.muted;
    },
    set muted(muted) {
      speaker.muted = muted;
    },
    toWorld(clientX, clientY) {
      const { left, top } = canvas.getBoundingClientRect();
      return camera.toWorld({ x: clientX - left, y: clientY - top });
    },
  };
}
