// Draws an actor: its shadow, body and weapon, and the marks above its head.
import { type Actor, FEET } from "./actor.ts";
import { INK, oval, Pen, STEPS } from "./art/pen.ts";
import { PHASES, resolutionFor, type Sheet, sheetOf } from "./art/sprites.ts";
import { WEAPON_LOOKS } from "./art/things.ts";
import type { Frame } from "./camera.ts";
import { clamp, colorOf, easeOut, TAU } from "./maths.ts";

const FLASH_MS = 110;
const SWING_MS = 220;
const WIND_UP_MS = 450;
const FALL_MS = 700;
const POP_MS = 260;

const within = (ageMs: number, spanMs: number): boolean => ageMs >= 0 && ageMs < spanMs;

function sheetFor(actor: Actor, { camera }: Frame): Sheet {
  const { appearance } = actor.entity;
  const resolution = resolutionFor(camera.zoom * camera.density * appearance.scale);
  if (actor.sheet?.resolution !== resolution)
    actor.sheet = sheetOf(actor.look, appearance.prop ? {} : appearance, resolution);
  return actor.sheet;
}

function isWalking({ body, entity }: Actor): boolean {
  return body !== undefined && entity.control.mode !== "hold" && Math.abs(body.vx) + Math.abs(body.vy) > 0.3;
}

function phaseOf(actor: Actor, { nowMs, idleMs }: Frame): number {
  if (!actor.entity.alive || actor.entity.appearance.prop || actor.state?.stunned === "frozen") return 0;
  const beats = isWalking(actor) ? nowMs / 60 : idleMs / (actor.look.name === "bat" ? 50 : 150);
  return Math.floor(beats + actor.seed) % PHASES;
}

/** Whether one copy of a sprite is all that it takes, as it is for most of a crowd. */
export function isPlain({ look, entity, auras, state, spin }: Actor, nowMs: number): boolean {
  if (look.name !== "minion" || !entity.alive || auras > 0 || state?.stunned) return false;
  return !entity.appearance.evolution && !within(nowMs - spin.startMs, spin.durationMs);
}

/** Copies a sprite to whole pixels. The context must be in device pixels. */
export function stamp(actor: Actor, frame: Frame): void {
  const { context, camera, nowMs, calm } = frame;
  const sheet = sheetFor(actor, frame);
  const wash = !calm && within(nowMs - actor.hitMs, FLASH_MS) ? "hit" : undefined;
  context.drawImage(
    sheet.sprite(phaseOf(actor, frame), true, actor.facing < 0, wash),
    Math.round((camera.left + actor.x * camera.zoom) * camera.density) - sheet.originX,
    Math.round((camera.top + (actor.y + FEET) * camera.zoom) * camera.density) - sheet.originY,
  );
}

/** How long ago it swung, which is negative while it winds up. */
function swingAge({ body, entity }: Actor, nowMs: number): number {
  return body?.swingMs == null || !entity.alive || entity.appearance.prop ? Infinity : nowMs - body.swingMs;
}

/** The dead fade away, but for a player, who waits to rise. */
function opacityOf({ entity, diedMs }: Actor, nowMs: number): number {
  if (entity.alive) return 1;
  return clamp(1.6 - (1.6 * Math.abs(nowMs - diedMs)) / FALL_MS, entity.role === "player" ? 0.5 : 0, 1);
}

export function drawFootprint(actor: Actor, { context, nowMs }: Frame): void {
  const radius = (actor.look.width * actor.scale.at(nowMs) * 0.52) / (1 + actor.lift.at(nowMs) * 0.25);
  context.fillStyle = `rgb(12 28 22 / ${0.33 * opacityOf(actor, nowMs)})`;
  context.fill(oval(actor.x, actor.y + FEET, radius, radius * 0.38));
  if (actor.body?.isElite && actor.entity.alive) {
    Object.assign(context, { strokeStyle: "#ffd23f", lineWidth: 0.12 });
    context.stroke(oval(actor.x, actor.y + FEET, radius + 0.25, (radius + 0.25) * 0.45));
  }

  const age = swingAge(actor, nowMs);
  if (age >= 0 || !actor.body) return;
  const { aim, reach } = actor.body;
  context.fillStyle = "#ff304438";
  for (const share of [1, clamp(1 + age / WIND_UP_MS, 0, 1)]) {
    context.beginPath();
    context.moveTo(actor.x, actor.y);
    context.arc(actor.x, actor.y, reach * share, aim - 0.8, aim + 0.8);
    context.fill();
  }
}

function copy(context: CanvasRenderingContext2D, sheet: Sheet, sprite: ImageBitmap): void {
  const unit = 1 / sheet.resolution;
  context.drawImage(sprite, -sheet.originX * unit, -sheet.originY * unit, sprite.width * unit, sprite.height * unit);
}

export function drawFigure(actor: Actor, frame: Frame): void {
  const { context, nowMs, calm } = frame;
  const { entity, look, spin } = actor;
  const opacity = opacityOf(actor, nowMs);
  if (opacity === 0) return;
  const [scale, feet, age] = [actor.scale.at(nowMs), actor.at(0, nowMs), swingAge(actor, nowMs)];
  const windUp = age < 0 ? clamp(1 + age / WIND_UP_MS, 0, 1) : 0;
  const strike = within(age, SWING_MS) ? 1 - age / SWING_MS : 0;
  const isHit = !calm && within(nowMs - actor.hitMs, FLASH_MS);
  const pop = !calm && within(nowMs - actor.changedMs, POP_MS) ? 1 - (nowMs - actor.changedMs) / POP_MS : 0;
  const squash = 1 + (isHit ? 0.12 : 0) + windUp * 0.1 + Math.sin(pop * TAU) * 0.18;
  const isSpinning = !calm && within(nowMs - spin.startMs, spin.durationMs);
  const turn = isSpinning ? Math.cos(((nowMs - spin.startMs) * spin.degreesPerSecond * TAU) / 360_000) : 1;
  const [aim, lunge] = [actor.body?.aim ?? 0, strike * 0.35 - windUp * 0.15];

  context.save();
  context.globalAlpha = opacity;
  context.translate(feet.x + Math.cos(aim) * lunge, feet.y + Math.sin(aim) * lunge);
  context.scale(scale * actor.facing * turn * squash, scale / squash);
  if (!entity.alive) context.rotate(-1.45 * easeOut(Math.abs(nowMs - actor.diedMs) / 300));
  else if (actor.state?.stunned === "dizzy") context.rotate(Math.sin(frame.idleMs / 130) * 0.16);
  else context.rotate(strike * 0.2 - windUp * 0.22);
  const sheet = sheetFor(actor, frame);
  const wash = isHit ? "hit" : actor.state?.stunned === "frozen" ? "frozen" : undefined;
  copy(context, sheet, sheet.sprite(phaseOf(actor, frame), isWalking(actor), false, wash));
  if (look.weapon) {
    const weapon = sheetOf(WEAPON_LOOKS[look.weapon], {}, sheet.resolution);
    context.translate(0.42, look.weapon === "spear" ? -0.85 : -0.52);
    context.rotate(0.45 - windUp * 1.7 + (strike > 0 ? Math.sin(Math.sqrt(1 - strike * 0.9) * Math.PI) * 2 : 0));
    copy(context, weapon, weapon.sprite(0, false));
  }
  context.restore();
  if (strike > 0) drawSlash(actor, context, 1 - strike);
  if (actor.state?.stunned) drawStun(actor, frame);
}

function drawSlash({ x, y, body, entity, facing }: Actor, context: CanvasRenderingContext2D, progress: number): void {
  if (!body) return;
  const [tail, tip] = [-1.15 + progress * 1.3, 0.2 + easeOut(progress * 1.6)];
  context.save();
  context.translate(x, y - 0.25);
  context.rotate(body.aim);
  context.scale(body.reach, body.reach * facing);
  context.globalAlpha = 1 - progress ** 2;
  context.fillStyle = entity.role === "player" ? "#f4fbff" : "#ffb199";
  context.beginPath();
  context.arc(0, 0, 1, tail, tip);
  const middle = tail * 0.35 + tip * 0.65;
  context.quadraticCurveTo(Math.cos(middle) * 0.8, Math.sin(middle) * 0.8, Math.cos(tail), Math.sin(tail));
  context.fill();
  context.restore();
}

function drawStun(actor: Actor, { context, nowMs, idleMs }: Frame): void {
  const pen = new Pen(context);
  const size = actor.scale.at(nowMs) / STEPS;
  if (actor.state?.stunned === "frozen") {
    const { x, y } = actor.at(0, nowMs);
    const top = -actor.look.height * STEPS - 3;
    pen.at(
      x,
      y,
      () => {
        const block = `M-14 2L-16 ${top * 0.6}L-9 ${top}L3 ${top - 3}L14 ${top * 0.8}L16-6L12 3Z`;
        pen.mark(block, "#aee9ff66");
        pen.line(`${block}M-11 ${top * 0.55}l5-8M-10 ${top * 0.35}l3-4`, "#f0fcff", 1.2);
      },
      0,
      size,
    );
    return;
  }
  const { x, y } = actor.at(1, nowMs);
  for (let star = 0; star < 3; star++) {
    const angle = idleMs / 200 + (star * TAU) / 3;
    const draw = (): void => pen.shape("M0-4L1.2-1.2L4 0L1.2 1.2L0 4L-1.2 1.2L-4 0L-1.2-1.2Z", "#ffe14d");
    pen.at(x + Math.cos(angle) * 11 * size, y + Math.sin(angle) * 3.5 * size, draw, angle, size);
  }
}

/** A health bar once it is hurt, and a gem for each item that a shape changer carries. */
export function drawBadges(actor: Actor, { context, nowMs }: Frame): void {
  const { entity, healthShare } = actor;
  if (!entity.alive || entity.appearance.prop) return;
  const { x, y: centre, radius } = actor.located(nowMs);
  const y = centre - radius;
  if (healthShare < 1) {
    const width = clamp(actor.look.width * actor.scale.at(nowMs), 0.8, 2.4);
    context.fillStyle = INK;
    context.fillRect(x - width / 2 - 0.05, y - 0.35, width + 0.1, 0.23);
    context.fillStyle = "#fff3d6";
    context.fillRect(x - width / 2, y - 0.3, width * actor.trail.at(nowMs), 0.13);
    context.fillStyle = entity.role === "enemy" ? "#ff4d5e" : "#5fd38d";
    context.fillRect(x - width / 2, y - 0.3, width * healthShare, 0.13);
  }
  const items = actor.state?.shape?.items.slice(0, 8) ?? [];
  for (const [index, { slot }] of items.entries()) {
    const pen = new Pen(context);
    const gem = (): void => pen.shape("M-2-2.6H2L3.4-0.6L0 3.4L-3.4-0.6Z", colorOf(slot));
    pen.at(x + (index - (items.length - 1) / 2) * 0.42, y - 0.62, gem, 0, 1 / STEPS);
  }
}

function dashedRing(context: CanvasRenderingContext2D, ring: Path2D, color: string, offset: number): void {
  context.setLineDash([0.3, 0.22]);
  context.lineDashOffset = offset;
  context.lineWidth = 0.07;
  context.strokeStyle = color;
  context.stroke(ring);
  context.setLineDash([]);
}

export function drawSelection(actor: Actor, { context, nowMs, idleMs }: Frame): void {
  const radius = actor.look.width * actor.scale.at(nowMs) * 0.55 + 0.25;
  dashedRing(context, oval(actor.x, actor.y + FEET, radius, radius * 0.45), "#fff3a8", idleMs / 900);
}

export function drawPointer(actor: Actor, { context, nowMs, idleMs }: Frame): void {
  const pen = new Pen(context);
  const { x, y } = actor.at(1, nowMs);
  pen.at(x, y - 0.6 + Math.sin(idleMs / 160) * 0.12, () => pen.shape("M0 0L-6-9H6Z", "#ffe14d"), 0, 2 / STEPS);
}

/** A mimic's radius, its home, and its way back there. */
export function drawLair({ body, entity, x, y }: Actor, { context, idleMs }: Frame): void {
  if (!body?.lair || !entity.alive) return;
  const { lair } = body;
  const color = entity.appearance.prop ? "#fff6d8" : "#ff7d8a";
  const ring = oval(x, y, lair.radius, lair.radius);
  context.fillStyle = `${color}16`;
  context.fill(ring);
  dashedRing(context, ring, `${color}aa`, idleMs / 2500);
  context.fillStyle = "#5d4327aa";
  context.fill(oval(lair.x, lair.y + FEET, 0.75, 0.34));
  dashedRing(context, oval(lair.x, lair.y + FEET, 0.75, 0.34), "#f3dca6", 0);
  if (entity.control.mode !== "walk") return;
  dashedRing(context, new Path2D(`M${x} ${y + FEET}L${lair.x} ${lair.y + FEET}`), "#fff6d8", -idleMs / 600);
}
