// The land of a scene. All that stands still is painted once; water and trees are drawn each frame.
import type { Scene, Zone } from "../types.js";
import { INK, type Look, newCanvas, oval, Pen, STEPS } from "./art/pen.js";
import { sheetOf } from "./art/sprites.js";
import type { Frame } from "./camera.js";
import { noise, type Spot } from "./maths.js";

/** How far the painted land goes beyond the scene, in world units. */
const MARGIN = 6;
export const BEYOND = "#1c3a30";

function oak(pen: Pen, sway: number, [dark, light]: readonly [string, string]): void {
  pen.shape("M-5 1Q-2-4-3-16H3Q2-4 5 1Z", "#7a4d2e");
  for (const [x, y, size] of [
    [-10, -20, 9],
    [10, -20, 9],
    [0, -18, 9],
  ] as const)
    pen.ball(x + sway * 0.4, y, size, size * 0.85, dark);
  pen.ball(sway * 0.8, -29, 12.5, 10.5, light);
  pen.line(`M${sway - 7} -31q2 2 4 0M${sway + 2} -27q2 2 4 0M${sway - 1} -35q2 2 4 0`, "#ffffff44", 1.1);
}

function pine(pen: Pen, sway: number): void {
  pen.shape("M-2.5 1V-10H2.5V1Z", "#6b422a");
  for (const [tier, color] of ["#1f6b52", "#27805c", "#339668"].entries()) {
    const [half, base] = [14 - tier * 3.2, -7 - tier * 9.5];
    pen.shape(
      `M${-half} ${base}L${sway * tier * 0.4} ${base - 17}L${half} ${base}Q0 ${base + 5} ${-half} ${base}Z`,
      color,
    );
  }
}

const TREES: readonly Look[] = [
  { name: "oak", width: 2, height: 2, draw: (pen, { sway }) => oak(pen, sway, ["#2c8450", "#3fa35a"]) },
  { name: "pine", width: 1.5, height: 2.2, draw: (pen, { sway }) => pine(pen, sway) },
  { name: "birch", width: 2, height: 2, draw: (pen, { sway }) => oak(pen, sway, ["#4e9440", "#79b84a"]) },
];

export interface Tree extends Spot {
  readonly look: Look;
  readonly seed: number;
}

function plant(x: number, y: number, width: number, height: number, gap: number): Tree[] {
  const trees: Tree[] = [];
  const [columns, rows] = [Math.max(1, Math.round(width / gap)), Math.max(1, Math.round(height / gap))];
  for (let seed = 0; seed < columns * rows; seed++) {
    const [column, row] = [seed % columns, Math.floor(seed / columns)];
    trees.push({
      x: x + ((column + 0.1 + (row % 2) * 0.35 + noise(seed, 1) * 0.45) * width) / columns,
      y: y + ((row + 0.4 + noise(seed, 2) * 0.5) * height) / rows,
      look: TREES[Math.floor(noise(seed, 3) * TREES.length)] as Look,
      seed,
    });
  }
  return trees;
}

export function drawTree(context: CanvasRenderingContext2D, tree: Tree, pixelsPerUnit: number, idleMs: number): void {
  const sheet = sheetOf(tree.look, {}, pixelsPerUnit);
  const sprite = sheet.sprite(Math.floor(idleMs / 320 + tree.seed) % 8, false);
  const unit = 1 / sheet.resolution;
  context.drawImage(
    sprite,
    tree.x - sheet.originX * unit,
    tree.y - sheet.originY * unit,
    sprite.width * unit,
    sprite.height * unit,
  );
}

function rounded({ x, y, width, height }: Zone, grow: number, radius: number): Path2D {
  const path = new Path2D();
  path.roundRect(x - grow, y - grow, Math.max(0, width + 2 * grow), Math.max(0, height + 2 * grow), radius);
  return path;
}

function scatter(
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

function paintMeadow(pen: Pen, { width, height }: Scene): void {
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

const ZONES: Record<Zone["kind"], (pen: Pen, zone: Zone) => void> = {
  forest(pen, zone) {
    for (const grow of [0.35, 0, -0.35]) pen.mark(rounded(zone, grow, 1.2), "#17513c3c");
    scatter(zone, 1.5, 50, (x, y, roll) => pen.dot(x, y, 0.09, roll > 0.5 ? "#c9903f99" : "#7db85499", 0.05));
  },
  sea(pen, zone) {
    pen.mark(rounded(zone, 0.55, 1.1), "#c9bb7a88");
    pen.mark(rounded(zone, 0.36, 1), "#ecd9a0");
    for (const [depth, color] of ["#63d0d8", "#42b4d6", "#3399cf", "#2c84c4"].entries()) {
      pen.mark(rounded(zone, -depth * 0.42, 0.8), color);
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
    pen.mark(rounded(zone, 0.16, 0.45), "#8fcf6a");
    pen.mark(rounded(zone, 0.06, 0.4), INK);
    context.save();
    context.clip(rounded(zone, 0, 0.35));
    masonry(pen, zone, 0.45, 0.85, "24 34%", 42);
    const depth = context.createLinearGradient(0, y, 0, y + Math.min(height, 2.4));
    depth.addColorStop(0, "#140f2400");
    depth.addColorStop(1, "#140f24");
    context.fillStyle = depth;
    context.fillRect(x, y, width, height);
    scatter({ x, y, width, height: 0.05 }, 70, 70, (left, top, roll) =>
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

export class Ground {
  /** Those within the scene, which figures pass before and behind. */
  readonly trees: readonly Tree[];
  readonly pixelsPerUnit: number;
  readonly #scene: Scene;
  readonly #land: HTMLCanvasElement;

  constructor(scene: Scene, pixelsPerUnit: number) {
    const { width, height, zones } = scene;
    this.#scene = scene;
    this.pixelsPerUnit = pixelsPerUnit;
    this.trees = zones.flatMap((zone) =>
      zone.kind === "forest" ? plant(zone.x, zone.y, zone.width, zone.height, 2.1) : [],
    );

    const context = newCanvas((width + 2 * MARGIN) * pixelsPerUnit, (height + 2 * MARGIN) * pixelsPerUnit);
    const margin = Math.round(MARGIN * pixelsPerUnit);
    context.setTransform(pixelsPerUnit, 0, 0, pixelsPerUnit, margin, margin);
    const pen = new Pen(context);
    paintMeadow(pen, scene);
    for (const [kind, paint] of Object.entries(ZONES))
      for (const zone of zones) if (zone.kind === kind) paint(pen, zone);
    for (const { x, y } of this.trees) pen.mark(oval(x + 0.1, y, 0.85, 0.3), "#0c1c1648");

    const outside = (gap: number): Path2D => {
      const path = new Path2D(`M-99-99H${width + 99}V${height + 99}H-99Z`);
      path.roundRect(-gap, -gap, width + 2 * gap, height + 2 * gap, 0.8);
      return path;
    };
    context.fillStyle = "#1c3a3088";
    context.fill(outside(0.05), "evenodd");
    for (const tree of plant(-MARGIN, -MARGIN, width + 2 * MARGIN, height + 2 * MARGIN + 2, 1.25)) {
      if (tree.x < -0.5 || tree.x > width + 0.5 || tree.y < 0 || tree.y > height + 1.6)
        drawTree(context, tree, pixelsPerUnit, 0);
    }
    for (let gap = 0.2; gap < MARGIN; gap += 0.7) {
      context.fillStyle = `${BEYOND}${gap > MARGIN - 0.8 ? "ff" : "40"}`;
      context.fill(outside(gap), "evenodd");
    }
    this.#land = context.canvas;
  }

  /** The context must be in device pixels. */
  drawLand({ context, camera: { left, top, density } }: Frame): void {
    const margin = Math.round(MARGIN * this.pixelsPerUnit);
    context.drawImage(this.#land, Math.round(left * density) - margin, Math.round(top * density) - margin);
  }

  drawWater({ context, idleMs }: Frame): void {
    for (const zone of this.#scene.zones) {
      if (zone.kind !== "sea") continue;
      const tide = Math.sin(idleMs / 800);
      context.strokeStyle = "#f2fdffcc";
      context.lineWidth = 0.11 + tide * 0.04;
      context.stroke(rounded(zone, tide * 0.08, 0.8));
      context.lineWidth = 0.06;
      scatter(
        { x: zone.x + 0.5, y: zone.y + 0.4, width: zone.width - 1.5, height: zone.height - 0.8 },
        0.55,
        80,
        (x, y, roll) => {
          const swell = idleMs / 700 + roll * 40;
          context.strokeStyle = `rgb(235 252 255 / ${0.35 + Math.sin(swell) * 0.35})`;
          context.stroke(new Path2D(`M${x + Math.cos(swell) * 0.15} ${y}q0.15 0.14 0.3 0q0.15 0.14 0.3 0`));
        },
      );
    }
  }
}
