import type { Look, Pen } from "./art/pen.ts";
import { sheetOf } from "./art/sprites.ts";
import { noise, type Spot } from "./maths.ts";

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

export function plant(x: number, y: number, width: number, height: number, gap: number): Tree[] {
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
