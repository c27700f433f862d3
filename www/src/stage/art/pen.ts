import { TAU } from "../maths.ts";

export const INK = "#1d1526";
/** Figures are drawn facing right with their feet at the origin, this many steps to a world unit. */
export const STEPS = 20;

export interface Pose {
  /** From -1 to 1 through a stride; 0 when still. */
  readonly stride: number;
  /** From -1 to 1 through a breath, a wag or a wingbeat. */
  readonly sway: number;
}

export type Weapon = "sword" | "club" | "axe" | "staff" | "spear" | "trident";

/** How something is drawn. Sizes are in world units. */
export interface Look {
  readonly name: string;
  readonly width: number;
  readonly height: number;
  readonly weapon?: Weapon;
  draw(pen: Pen, pose: Pose): void;
}

/** Draws in the stage's one style: an ink outline, and a crescent of shade away from the light. */
export class Pen {
  readonly context: CanvasRenderingContext2D;

  constructor(context: CanvasRenderingContext2D) {
    this.context = context;
    context.lineJoin = context.lineCap = "round";
  }

  /** An outlined, shaded shape from SVG path data. */
  shape(outline: string | Path2D, color: string): void {
    const { context } = this;
    const path = new Path2D(outline);
    context.strokeStyle = INK;
    context.lineWidth = 2;
    context.stroke(path);
    context.fillStyle = color;
    context.fill(path);
    context.save();
    context.clip(path);
    for (const [shift, light] of [
      [-1.7, "#2a104844"],
      [0.8, "#ffffff48"],
    ] as const) {
      const crescent = new Path2D("M-999-999H9999V9999H-999Z");
      crescent.addPath(path, { e: shift * 0.7, f: shift });
      context.fillStyle = light;
      context.fill(crescent, "evenodd");
    }
    context.restore();
  }

  ball(x: number, y: number, across: number, down: number, color: string): void {
    this.shape(oval(x, y, across, down), color);
  }

  /** A flat marking, with no outline. */
  mark(outline: string | Path2D, color: string): void {
    this.context.fillStyle = color;
    this.context.fill(new Path2D(outline));
  }

  dot(x: number, y: number, across: number, color: string, down = across): void {
    this.mark(oval(x, y, across, down), color);
  }

  line(outline: string, color = INK, width = 0.9): void {
    this.context.strokeStyle = color;
    this.context.lineWidth = width;
    this.context.stroke(new Path2D(outline));
  }

  /** An outlined tube, for a leg, a neck or a tail. */
  limb(outline: string, color: string, width: number): void {
    this.line(outline, INK, width + 2);
    this.line(outline, color, width);
  }

  eye(x: number, y: number, size: number, color = INK): void {
    this.dot(x, y, size * 0.78, color, size * 1.1);
    if (color === INK) this.dot(x + size * 0.2, y - size * 0.45, size * 0.36, "#fff");
    else this.dot(x + size * 0.2, y, size * 0.28, INK, size * 0.85);
  }

  /** Draws with the origin moved, and then turned and scaled. */
  at(x: number, y: number, draw: () => void, turn = 0, size = 1): void {
    this.context.save();
    this.context.translate(x, y);
    this.context.rotate(turn);
    this.context.scale(size, size);
    draw();
    this.context.restore();
  }

  /** Draws the right half of something, and then its mirror image. */
  bothSides(draw: () => void): void {
    draw();
    this.context.scale(-1, 1);
    draw();
    this.context.scale(-1, 1);
  }
}

export function oval(x: number, y: number, across: number, down: number): Path2D {
  const path = new Path2D();
  path.ellipse(x, y, across, down, 0, 0, TAU);
  return path;
}

export function newCanvas(
  width: number,
  height: number,
  settings?: CanvasRenderingContext2DSettings,
): CanvasRenderingContext2D {
  const canvas = document.createElement("canvas");
  canvas.width = Math.max(1, Math.ceil(width));
  canvas.height = Math.max(1, Math.ceil(height));
  const context = canvas.getContext("2d", settings);
  if (!context) throw new Error("This browser has no Canvas 2D.");
  return context;
}
