import type { Spot } from "./maths.ts";

const SHAKE_MS = 340;
/** As long as the presenter's lightning. */
const FLASH_MS = 560;

/** What a heavy blow does to the whole picture. It is a function of world time, so a paused fight holds it still. */
export class Jolt {
  #shake = { startMs: -Infinity, pixels: 0 };
  #flashMs = -Infinity;

  /** A light blow does not cut a heavy one short. */
  shake(startMs: number, pixels: number): void {
    if (pixels >= this.#pixelsAt(startMs)) this.#shake = { startMs, pixels };
  }

  blackFlash(nowMs: number, streak: number): void {
    this.#flashMs = nowMs;
    this.shake(nowMs, 7 + Math.min(streak, 5) * 1.5);
  }

  isFlashing(nowMs: number): boolean {
    return nowMs >= this.#flashMs && nowMs < this.#flashMs + FLASH_MS;
  }

  /** How far the picture is thrown, in CSS pixels. */
  offsetAt(nowMs: number): Spot {
    const pixels = this.#pixelsAt(nowMs);
    return { x: Math.round(Math.sin(nowMs * 0.11) * pixels), y: Math.round(Math.cos(nowMs * 0.083) * pixels) };
  }

  #pixelsAt(nowMs: number): number {
    const progress = (nowMs - this.#shake.startMs) / SHAKE_MS;
    return progress >= 0 && progress < 1 ? this.#shake.pixels * (1 - progress) ** 2 : 0;
  }
}
