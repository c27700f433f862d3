// Relics on the ground, and a tray of those that the player holds.
import "./relics.css";
import { h, setText } from "../dom.ts";
import { relicsOf } from "../game/loot.ts";
import type { Session } from "../types.ts";
import { wordsFor } from "../words.ts";
import { FEET } from "./actor.ts";
import { newCanvas, oval, Pen, STEPS } from "./art/pen.ts";
import { drawRelic } from "./art/relics.ts";
import type { Frame } from "./camera.ts";

const HOP_FRAMES = 30;
const CAPTION_FRAMES = 180;
const ICON_PIXELS = 66;

export function drawDrops({ loot, frame }: Session, { context, idleMs, calm }: Frame): void {
  const pen = new Pen(context);
  for (const { effect, x, y, frame: droppedFrame } of loot.drops) {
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

function iconOf(effect: string): HTMLCanvasElement {
  const pen = new Pen(newCanvas(ICON_PIXELS, ICON_PIXELS));
  pen.at(ICON_PIXELS / 2, ICON_PIXELS / 2, () => drawRelic(pen, effect), 0, ICON_PIXELS / 22);
  return pen.context.canvas;
}

/** It follows the session by itself. */
export function relicTray(session: Session): HTMLElement[] {
  const tray = h("ul", { class: "stage-relics", "aria-label": "Relics held" });
  const [title, about] = [h("strong"), h("span")];
  const caption = h("p", { class: "stage-found", role: "status" }, title, about);

  const listRelics = () =>
    relicsOf(session.world).map(({ effect }) => {
      const { name, description } = wordsFor(session, effect);
      const count = h("b");
      return { effect, name: name ?? effect, description, count, item: h("li", {}, iconOf(effect), count) };
    });
  let relics: ReturnType<typeof listRelics> = [];

  function show(): void {
    const { view, playerId, loot, frame } = session;
    const effects = view.entities.get(playerId)?.effects ?? {};
    const latest = loot.taken && frame - loot.taken.frame < CAPTION_FRAMES ? loot.taken.effect : null;
    caption.hidden = !relics.some(({ effect }) => effect === latest && effect in effects);
    for (const { effect, name, description, count, item } of relics) {
      const stacks = effects[effect]?.stacks ?? 0;
      item.hidden = stacks === 0;
      item.ariaLabel = `${name} × ${stacks}`;
      item.classList.toggle("stage-latest", effect === latest);
      setText(count, String(stacks));
      if (effect !== latest) continue;
      setText(title, item.ariaLabel);
      setText(about, description ?? "");
    }
  }

  function reload(): void {
    relics = listRelics();
    tray.replaceChildren(...relics.map(({ item }) => item));
    show();
  }

  for (const event of ["scene", "config"] as const) session.on(event, reload);
  for (const event of ["frame", "seek"] as const) session.on(event, show);
  reload();
  return [tray, caption];
}
