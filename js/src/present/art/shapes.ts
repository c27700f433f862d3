// Each adds to a path, for the caller to fill or stroke.
import { noise, type Spot, TAU } from "../maths.js";

export type Shape = (path: CanvasPath, x: number, y: number, size: number) => void;

export function oval(path: CanvasPath, x: number, y: number, across: number, down = across): void {
  path.moveTo(x + across, y);
  path.ellipse(x, y, across, down, 0, 0, TAU);
}

/** A four-pointed glint. */
export const star: Shape = (path, x, y, size) => {
  path.moveTo(x, y - size);
  path.quadraticCurveTo(x, y, x + size, y);
  path.quadraticCurveTo(x, y, x, y + size);
  path.quadraticCurveTo(x, y, x - size, y);
  path.quadraticCurveTo(x, y, x, y - size);
};

/** A thin diamond that points along `way`. */
export function sliver(path: CanvasPath, x: number, y: number, way: Spot, length: number, width: number): void {
  path.moveTo(x + way.x * length, y + way.y * length);
  path.lineTo(x - way.y * width, y + way.x * width);
  path.lineTo(x - way.x * length, y - way.y * length);
  path.lineTo(x + way.y * width, y - way.x * width);
}

export const flame: Shape = (path, x, y, size) => {
  path.moveTo(x, y - size * 3);
  path.quadraticCurveTo(x + size * 2.4, y + size, x, y + size);
  path.quadraticCurveTo(x - size * 2.4, y + size, x, y - size * 3);
};

/** A jagged line that tapers from `width` to a point, and forks once if it has any width. */
export function fork(path: CanvasPath, from: Spot, angle: number, length: number, seed: number, width = 0): void {
  const joints = 7;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const at = (joint: number, side: number): Spot => {
    const along = ((joint + (noise(seed, joint + 20) - 0.5) * 0.8) / joints) * length;
    const zigzag = (joint % 2 ? 1 : -1) * noise(seed, joint) * length * 0.11;
    const across = zigzag + side * width * (1 - joint / joints) * (0.5 + noise(seed, joint + 40));
    return joint === 0 ? from : { x: from.x + cos * along - sin * across, y: from.y + sin * along + cos * across };
  };
  for (let joint = -joints; joint <= joints; joint++) {
    const { x, y } = at(joints - Math.abs(joint), Math.sign(joint));
    if (joint === -joints) path.moveTo(x, y);
    else path.lineTo(x, y);
  }
  if (width > 0.1) fork(path, at(3, 0), angle + (seed % 2 ? 0.7 : -0.7), length * 0.45, seed + 1, 0.08);
}
