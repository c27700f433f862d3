// Draws the floor and the bodies. The presenter draws and plays all the rest.
import type { Id } from "hitwire";
import { type Presenter, present } from "hitwire/present";
import { cssColor, type View, type ViewEntity } from "hitwire/view";
import { HEIGHT, type Point, REACH, WIDTH } from "../protocol.js";

interface Sprite extends Point {
  readonly entity: ViewEntity;
}

interface Game {
  readonly me: Id;
  positionOf(id: Id): Point | undefined;
  isSwinging(): boolean;
  onFrame(dtMs: number): void;
}

const TURN = Math.PI * 2;
/** Canvas pixels to a unit of the arena, which keeps it sharp when it is stretched. */
const DENSITY = 2;

export function element<T extends HTMLElement>(selector: string): T {
  const found = document.querySelector<T>(selector);
  if (!found) throw new Error(`The page has no ${selector}.`);
  return found;
}

export const canvas = Object.assign(element<HTMLCanvasElement>("canvas"), {
  width: WIDTH * DENSITY,
  height: HEIGHT * DENSITY,
});
const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
pen.scale(DENSITY, DENSITY);

/** The page stretches the arena to fit. */
export function project({ x, y }: Point): Point & { scale: number } {
  const scale = canvas.clientWidth / WIDTH;
  return { x: x * scale, y: y * scale, scale };
}

function disc(x: number, y: number, radius: number, color: string): void {
  pen.fillStyle = color;
  pen.beginPath();
  pen.arc(x, y, radius, 0, TURN);
  pen.fill();
}

function arc({ x, y }: Point, radius: number, from: number, turns: number, color: string): void {
  pen.strokeStyle = color;
  pen.lineWidth = 3;
  pen.beginPath();
  pen.arc(x, y, radius, from, from + turns * TURN);
  pen.stroke();
}

const radiusOf = ({ appearance }: ViewEntity) => 10 * appearance.scale;

function drawSprite({ x, y, entity }: Sprite, isMe: boolean): void {
  const { colors } = entity.appearance;
  const isPlayer = entity.role === "player";
  const radius = radiusOf(entity);
  pen.globalAlpha = entity.alive ? 1 : 0.2;
  const plain = isPlayer ? (isMe ? "#ffd76a" : "#7cc4ff") : "#5fc98a";
  disc(x, y + 3, radius, "#00000055");
  disc(x, y, radius, colors ? cssColor(colors[0]) : plain);
  for (const side of [-1, 1]) disc(x + side * radius * 0.35, y - radius * 0.15, radius * 0.16, "#10141f");

  pen.fillStyle = "#e8edf8";
  pen.fillText(isPlayer ? entity.name : (entity.appearance.evolution ?? ""), x, y + radius + 15);
  pen.globalAlpha = 1;
}

function drawFloor(): void {
  pen.font = "600 12px system-ui";
  pen.textAlign = "center";
  for (let column = 0; column * 40 < WIDTH; column++) {
    for (let row = 0; row * 40 < HEIGHT; row++) {
      pen.fillStyle = (column + row) % 2 ? "#1a2133" : "#1d2538";
      pen.fillRect(column * 40, row * 40, 40, 40);
    }
  }
}

/** By the server's clock, so that everyone sees the same point, whenever they joined. */
function drawProgress(view: View, sprites: ReadonlyMap<Id, Sprite>): void {
  let text = "";
  for (const { type, entity, startedMs, durationMs } of view.playing.values()) {
    const sprite = sprites.get(entity);
    if (type !== "music" || !sprite || !durationMs) continue;
    const elapsedMs = view.timeMs - startedMs;
    arc(sprite, radiusOf(sprite.entity) + 16, -TURN / 4, elapsedMs / durationMs, "#ffffff");
    text ||= `A transformation is ${(elapsedMs / 1000).toFixed(1)} s in.`;
  }
  element("#music").textContent = text;
}

export function showStage(view: View, game: Game): Presenter {
  const sprites = new Map<Id, Sprite>();
  view.bind<Sprite>({
    add(entity, { x, y }) {
      const sprite = { entity, x, y };
      sprites.set(entity.id, sprite);
      return sprite;
    },
    remove: (_sprite, { id }) => sprites.delete(id),
    teleport: (sprite, { position }) => sprite && Object.assign(sprite, { x: position.x, y: position.y }),
  });

  const presenter = present(view, {
    over: canvas,
    locate(id) {
      const sprite = sprites.get(id);
      return sprite && { x: sprite.x, y: sprite.y, radius: radiusOf(sprite.entity) };
    },
    project,
    show: { damageNumbers: true, healthBars: true, statusIcons: true },
  });

  let lastMs: number | undefined;
  requestAnimationFrame(function draw(now) {
    const dtMs = now - (lastMs ?? now);
    lastMs = now;
    const ease = 1 - Math.exp(-dtMs / 50);
    for (const [id, sprite] of sprites) {
      const { x, y } = game.positionOf(id) ?? sprite;
      sprite.x += (x - sprite.x) * ease;
      sprite.y += (y - sprite.y) * ease;
    }
    presenter.draw(dtMs);
    game.onFrame(dtMs);
    drawFloor();
    // Auras and fallen blood go between the floor and the bodies.
    presenter.paint(pen, "under");
    for (const [id, sprite] of sprites) drawSprite(sprite, id === game.me);
    const me = sprites.get(game.me);
    if (me?.entity.alive && game.isSwinging()) arc(me, REACH - 6, (now / 400) * TURN, 0.3, "#ffd76a");
    drawProgress(view, sprites);
    requestAnimationFrame(draw);
  });
  return presenter;
}
