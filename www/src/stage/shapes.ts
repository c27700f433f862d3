import { noise, type Spot } from "./maths.ts";

/** A four-pointed glint. */
export function starPath(x: number, y: number, size: number): Path2D {
  const path = new Path2D();
  path.moveTo(x, y - size);
  path.quadraticCurveTo(x, y, x + size, y);
  path.quadraticCurveTo(x, y, x, y + size);
  path.quadraticCurveTo(x, y, x - size, y);
  path.quadraticCurveTo(x, y, x, y - size);
  return path;
}

/** A jagged bolt that tapers from `width` to a point, and forks once if it has any width. */
export function boltPath(from: Spot, angle: number, length: number, seed: number, width = 0): Path2D {
  const joints = 7;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const at = (joint: number, side: number): Spot => {
    const along = ((joint + (noise(seed, joint + 20) - 0.5) * 0.8) / joints) * length;
    const zigzag = (joint % 2 ? 1 : -1) * noise(seed, joint) * length * 0.11;
    const across = zigzag + side * width * (1 - joint / joints) * (0.5 + noise(seed, joint + 40));
    return joint === 0 ? from : { x: from.x + cos * along - sin * across, y: from.y + sin * along + cos * across };
  };
  const path = new Path2D();
  for (let joint = -joints; joint <= joints; joint++) {
    const { x, y } = at(joints - Math.abs(joint), Math.sign(joint));
    path.lineTo(x, y);
  }
  if (width > 0.1) path.addPath(boltPath(at(3, 0), angle + (seed % 2 ? 0.7 : -0.7), length * 0.45, seed + 1, 0.08));
  return path;
}
