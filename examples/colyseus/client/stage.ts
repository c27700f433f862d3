// Draws a view on the canvas.
import type { Id } from "hitwire";
import { type Aura, cssColor, type View, type ViewEntity } from "hitwire/view";
import { around, HEIGHT, type Point, REACH, WIDTH } from "../protocol.js";
import { beep, playTheme } from "./sound.js";

interface Sprite extends Point {
  readonly entity: ViewEntity;
  readonly auras: Set<Aura>;
}

/** A speck, or a text, that drifts and fades. */
interface Mote extends Point {
  readonly drift: Point;
  readonly color: string;
  readonly text?: string;
  readonly bornMs: number;
}

interface Game {
  readonly me: Id;
  positionOf(id: Id): Point | undefined;
  isSwinging(): boolean;
}

const MOTE_MS = 700;
const TURN = Math.PI * 2;
/** Canvas pixels to a unit of the arena, which keeps it sharp when it is stretched. */
const DENSITY = 2;

export function element<T extends HTMLElement>(selector: string): T {
  const found = document.querySelector<T>(selector);
  if (!found) throw new Error(`The page has no ${selector}.`);
  return found;
}

const canvas = Object.assign(element<HTMLCanvasElement>("canvas"), {
  width: WIDTH * DENSITY,
  height: HEIGHT * DENSITY,
});
const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
pen.scale(DENSITY, DENSITY);

/** Returns a function that shows a text in an element for a while. */
function caption(selector: string): (text: string, durationMs: number) => void {
  const box = element(selector);
  let timer: number | undefined;
  return (text, durationMs) => {
    box.textContent = text;
    clearTimeout(timer);
    timer = window.setTimeout(() => box.replaceChildren(), durationMs);
  };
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

function drawSprite(sprite: Sprite, isMe: boolean, worldMs: number): void {
  const { x, y, entity } = sprite;
  const { scale, colors } = entity.appearance;
  const isPlayer = entity.role === "player";
  const radius = 10 * scale;
  pen.globalAlpha = entity.alive ? 1 : 0.2;

  for (const aura of sprite.auras) {
    // By the server's clock, so that everyone sees the same point, whenever they joined.
    const elapsedMs = worldMs - aura.startedMs;
    const glow = cssColor(aura.colors[Math.floor(elapsedMs / 250) % 2]);
    disc(x, y, radius + 10 + 3 * Math.sin(elapsedMs / 120), `${glow}55`);
    if (aura.durationMs) arc(sprite, radius + 16, -TURN / 4, elapsedMs / aura.durationMs, "#ffffff");
  }
  const plain = isPlayer ? (isMe ? "#ffd76a" : "#7cc4ff") : "#5fc98a";
  disc(x, y + 3, radius, "#00000055");
  disc(x, y, radius, colors ? cssColor(colors[0]) : plain);
  for (const side of [-1, 1]) disc(x + side * radius * 0.35, y - radius * 0.15, radius * 0.16, "#10141f");

  if (entity.alive && entity.health < entity.maxHealth) {
    pen.fillStyle = "#000000aa";
    pen.fillRect(x - 12, y + radius + 5, 24, 3);
    pen.fillStyle = isPlayer ? "#8be28b" : "#ff6b6b";
    pen.fillRect(x - 12, y + radius + 5, (24 * entity.health) / entity.maxHealth, 3);
  }
  pen.fillStyle = "#e8edf8";
  pen.fillText(isPlayer ? entity.name : (entity.appearance.evolution ?? ""), x, y - radius - 5);
}

function drawFloor(): void {
  pen.globalAlpha = 1;
  pen.font = "600 12px system-ui";
  pen.textAlign = "center";
  for (let column = 0; column * 40 < WIDTH; column++) {
    for (let row = 0; row * 40 < HEIGHT; row++) {
      pen.fillStyle = (column + row) % 2 ? "#1a2133" : "#1d2538";
      pen.fillRect(column * 40, row * 40, 40, 40);
    }
  }
}

function drawMote({ x, y, drift, color, text, bornMs }: Mote, now: number): void {
  const age = Math.max(0, now - bornMs) / MOTE_MS;
  pen.globalAlpha = 1 - age;
  pen.fillStyle = color;
  if (text) pen.fillText(text, x + drift.x * age, y + drift.y * age);
  else pen.fillRect(x + drift.x * age, y + drift.y * age, 3, 3);
}

/** Returns a function that clears the stage and stops its music. */
export function showStage(view: View, game: Game): () => void {
  const sprites = new Set<Sprite>();
  const [banner, chat] = [caption("#banner"), caption("#chat")];
  let motes: Mote[] = [];
  function emit(at: Point | null, drift: Point, color: string, text?: string): void {
    // A hidden tab draws no frames, so its motes would pile up.
    if (at && !document.hidden) motes.push({ x: at.x, y: at.y, drift, color, text, bornMs: performance.now() });
  }

  let lastMs = 0;
  requestAnimationFrame(function draw(now) {
    const ease = 1 - Math.exp((lastMs - now) / 50);
    lastMs = now;
    drawFloor();
    for (const sprite of sprites) {
      const { id, alive } = sprite.entity;
      const { x, y } = game.positionOf(id) ?? sprite;
      sprite.x += (x - sprite.x) * ease;
      sprite.y += (y - sprite.y) * ease;
      drawSprite(sprite, id === game.me, view.timeMs);
      if (id === game.me && alive && game.isSwinging()) arc(sprite, REACH - 6, (now / 400) * TURN, 0.3, "#ffd76a");
    }
    motes = motes.filter(({ bornMs }) => now - bornMs < MOTE_MS);
    for (const mote of motes) drawMote(mote, now);

    const music = [...view.playing.values()].find(({ type }) => type === "music");
    const seconds = music && ((view.timeMs - music.startedMs) / 1000).toFixed(1);
    element("#music").textContent = music ? `A transformation is ${seconds} s in.` : "";
    requestAnimationFrame(draw);
  });

  return view.bind<Sprite>({
    add(entity, { x, y }) {
      const sprite = { entity, x, y, auras: new Set<Aura>() };
      sprites.add(sprite);
      return sprite;
    },
    remove: (sprite) => sprites.delete(sprite),
    teleport: (sprite, { position }) => sprite && Object.assign(sprite, { x: position.x, y: position.y }),
    aura({ auras }, aura) {
      auras.add(aura);
      return () => auras.delete(aura);
    },
    music: (_sprite, { volume }, elapsedMs) => playTheme(elapsedMs, volume),
    sound: (_sprite, { volume }) => beep(90, volume),
    particles(sprite, { color, count }) {
      for (let n = 0; n < Math.min(count, 60); n++) {
        emit(sprite, around({ x: 0, y: 0 }, Math.random() * TURN, 20 + Math.random() * 50), cssColor(color));
      }
    },
    hud: (_sprite, { text, durationMs }) => banner(text, durationMs),
    notification: (_sprite, { text }) => banner(text, 3000),
    chat: (_sprite, { text }) => chat(text, 5000),
    events: {
      damaged: (sprite, { amount }) => emit(sprite, { x: 0, y: -40 }, "#ffffff", String(Math.round(amount))),
    },
  });
}
