// Figures are drawn as paths once for each pose and size, and are then only copied.
import { cssColor } from "hitwire/view";
import { TAU } from "../maths.ts";
import { type Look, newCanvas, Pen, STEPS } from "./pen.ts";
import { regaliaOf } from "./things.ts";

export const PHASES = 8;
const MOST_RESOLUTION = 160;
const MOST_SHEETS = 96;
const WASHES = { hit: "#ffffffe0", frozen: "#9fe6ffa0" };
export type Wash = keyof typeof WASHES;

export interface Outfit {
  readonly evolution?: string | null;
  readonly colors?: readonly [number, number] | null;
}

function merge(context: CanvasRenderingContext2D, layer: HTMLCanvasElement, blend: GlobalCompositeOperation): void {
  context.save();
  context.resetTransform();
  context.globalCompositeOperation = blend;
  context.drawImage(layer, 0, 0);
  context.restore();
}

/** A bitmap is cheaper to copy than a canvas, which might have changed since the last copy. */
function freeze(canvas: HTMLCanvasElement): ImageBitmap {
  const copy = new OffscreenCanvas(canvas.width, canvas.height);
  copy.getContext("2d")?.drawImage(canvas, 0, 0);
  return copy.transferToImageBitmap();
}

/** Every pose of one figure at one size, each drawn when it is first needed. */
export class Sheet {
  /** Pixels to a world unit. */
  readonly resolution: number;
  /** Where the feet are in a sprite, in pixels. */
  readonly originX: number;
  readonly originY: number;
  readonly #look: Look;
  readonly #outfit: Outfit;
  readonly #sprites: ImageBitmap[] = [];

  constructor(look: Look, outfit: Outfit, resolution: number) {
    this.#look = look;
    this.#outfit = outfit;
    this.resolution = resolution;
    const isTight = look.name === "minion" && !outfit.evolution;
    this.originX = Math.ceil((isTight ? 0.42 : outfit.evolution ? 2.1 : 1.5) * resolution);
    this.originY = Math.ceil((isTight ? 0.92 : look.height * 1.5 + 0.4) * resolution);
  }

  sprite(phase: number, isWalking: boolean, isMirrored = false, wash?: Wash): ImageBitmap {
    const variant = (isWalking ? 1 : 0) + (isMirrored ? 2 : 0) + (wash === "hit" ? 4 : wash ? 8 : 0);
    const index = variant * PHASES + phase;
    this.#sprites[index] ??= this.#draw(phase, isWalking, isMirrored, wash);
    return this.#sprites[index];
  }

  #draw(phase: number, isWalking: boolean, isMirrored: boolean, wash?: Wash): ImageBitmap {
    const context = newCanvas(this.originX * 2, this.originY + Math.min(0.5 * this.resolution, this.originY / 6));
    const size = this.resolution / STEPS;
    context.setTransform(isMirrored ? -size : size, 0, 0, size, this.originX, this.originY);
    const pen = new Pen(context);
    const angle = (phase / PHASES) * TAU;
    const pose = { stride: isWalking ? Math.sin(angle) : 0, sway: Math.cos(angle) };
    const tall = this.#look.height * STEPS;
    const coat = (style: string | CanvasGradient, blend: GlobalCompositeOperation): void => {
      const film = newCanvas(context.canvas.width, context.canvas.height);
      film.drawImage(context.canvas, 0, 0);
      film.setTransform(context.getTransform());
      film.globalCompositeOperation = "source-in";
      film.fillStyle = style;
      film.fillRect(-99, -99, 198, 198);
      merge(context, film.canvas, blend);
    };

    this.#look.draw(pen, pose);
    const { colors, evolution } = this.#outfit;
    if (colors) {
      const tint = context.createLinearGradient(0, 0, 0, -tall);
      tint.addColorStop(0, `${cssColor(colors[0])}e0`);
      tint.addColorStop(1, `${cssColor(colors[1])}a0`);
      coat(tint, "color");
    }
    if (evolution) {
      const regalia = regaliaOf(evolution);
      const fit = Math.max(tall / 32, 0.7);
      const backdrop = newCanvas(context.canvas.width, context.canvas.height);
      backdrop.setTransform(context.getTransform());
      const backPen = new Pen(backdrop);
      backPen.at(0, -15 * fit, () => regalia.behind(backPen, pose), 0, fit);
      pen.at(0, -15 * fit, () => regalia.before?.(pen), 0, fit);
      merge(context, backdrop.canvas, "destination-over");
    }
    if (wash) coat(WASHES[wash], "source-atop");
    return freeze(context.canvas);
  }
}

const sheets = new Map<string, Sheet>();

export function sheetOf(look: Look, outfit: Outfit, pixelsPerUnit: number): Sheet {
  const resolution = resolutionFor(pixelsPerUnit);
  const key = `${look.name}|${outfit.evolution}|${outfit.colors}|${resolution}`;
  const sheet = sheets.get(key) ?? new Sheet(look, outfit, resolution);
  // Entering it again keeps the least recently used one first.
  sheets.delete(key);
  sheets.set(key, sheet);
  if (sheets.size > MOST_SHEETS) sheets.delete(sheets.keys().next().value as string);
  return sheet;
}

export function resolutionFor(pixelsPerUnit: number): number {
  return Math.min(MOST_RESOLUTION, Math.max(4, Math.round(pixelsPerUnit)));
}
