import type { Asset } from "../mods/types.js";
import { make } from "./dom.js";

/** Sharp at three device pixels to one. */
const SIZE = 144;

/** A canvas, since a strict Content-Security-Policy refuses blob: and data: images. Nothing, if it cannot be decoded. */
export async function drawIcon({ bytes, type }: Asset): Promise<HTMLCanvasElement | undefined> {
  const picture = await createImageBitmap(new Blob([bytes as BlobPart], { type })).catch(() => undefined);
  if (!picture) return undefined;
  const canvas = make("canvas", { width: `${SIZE}`, height: `${SIZE}` });
  const scale = SIZE / Math.max(picture.width, picture.height);
  const [width, height] = [picture.width * scale, picture.height * scale];
  const context = canvas.getContext("2d");
  if (context) {
    // A small icon is pixel art.
    context.imageSmoothingEnabled = scale < 3;
    context.imageSmoothingQuality = "high";
    context.drawImage(picture, (SIZE - width) / 2, (SIZE - height) / 2, width, height);
  }
  picture.close();
  return canvas;
}
