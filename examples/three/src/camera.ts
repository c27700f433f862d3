import type { Projected } from "hitwire/present";
import { type PerspectiveCamera, Vector3, type Vector3Like } from "three";

/** Where the last render put a point, in the canvas's CSS pixels. Nothing, if it is behind the camera. */
export function project(point: Vector3Like, camera: PerspectiveCamera, canvas: HTMLElement): Projected | undefined {
  const seen = new Vector3().copy(point).applyMatrix4(camera.matrixWorldInverse);
  const depth = -seen.z;
  if (depth < camera.near) return undefined;
  seen.applyMatrix4(camera.projectionMatrix);
  const [halfWidth, halfHeight] = [canvas.clientWidth / 2, canvas.clientHeight / 2];
  return {
    x: (1 + seen.x) * halfWidth,
    y: (1 - seen.y) * halfHeight,
    // Element 5 holds the field of view and the zoom.
    scale: (camera.projectionMatrix.elements[5] * halfHeight) / depth,
  };
}
