// Draws and sounds a session. All of it runs on world time, so a paused fight is a still picture.
import "./stage.css";
import type { Id } from "hitwire";
import { createHud } from "hitwire/host";
import { present } from "hitwire/present";
import { h } from "../dom.ts";
import { PICTURES } from "../example-packs.ts";
import type { Session, Stage } from "../types.ts";
import { wordsFor } from "../words.ts";
import type { Actor } from "./actor.ts";
import { newCanvas } from "./art/pen.ts";
import { relicIcons } from "./art/relics.ts";
import { Camera } from "./camera.ts";
import { createHandlers } from "./handlers.ts";
import { HealthPanels } from "./health-panels.ts";
import { Jolt } from "./jolt.ts";
import { Painter } from "./painter.ts";
import { drawShockwave } from "./shockwave.ts";
import { verdictLayouts } from "./verdict.ts";

/** All that lies over the fight for long enough to hide the player. */
const COVERS = ".stage-player, .stage-boss, .hitwire-banner, .hitwire-notification, .hitwire-line";

export function createStage(container: HTMLElement, session: Session): Stage {
  const context = newCanvas(1, 1, { alpha: false });
  const { canvas } = context;
  canvas.className = "stage-canvas";
  canvas.role = "img";
  const panels = new HealthPanels();
  // What the page has put on the stage goes within, where it can keep clear of the hotbar.
  const root = container.appendChild(h("div", { class: "stage-root" }, canvas, ...panels.roots, ...container.children));
  const camera = new Camera();
  const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
  let isStale = true;
  let isMuted = false;
  let heardSwingMs: number | null = null;
  let toldDrop = session.found;
  const assets = { ...PICTURES, ...relicIcons() };

  function openScene() {
    const actors = new Map<Id, Actor>();
    const project = (point: { x: number; y: number }) => ({ ...camera.toStage(point), scale: camera.zoom });
    const presenter = present(session.view, {
      over: root,
      locate(id) {
        const actor = actors.get(id);
        actor?.follow(session.bodies.get(id));
        return actor?.located(session.view.timeMs);
      },
      project,
      assets,
      mods: session.mods,
      show: { damageNumbers: true, statusIcons: true },
      styles: { hud: verdictLayouts, cue: { shake: drawShockwave } },
    });
    const hud = createHud(session.view, {
      over: root,
      viewer: session.playerId,
      mods: session.mods.current,
      assets,
      project,
      pauses: true,
      locate: (id) => session.bodies.get(id),
      teamOf: (id) => session.world.get(id).team,
      send: (command) => session.command(command),
    });
    const cast = { actors, presenter, jolt: new Jolt() };
    const stops = [
      session.view.bind(createHandlers(session, cast)),
      session.world.subscribe(touch),
      presenter.dispose,
      hud.dispose,
    ];
    canvas.ariaLabel = `${session.scene.title}: the fight`;
    return { ...cast, hud, painter: new Painter(session, cast), stops };
  }
  let scene = openScene();

  function touch(): void {
    isStale = true;
  }

  /** A paused fight is muted, as a paused presenter would not follow Step. */
  function followSession(): void {
    scene.presenter.muted = isMuted || session.paused;
    touch();
  }

  function aimCamera(): void {
    const { width, height } = session.scene;
    camera.frame(session.scene, session.bodies.get(session.playerId) ?? { x: width / 2, y: height / 2 });
  }

  function thinWhatCovers(player: Actor, nowMs: number): void {
    const body = player.located(nowMs);
    const [{ x, y }, reach] = [camera.toStage(body), body.radius * camera.zoom];
    const stage = root.getBoundingClientRect();
    function isOver(node: Element | null | undefined): boolean {
      const box = node?.getBoundingClientRect();
      if (!box) return false;
      const isAcross = Math.abs(box.x + box.width / 2 - stage.x - x) < box.width / 2 + reach / 2;
      return isAcross && Math.abs(box.y + box.height / 2 - stage.y - y) < box.height / 2 + reach;
    }
    const part = (name: string) => scene.hud.element.shadowRoot?.querySelector(`[part~=${name}]`);
    // All is measured first, so that the page is laid out once.
    const marks = [
      ...[...root.querySelectorAll(COVERS)].map((node) => [node, "stage-thin", isOver(node)] as const),
      [root, "stage-thin-tray", isOver(part("tray"))] as const,
      [root, "stage-thin-hotbar", isOver(part("resources")) || isOver(part("slots"))] as const,
    ];
    for (const [node, name, isOn] of marks) node.classList.toggle(name, isOn);
  }

  function tellOfRelic(): void {
    if (!session.found || session.found === toldDrop) return;
    toldDrop = session.found;
    const { effect } = toldDrop;
    const { name, description } = wordsFor(session, effect);
    const icon = session.mods.current.catalog.find((entry) => entry.effect === effect)?.icon ?? undefined;
    const text = [name ?? "A relic", description].filter(Boolean).join(": ");
    scene.presenter.play({ type: "notification", text, icon, style: "Success" });
  }

  function draw(): void {
    if (camera.width === 0 || camera.height === 0) return;
    isStale = false;
    const { actors, presenter, jolt, painter, hud } = scene;
    if (hud.mods !== session.mods.current) hud.mods = session.mods.current;
    hud.draw(0);
    const [nowMs, calm] = [session.world.timeMs, reducedMotion.matches];
    aimCamera();
    if (!calm) {
      const { x, y } = jolt.offsetAt(nowMs);
      camera.left += x;
      camera.top += y;
    }
    const player = actors.get(session.playerId);
    panels.show(player?.entity, [...actors.values()].find(({ isBoss }) => isBoss)?.entity, session.goals);
    root.classList.toggle("stage-fallen", player?.entity.alive === false);
    presenter.draw(0);
    painter.paint({ context, camera, nowMs, calm, idleMs: calm ? 0 : nowMs }, actors.values());
    if (player) thinWhatCovers(player, nowMs);
    // A pointer aims at the steady picture.
    aimCamera();
  }

  session.on("scene", () => {
    for (const stop of scene.stops) stop();
    scene = openScene();
    aimCamera();
    followSession();
  });
  session.on("frame", () => {
    const { presenter } = scene;
    const nowMs = session.world.timeMs;
    touch();
    // Even for a frame that is never painted, so that each effect starts at its own place on the timeline.
    presenter.draw(nowMs - presenter.timeMs);
    tellOfRelic();
    const swingMs = session.bodies.get(session.playerId)?.swingMs ?? null;
    if (swingMs === null || swingMs > nowMs || swingMs === heardSwingMs) return;
    heardSwingMs = swingMs;
    presenter.play({ type: "sound", sound: "swing", volume: 0.3 });
  });
  session.on("seek", () => {
    toldDrop = session.found;
    scene.presenter.seek(session.world.timeMs);
    for (const { scale, lift, trail } of scene.actors.values())
      for (const eased of [scale, lift, trail]) eased.settle();
    touch();
  });
  session.on("state", followSession);
  session.on("config", followSession);
  reducedMotion.addEventListener("change", touch);
  followSession();

  new ResizeObserver(() => {
    camera.width = root.clientWidth;
    camera.height = root.clientHeight;
    camera.density = Math.min(devicePixelRatio, 2);
    canvas.width = Math.round(camera.width * camera.density);
    canvas.height = Math.round(camera.height * camera.density);
    draw();
  }).observe(root);

  // A mod's picture is decoded after it is first drawn, and a paused fight would keep the stand-in.
  setInterval(() => (session.mods.current.assets.size > 0 || session.scene.hasTables) && touch(), 300);
  requestAnimationFrame(function animate() {
    requestAnimationFrame(animate);
    if (isStale) draw();
  });

  return {
    get muted() {
      return isMuted;
    },
    set muted(muted) {
      isMuted = muted;
      followSession();
    },
    toWorld(clientX, clientY) {
      const { left, top } = canvas.getBoundingClientRect();
      return camera.toWorld({ x: clientX - left, y: clientY - top });
    },
  };
}
