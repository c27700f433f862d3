// How the meadow and each kind of zone are painted, in world units.
import type { Scene, Zone } from "../types.ts";
import { INK, type Pen, STEPS } from "./art/pen.ts";
import { noise } from "./maths.ts";

/** How far the painted land goes beyond the scene. */
export const MARGIN = 6;

function rounded({ x, y, width, height }: Zone, grow: number, radius: number): Path2D {
  const path = new Path2D();
  path.roundRect(x - grow, y - grow, Math.max(0, width + 2 * grow), Math.max(0, height + 2 * grow), radius);
  return path;
}

/** A zone's outline as nature would draw it: `roughness` is how far it strays, and `waves` how often in a unit. */
export function ragged({ x, y, width, height }: Zone, grow: number, roughness: number, waves: number): Path2D {
  const path = new Path2D();
  const corner = Math.min(1.3, width / 3, height / 3);
  const corners = [
    [x + width - corner, y + height - corner],
    [x + corner, y + height - corner],
    [x + corner, y + corner],
    [x + width - corner, y + corner],
  ] as const;
  const point = (left: number, top: number, angle: number): void => {
    const [across, down] = [left + Math.cos(angle) * corner, top + Math.sin(angle) * corner];
    const stray = Math.sin((across + down * 1.3) * waves) + Math.sin((across * 1.7 - down * 2.1) * waves) * 0.5;
    path.lineTo(
      across + Math.cos(angle) * (grow + stray * roughness),
      down + Math.sin(angle) * (grow + stray * roughness),
    );
  };
  for (const [side, [left, top]] of corners.entries()) {
    const [nextLeft, nextTop] = corners[(side + 1) % 4];
    const steps = Math.ceil(Math.hypot(nextLeft - left, nextTop - top) * 4);
    for (let step = 0; step < 8; step++) point(left, top, ((side + step / 8) * Math.PI) / 2);
    for (let step = 0; step < steps; step++)
      point(
        left + ((nextLeft - left) * step) / steps,
        top + ((nextTop - top) * step) / steps,
        ((side + 1) * Math.PI) / 2,
      );
  }
  path.closePath();
  return path;
}

/** A sea or a forest that meets the scene's edge goes on past it. */
export function unbounded(zone: Zone, scene: Scene): Zone {
  if (zone.kind !== "sea" && zone.kind !== "forest") return zone;
  const [x, y] = [zone.x <= 0 ? -MARGIN : zone.x, zone.y <= 0 ? -MARGIN : zone.y];
  const right = zone.x + zone.width + (zone.x + zone.width >= scene.width ? MARGIN : 0);
  const bottom = zone.y + zone.height + (zone.y + zone.height >= scene.height ? MARGIN : 0);
  return { kind: zone.kind, x, y, width: right - x, height: bottom - y };
}

export function scatter(
  area: Omit<Zone, "kind">,
  perUnit: number,
  seed: number,
  draw: (x: number, y: number, roll: number) => void,
): void {
  for (let index = 0; index < area.width * area.height * perUnit; index++) {
    draw(
      area.x + noise(index, seed) * area.width,
      area.y + noise(index, seed + 1) * area.height,
      noise(index, seed + 2),
    );
  }
}

export function paintMeadow(pen: Pen, { width, height }: Scene): void {
  const all = { x: -MARGIN, y: -MARGIN, width: width + 2 * MARGIN, height: height + 2 * MARGIN };
  pen.context.fillStyle = "#5a9e52";
  pen.context.fillRect(all.x, all.y, all.width, all.height);
  scatter(all, 0.3, 10, (x, y, roll) =>
    pen.dot(x, y, 0.8 + roll * 1.5, roll > 0.5 ? "#86c25c22" : "#2f7a4c20", 0.5 + roll * 0.7),
  );
  const clearing = { x: width * 0.36, y: height * 0.38, width: width * 0.28, height: height * 0.26 };
  scatter(clearing, 1.3, 20, (x, y, roll) => pen.dot(x, y, 0.7 + roll * 1.3, "#c4ab6a2c", 0.5 + roll * 0.7));
  scatter(all, 0.9, 30, (x, y, roll) =>
    pen.line(
      `M${x - 0.12} ${y - 0.13}l0.06 0.13m0.06-0.2v0.2m0.12-0.14l-0.06 0.14`,
      roll > 0.6 ? "#8fcf6a" : "#43874a",
      0.045,
    ),
  );
  scatter(all, 0.09, 40, (x, y, roll) => {
    if (roll < 0.25) {
      pen.dot(x, y + 0.04, 0.17, "#2f5c3c", 0.11);
      pen.dot(x, y, 0.15, "#aab2b4", 0.1);
      return;
    }
    const petals = roll < 0.6 ? "#fff8ea" : roll < 0.8 ? "#ffb3d0" : "#b9c8ff";
    for (let petal = 0; petal < 5; petal++)
      pen.dot(x + Math.cos(petal * 1.26) * 0.07, y + Math.sin(petal * 1.26) * 0.07, 0.05, petals);
    pen.dot(x, y, 0.04, "#ffc93f");
  });
}

function masonry(pen: Pen, area: Omit<Zone, "kind">, course: number, length: number, hue: string, light: number): void {
  const { context } = pen;
  context.save();
  context.beginPath();
  context.rect(area.x, area.y, area.width, area.height);
  context.clip();
  context.fillStyle = `hsl(${hue} ${light - 17}%)`;
  context.fill();
  for (let row = 0; row * course < area.height; row++) {
    for (let column = -(row % 2) / 2; column * length < area.width; column++) {
      context.fillStyle = `hsl(${hue} ${light + noise(row, column * 2 + 9) * 9 - 4}%)`;
      context.beginPath();
      context.roundRect(
        area.x + column * length + 0.025,
        area.y + row * course + 0.025,
        length - 0.05,
        course - 0.05,
        0.07,
      );
      context.fill();
    }
  }
  context.restore();
}

export const ZONES: Record<Zone["kind"], (pen: Pen, zone: Zone) => void> = {
  forest(pen, zone) {
    for (const grow of [0.35, 0, -0.35]) pen.mark(ragged(zone, grow, 0.2, 1.4), "#17513c3c");
    scatter(zone, 1.5, 50, (x, y, roll) => pen.dot(x, y, 0.09, roll > 0.5 ? "#c9903f99" : "#7db85499", 0.05));
  },
  sea(pen, zone) {
    pen.mark(ragged(zone, 0.85, 0.16, 1.1), "#c9bb7a88");
    pen.mark(ragged(zone, 0.6, 0.14, 1), "#ecd9a0");
    for (const [depth, color] of ["#63d0d8", "#42b4d6", "#3399cf", "#2c84c4"].entries()) {
      pen.mark(ragged(zone, -depth * 0.42, 0.12 + depth * 0.03, 1), color);
    }
  },
  wall(pen, zone) {
    const { x, y, width, height } = zone;
    pen.mark(rounded({ ...zone, x: x + 0.22, y: y + 0.25 }, 0.04, 0.15), "#0c1c1650");
    pen.mark(rounded({ ...zone, y: y - 0.3, height: height + 0.3 }, 0.055, 0.1), INK);
    masonry(pen, { x, y: y - 0.3, width, height: height - 0.3 }, 0.5, 1, "228 14%", 66);
    masonry(pen, { x, y: y + height - 0.6, width, height: 0.6 }, 0.3, 0.66, "236 16%", 41);
    scatter({ ...zone, y: y + height, height: 0.05 }, 40, 60, (left, top, roll) =>
      pen.dot(left, top, 0.1 + roll * 0.1, "#43874a", 0.1),
    );
  },
  // Past a ledge there is no ground: its far cliff falls away into the dark.
  ledge(pen, zone) {
    const { context } = pen;
    const { x, y, width, height } = zone;
    pen.mark(ragged(zone, 0.26, 0.08, 3.5), "#8fcf6a");
    pen.mark(ragged(zone, 0.13, 0.08, 3.5), INK);
    context.save();
    context.clip(ragged(zone, 0.07, 0.08, 3.5));
    masonry(pen, { x: x - 0.3, y: y - 0.3, width: width + 0.6, height: height + 0.6 }, 1.1, 0.42, "26 34%", 44);
    const depth = context.createLinearGradient(0, y, 0, y + Math.min(height * 0.85, 2.4));
    depth.addColorStop(0, "#140f2400");
    depth.addColorStop(1, "#140f24");
    context.fillStyle = depth;
    context.fillRect(x - 0.3, y, width + 0.6, height + 0.3);
    scatter({ x, y: y - 0.15, width, height: 0.05 }, 70, 70, (left, top, roll) =>
      pen.dot(left, top, 0.2, "#4c9450", 0.08 + roll * 0.2),
    );
    context.restore();
  },
  home(pen, zone) {
    pen.mark(rounded(zone, 0.1, 0.2), "#6b5a40");
    masonry(pen, zone, 0.6, 0.6, "38 36%", 66);
    pen.at(
      zone.x + zone.width / 2,
      zone.y + zone.height / 2 + 0.6,
      () => {
        pen.dot(2, 0, 21, "#0c1c1640", 4);
        pen.shape("M-14 0V-17H14V0Z", "#fbeccb");
        pen.shape("M7-24V-34H12V-20Z", "#9aa1b9");
        pen.shape("M-19-15L0-33L19-15Z", "#d9534a");
        pen.shape("M-8 0V-8Q-4-14 0-8V0Z", "#8a5230");
        pen.shape("M5-11H10V-6H5Z", "#ffd966");
      },
      0,
      1 / STEPS,
    );
  },
};
