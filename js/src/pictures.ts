// Decodes pictures for the presenter and the mod manager.
import type { Asset } from "./mods/types.js";
import { inTurns } from "./turns.js";

/** One of 4,096 × 4,096 takes 67 MB while it is decoded. */
const inTurn = inTurns(2);

function bitmapOf(source: Asset | ImageBitmapSource, side: number): Promise<ImageBitmap> {
  if (!("bytes" in source && "type" in source) || source instanceof Blob)
    return createImageBitmap(source as ImageBitmapSource);
  const { bytes, type, width = 0, height = 0 } = source;
  const fit = side / Math.max(width, height);
  const [resizeWidth, resizeHeight] = [width, height].map((pixels) => Math.ceil(pixels * fit));
  const options: ImageBitmapOptions = fit < 1 ? { resizeWidth, resizeHeight, resizeQuality: "medium" } : {};
  return createImageBitmap(new Blob([bytes as BlobPart], { type }), options);
}

/** A picture, fitted to a square. It is a canvas, since a strict Content-Security-Policy refuses blob: and data: images. */
export function drawPicture(source: Asset | ImageBitmapSource, side: number): Promise<HTMLCanvasElement> {
  return inTurn(async () => {
    const image = await bitmapOf(source, side);
    const canvas = Object.assign(document.createElement("canvas"), { width: side, height: side });
    const context = canvas.getContext("2d") as CanvasRenderingContext2D;
    const fit = side / Math.max(image.width, image.height);
    const [width, height] = [image.width * fit, image.height * fit];
    // What is this small is pixel art.
    context.imageSmoothingEnabled = fit < 2;
    context.imageSmoothingQuality = "high";
    context.drawImage(image, (side - width) / 2, (side - height) / 2, width, height);
    image.close();
    return canvas;
  });
}
