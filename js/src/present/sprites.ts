// Mods' pictures of bodies and shots: one frame, or a strip of them side by side.
import { isRecord, refuse } from "../encode.js";
import { inTurns } from "../turns.js";
import type { Context, Frame } from "./art/frame.js";
import { blobOf, type Loading, load, type Source } from "./loading.js";
import type { Media } from "./media.js";
import type { Sprite } from "./types.js";

/** A strip is kept within this, whatever its file's size. */
const [MOST_WIDTH, MOST_HEIGHT] = [8192, 256];
const DEFAULT_FPS = 10;

async function decode(source: Source): Promise<ImageBitmap> {
  if (source instanceof HTMLImageElement) await source.decode();
  const whole = await createImageBitmap(
    "getContext" in source || "close" in source || "decode" in source ? source : await blobOf(source),
  );
  const fit = Math.min(MOST_WIDTH / whole.width, MOST_HEIGHT / whole.height);
  if (fit >= 1) return whole;
  const [resizeWidth, resizeHeight] = [whole.width, whole.height].map((pixels) => Math.ceil(pixels * fit));
  return createImageBitmap(whole, { resizeWidth, resizeHeight, resizeQuality: "high" }).finally(() => whole.close());
}

export function requireSprite(context: Context, sprite: unknown, place: Record<string, number>): void {
  if (typeof context?.drawImage !== "function") throw refuse("context", context, "a canvas's 2D context");
  if (sprite != null && typeof (isRecord(sprite) ? sprite.file : sprite) !== "string")
    throw refuse("key", sprite, "an asset's key, or {file, frames, fps}");
  for (const name in place) if (typeof place[name] !== "number") throw refuse(name, place[name], "a number");
}

export class Sprites {
  readonly #media: Media;
  readonly #strips = new WeakMap<Source, Loading<ImageBitmap>>();
  /** One at a time, as a large picture takes much memory while it is decoded. */
  readonly #inTurn = inTurns(1);

  constructor(media: Media) {
    this.#media = media;
  }

  /** Its longer side is twice the radius, or both are if it `fills`. Returns whether there was a picture to draw. */
  draw(
    context: Context,
    sprite: Sprite,
    x: number,
    y: number,
    radius: number,
    angle: number,
    atMs: number,
    fills = false,
  ): boolean {
    const { file, frames = 1, fps = DEFAULT_FPS } = typeof sprite === "string" ? { file: sprite } : sprite;
    const picture = this.#picture(file);
    if (!picture) return false;
    const [width, height] = [picture.width / frames, picture.height];
    const [frame, fit] = [Math.floor((atMs * fps) / 1000) % frames, (2 * radius) / Math.max(width, height)];
    context.save();
    context.translate(x, y);
    context.rotate(angle);
    context.scale(fills ? (2 * radius) / width : fit, fills ? (2 * radius) / height : fit);
    // What is this small is pixel art.
    context.imageSmoothingEnabled = height > 32;
    context.drawImage(picture, frame * width, 0, width, height, -width / 2, -height / 2, width, height);
    context.restore();
    return true;
  }

  /** A mimic's would give it away, and the game shows the dead in its own way. */
  drawOnBodies({ context, bodies, nowMs }: Frame): void {
    const dressed = [...bodies.all].flatMap((body) => {
      const { alive, appearance } = body.entity;
      const sprite = body.isDrawn && alive && !appearance.prop && (appearance.sprite ?? body.sprite);
      const place = sprite && bodies.inSight(body, 0);
      return place ? [{ sprite, place }] : [];
    });
    for (const { sprite, place } of dressed.sort((a, b) => a.place.y - b.place.y))
      this.draw(context, sprite, place.x, place.y, place.radius, 0, nowMs);
  }

  #picture(key: string): ImageBitmap | undefined {
    const source = this.#media.pictureFile(key);
    if (source && !this.#strips.has(source))
      this.#strips.set(
        source,
        load(
          key,
          this.#inTurn(() => decode(source)),
        ),
      );
    return source && this.#strips.get(source)?.value;
  }
}
