// The land of a scene. All that stands still is painted once; water and trees are drawn each frame.
import type { Scene, Zone } from "../types.ts";
import { newCanvas, oval, Pen } from "./art/pen.ts";
import type { Frame } from "./camera.ts";
import { MARGIN, paintMeadow, ragged, scatter, unbounded, ZONES } from "./terrain.ts";
import { drawTree, plant, type Tree } from "./trees.ts";

export const BEYOND = "#1c3a30";

export class Ground {
  /** Those within the scene, which figures pass before and behind. */
  readonly trees: readonly Tree[];
  readonly pixelsPerUnit: number;
  readonly #seas: readonly Zone[];
  /** Waves stop where the land fades out. */
  readonly #lit = new Path2D();
  readonly #land: HTMLCanvasElement;

  constructor(scene: Scene, pixelsPerUnit: number) {
    const { width, height, zones } = scene;
    this.#seas = zones.filter(({ kind }) => kind === "sea").map((zone) => unbounded(zone, scene));
    this.#lit.rect(-1.5, -1.5, width + 3, height + 3);
    this.pixelsPerUnit = pixelsPerUnit;
    this.trees = zones.flatMap((zone) =>
      zone.kind === "forest" ? plant(zone.x, zone.y, zone.width, zone.height, 2.5) : [],
    );

    const context = newCanvas((width + 2 * MARGIN) * pixelsPerUnit, (height + 2 * MARGIN) * pixelsPerUnit, {
      alpha: false,
    });
    const margin = Math.round(MARGIN * pixelsPerUnit);
    context.setTransform(pixelsPerUnit, 0, 0, pixelsPerUnit, margin, margin);
    const pen = new Pen(context);
    paintMeadow(pen, scene);
    for (const [kind, paint] of Object.entries(ZONES))
      for (const zone of zones) if (zone.kind === kind) paint(pen, unbounded(zone, scene));
    for (const { x, y } of this.trees) pen.mark(oval(x + 0.1, y, 0.85, 0.3), "#0c1c1648");

    const outside = (gap: number): Path2D => {
      const path = new Path2D(`M-99-99H${width + 99}V${height + 99}H-99Z`);
      path.roundRect(-gap, -gap, width + 2 * gap, height + 2 * gap, 0.8);
      return path;
    };
    context.fillStyle = `${BEYOND}14`;
    for (let gap = -0.5; gap < 0.3; gap += 0.16) context.fill(outside(gap), "evenodd");
    for (const tree of plant(-MARGIN, -MARGIN, width + 2 * MARGIN, height + 2 * MARGIN + 2, 1.25)) {
      if (
        this.#seas.some(
          ({ x, y, width, height }) =>
            tree.x > x - 1 && tree.x < x + width + 1 && tree.y > y - 0.5 && tree.y < y + height + 3,
        )
      )
        continue;
      if (tree.x < -0.5 || tree.x > width + 0.5 || tree.y < 0 || tree.y > height + 1.6)
        drawTree(context, tree, pixelsPerUnit, 0);
    }
    for (let gap = 0.2; gap < MARGIN; gap += 0.25) {
      context.fillStyle = `${BEYOND}${gap > MARGIN - 0.8 ? "ff" : "18"}`;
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
    context.save();
    context.clip(this.#lit);
    for (const zone of this.#seas) {
      const tide = Math.sin(idleMs / 800);
      context.strokeStyle = "#f2fdffcc";
      context.lineWidth = 0.11 + tide * 0.04;
      context.stroke(ragged(zone, tide * 0.1, 0.12, 1));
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
    context.restore();
  }
}
