// Zones, beams and cones. They lie on the ground, so each point of their outline goes through the camera.
import type { Place } from "../bodies.js";
import { rimOf } from "../colors.js";
import { clamp, noise, TAU } from "../maths.js";
import type { Sprites } from "../sprites.js";
import { type Context, type Frame, strokeEach } from "./frame.js";
import { star } from "./shapes.js";
import { beside, faint, RADIANS, type Sighting, tintsOf } from "./shots.js";

const LEAST_HALF_WIDTH_PX = 1.5;
/** Further off the screen than this, a canvas loses its precision. */
const FAR_PX = 1e6;

type Line = (Place | undefined)[];

export interface Area {
  readonly outline: Line;
  /** Roughly how many it paints. */
  readonly pixels: number;
}

/** Points on a circle about a point of the shot's axis, from one angle to another. Its middle may `dip` inward. */
function arcOf(frame: Frame, seen: Sighting, along: number, radius: number, from: number, to: number, dip = 0): Line {
  const steps = Math.ceil(Math.abs(to - from) * (seen.form === "beam" ? 2 : 7.5)) || 1;
  return Array.from({ length: steps + 1 }, (_, step) => {
    const angle = from + ((to - from) * step) / steps;
    const distance = radius * (1 - dip * Math.sin((Math.PI * step) / steps));
    return beside(frame, seen, along + distance * Math.cos(angle), distance * Math.sin(angle));
  });
}

/** A straight line has points along it too, as one end may be behind the camera. */
function rayOf(frame: Frame, seen: Sighting, length: number, angle: number, across: number): Line {
  const [cos, sin] = [length * Math.cos(angle), length * Math.sin(angle)];
  return [0, 1 / 16, 1 / 8, 1 / 4, 1 / 2, 3 / 4, 1].map((part) => beside(frame, seen, cos * part, sin * part + across));
}

const halfArcOf = ({ shot }: Sighting): number => (Math.min(shot.arc, 360) * RADIANS) / 2;

function halfWidthOf(frame: Frame, seen: Sighting): number {
  return Math.max(seen.shot.radius, LEAST_HALF_WIDTH_PX / (frame.bodies.place(seen.at)?.scale ?? Infinity));
}

function beamOf(frame: Frame, seen: Sighting, part: number): Line {
  const [{ length }, half] = [seen.shot, halfWidthOf(frame, seen) * part];
  return [
    ...arcOf(frame, seen, 0, half, TAU / 4, (3 * TAU) / 4),
    ...rayOf(frame, seen, length, 0, -half),
    ...arcOf(frame, seen, length, half, -TAU / 4, TAU / 4),
    ...rayOf(frame, seen, length, 0, half).reverse(),
  ];
}

function outlineOf(frame: Frame, seen: Sighting): Line {
  const [{ radius, length, arc }, half] = [seen.shot, halfArcOf(seen)];
  if (seen.form === "beam") return beamOf(frame, seen, 1);
  if (seen.form === "zone") return arcOf(frame, seen, 0, halfWidthOf(frame, seen), 0, TAU);
  const rim = arcOf(frame, seen, 0, length + radius, -half, half);
  if (arc >= 360) return rim;
  return [...rayOf(frame, seen, length, -half, 0), ...rim, ...rayOf(frame, seen, length, half, 0).reverse()];
}

/** Nothing if it is out of sight. */
export function areaOf(frame: Frame, seen: Sighting): Area | undefined {
  const { width, height } = frame;
  const centre = frame.bodies.place(seen.at);
  const reach = 4 * (seen.shot.radius + seen.shot.length) * (centre?.scale ?? 0) + width + height;
  if (centre && Math.abs(centre.x) + Math.abs(centre.y) > reach) return undefined;
  const outline = outlineOf(frame, seen);
  const points = outline.filter((point) => point !== undefined);
  const [xs, ys] = [points.map(({ x }) => clamp(x, 0, width)), points.map(({ y }) => clamp(y, 0, height))];
  const box = (Math.max(...xs) - Math.min(...xs)) * (Math.max(...ys) - Math.min(...ys));
  if (points.length < 3 || !(box > 0)) return undefined;
  const beam = (width + height) * 2 * seen.shot.radius * points[0].scale;
  return { outline, pixels: seen.form === "beam" ? Math.min(box, beam) : box };
}

function trace(context: Context, line: Line): void {
  context.beginPath();
  for (const point of line) if (point) context.lineTo(clamp(point.x, -FAR_PX, FAR_PX), clamp(point.y, -FAR_PX, FAR_PX));
}

function fill(context: Context, line: Line, color: string): void {
  trace(context, line);
  context.closePath();
  context.fillStyle = color;
  context.fill();
}

/** A zone's picture lies on the ground, a beam's is stretched along it, and a cone's turns about its tip. */
function drawPicture(frame: Frame, sprites: Sprites, seen: Sighting): boolean {
  const [{ context }, { sprite, length, radius }, isBeam] = [frame, seen.shot, seen.form === "beam"];
  if (!sprite) return false;
  const [long, wide] = isBeam ? [length, halfWidthOf(frame, seen)] : [length + radius, length + radius];
  const [start, end] = [beside(frame, seen, isBeam ? 0 : -long, 0), beside(frame, seen, long, 0)];
  const [left, right] = [-wide, wide].map((across) => beside(frame, seen, isBeam ? long / 2 : 0, across));
  if (!start || !end || !left || !right) return false;
  context.save();
  const [x, y] = [(start.x + end.x) / 2, (start.y + end.y) / 2];
  context.transform(end.x - x, end.y - y, (right.x - left.x) / 2, (right.y - left.y) / 2, x, y);
  if (seen.form === "zone" && frame.coversBodies) context.globalAlpha *= 0.7;
  const isDrawn = sprites.draw(context, sprite, 0, 0, 1, 0, seen.spriteMs, isBeam);
  context.restore();
  return isDrawn;
}

/** Without `isFull` it is only a tint and an edge. */
export function drawArea(frame: Frame, sprites: Sprites, seen: Sighting, { outline }: Area, isFull: boolean): void {
  if (drawPicture(frame, sprites, seen)) return;
  const [{ context, calm }, { shot, form }] = [frame, seen];
  const [body, core] = tintsOf(shot);
  const seconds = calm ? 0.4 : seen.ageMs / 1000;
  const edge = (line: Line, width: number): void => {
    trace(context, line);
    const glow = rimOf(body) ?? faint(body, 0.25);
    strokeEach(context, [glow, width + 4], [faint(body, 1), width + 1], [faint(core, 0.9), width / 2]);
  };
  fill(context, outline, faint(body, form === "beam" ? 0.45 : 0.17));
  if (!isFull) strokeEach(context, [faint(body, 0.9), 1.5]);
  else if (form === "beam") {
    strokeEach(context, [rimOf(body) ?? faint(body, 0.18), 5], [faint(body, 0.9), 1.5]);
    fill(context, beamOf(frame, seen, 0.72), faint(body, 0.85));
    fill(context, beamOf(frame, seen, 0.36 + 0.06 * Math.sin(seconds * 12)), faint(core, 1));
  } else {
    const [reach, half] = [shot.radius + shot.length, form === "zone" ? TAU / 2 : halfArcOf(seen)];
    const ring = (part: number, dip = 0): Line => arcOf(frame, seen, 0, reach * part, -half, half, dip);
    const rim = ring(1);
    // A cone's bands are crescents, like the sweep of a blade.
    for (const part of form === "zone" ? [0.8, 0.91] : [0.7, 0.8, 0.9])
      fill(context, [...rim, ...(form === "zone" ? ring(part) : ring(1, 1 - part)).reverse()], faint(body, 0.16));
    const ripple = (seconds * (form === "zone" ? 0.7 : 2)) % 1;
    trace(context, ring(ripple));
    strokeEach(context, [faint(body, 0.6 * Math.sin(ripple * Math.PI)), 2]);
    edge(rim, 2);
  }
  if (isFull && !calm) drawGlints(frame, seen, seconds, body, core);
}

/** They drift outward, or along a beam. */
function drawGlints(frame: Frame, seen: Sighting, seconds: number, body: number, core: number): void {
  const [{ context }, { shot, form }] = [frame, seen];
  context.beginPath();
  for (let index = 0; index < 7; index++) {
    const turns = seconds * 0.9 + index / 7;
    const [life, side] = [turns % 1, 2 * noise(Math.floor(turns), index) - 1];
    const angle = side * (form === "zone" ? Math.PI : halfArcOf(seen));
    const distance = (shot.length || shot.radius) * (form === "beam" ? life : 0.3 + 0.6 * life);
    const across = form === "beam" ? side * shot.radius * 1.5 : distance * Math.sin(angle);
    const spot = beside(frame, seen, distance * Math.cos(angle), across);
    if (spot) star(context, spot.x, spot.y, Math.min(6, (distance * spot.scale) / 5) * Math.sin(life * Math.PI));
  }
  strokeEach(context, [faint(body, 0.8), 1.5]);
  context.fillStyle = faint(core, 1);
  context.fill();
}
