// Projectiles and orbiting blades. There may be thousands, so each is a stamp that is painted once.
import { DARK_RIM, rimOf } from "../colors.js";
import { clamp, type Spot, TAU } from "../maths.js";
import type { Sprites } from "../sprites.js";
import { type Context, type Frame, strokeEach } from "./frame.js";
import { oval } from "./shapes.js";
import { beside, faint, RADIANS, type Sighting, type Tints, tintsOf } from "./shots.js";

/** So that the smallest can be dodged. */
const LEAST_RADIUS_PX = 2.5;
const TRAIL_MS = 130;
/** A stamp reaches this many radii from its middle. */
const REACH = 1.5;
const STAMP_PX = 96;
const MOST_STAMPS = 192;
const MOST_NEW_STAMPS = 12;

/** Each paints about the origin, with a radius of 1, facing along x. */
const ART = {
  missile(context: Context, [body, core]: Tints): void {
    const glow = context.createRadialGradient(0, 0, 0.8, 0, 0, REACH);
    glow.addColorStop(0, faint(body, 0.5));
    glow.addColorStop(1, faint(body, 0));
    context.fillStyle = glow;
    context.fillRect(-REACH, -REACH, 2 * REACH, 2 * REACH);
    const ball = context.createRadialGradient(0.25, 0, 0.3, 0, 0, 1);
    ball.addColorStop(0, faint(core, 1));
    ball.addColorStop(1, faint(body, 1));
    oval(context, 0, 0, 1);
    strokeEach(context, [rimOf(body) ?? faint(body, 1), 0.2]);
    context.fillStyle = ball;
    context.fill();
  },
  blade(context: Context, [body, core]: Tints): void {
    for (const color of [body, core]) {
      context.beginPath();
      for (let point = 0; point < 4; point++) {
        context.rotate(TAU / 4);
        context.moveTo(0, 0);
        context.lineTo(0.3, color === body ? -0.3 : 0);
        context.quadraticCurveTo(0.7, color === body ? -0.3 : -0.1, 1.05, 0.25);
        context.quadraticCurveTo(0.6, 0.1, 0.3, 0.3);
      }
      if (color === body) strokeEach(context, [rimOf(body) ?? DARK_RIM, 0.22], [faint(body, 1), 0.1]);
      context.fillStyle = faint(color, 1);
      context.fill();
    }
    context.beginPath();
    oval(context, 0, 0, 0.17);
    context.fillStyle = faint(body, 1);
    context.fill();
  },
  trail(context: Context, [body, core]: Tints): void {
    for (const [color, width] of [
      [body, 1.3],
      [core, 0.5],
    ]) {
      const fade = context.createLinearGradient(-REACH, 0, REACH, 0);
      fade.addColorStop(0, faint(color, 0));
      fade.addColorStop(1, faint(color, 0.8));
      context.fillStyle = fade;
      context.beginPath();
      context.moveTo(REACH, -width);
      context.quadraticCurveTo(0, -width * 0.7, -REACH, 0);
      context.quadraticCurveTo(0, width * 0.7, REACH, width);
      context.fill();
    }
  },
};

interface Placed extends Spot {
  readonly radius: number;
  /** Roughly how many it paints. */
  readonly pixels: number;
}

export class Missiles {
  readonly #stamps = new Map<string, HTMLCanvasElement>();
  #mayPaint = 0;
  /** The context's own transform, which is set anew for each stamp as that is quicker than saving it. */
  #base = new DOMMatrix();

  begin(context: Context): void {
    this.#base = context.getTransform();
    this.#mayPaint = MOST_NEW_STAMPS;
  }

  /** Puts the context's transform back. */
  end(context: Context): void {
    context.setTransform(this.#base);
  }

  /** Nothing if it is out of sight. */
  placeOf({ bodies, width, height }: Frame, { shot, at }: Sighting): Placed | undefined {
    const place = bodies.place(at);
    if (!place) return undefined;
    const [{ x, y }, radius] = [place, clamp(shot.radius * place.scale, LEAST_RADIUS_PX, 4 * (width + height))];
    const slack = radius * REACH + 60;
    const isSeen = x > -slack && x < width + slack && y > -slack && y < height + slack;
    return isSeen ? { x, y, radius, pixels: (2 * radius) ** 2 } : undefined;
  }

  draw(frame: Frame, sprites: Sprites, seen: Sighting, place: Placed, hasTrail: boolean): void {
    const [{ context, calm }, { shot, form, ageMs }, { x, y, radius }] = [frame, seen, place];
    // Where it was a moment ago gives both its heading on the screen and its trail.
    const seconds = clamp(ageMs, 1, TRAIL_MS) / 1000;
    const turned = clamp(shot.turn * seconds * RADIANS, -0.7, 0.7) || 1e-3;
    const back = Math.min(shot.speed * seconds, 40 * shot.radius || Infinity);
    const tail = shot.orbit
      ? beside(frame, seen, shot.orbit * (Math.cos(turned) - 1), -shot.orbit * Math.sin(turned))
      : beside(frame, seen, -back, 0);
    const [dx, dy] = tail ? [x - tail.x, y - tail.y] : [0, 0];
    if (shot.sprite) {
      const behind = beside(frame, seen, -(shot.radius || 1e-3), 0) ?? place;
      this.end(context);
      if (sprites.draw(context, shot.sprite, x, y, radius, Math.atan2(y - behind.y, x - behind.x), seen.spriteMs))
        return;
    }
    const tints = tintsOf(shot);
    const length = Math.sqrt(dx * dx + dy * dy);
    const [cos, sin] = length > 0 ? [dx / length, dy / length] : [1, 0];
    if (hasTrail && length > radius) {
      const half = Math.min(length, 14 * radius) / 2;
      const width = form === "blade" ? radius * 0.6 : radius;
      this.#stamp(context, "trail", tints, x - cos * half, y - sin * half, cos, sin, half / REACH, width / REACH);
    }
    const spin = calm ? 0 : (seen.spriteMs / 90) * (shot.turn < 0 ? -1 : 1);
    if (form === "blade") this.#stamp(context, form, tints, x, y, Math.cos(spin), Math.sin(spin), radius, radius);
    else this.#stamp(context, "missile", tints, x, y, cos, sin, radius, radius);
  }

  #stamp(context: Context, art: keyof typeof ART, tints: Tints, ...where: number[]): void {
    const [x, y, cos, sin, long, wide] = where;
    const stamp = this.#stampOf(art, tints);
    if (!stamp) return;
    const { a, d } = this.#base;
    context.setTransform(a * cos * long, d * sin * long, -a * sin * wide, d * cos * wide, a * x, d * y);
    context.drawImage(stamp, -REACH, -REACH, 2 * REACH, 2 * REACH);
  }

  /** Only a few are painted in a frame, as a mod may have a thousand colours. The rest borrow the last of their kind. */
  #stampOf(art: keyof typeof ART, tints: Tints): HTMLCanvasElement | undefined {
    const key = `${art} ${tints[0]} ${tints[1]}`;
    const known = this.#stamps.get(key);
    if (known || this.#mayPaint-- <= 0) return known ?? this.#stamps.get(art);
    if (this.#stamps.size >= MOST_STAMPS) this.#stamps.clear();
    const stamp = Object.assign(document.createElement("canvas"), { width: STAMP_PX, height: STAMP_PX });
    const [context, unit] = [stamp.getContext("2d") as Context, STAMP_PX / 2 / REACH];
    context.setTransform(unit, 0, 0, unit, STAMP_PX / 2, STAMP_PX / 2);
    context.lineJoin = "round";
    ART[art](context, tints);
    this.#stamps.set(key, stamp).set(art, stamp);
    return stamp;
  }
}
