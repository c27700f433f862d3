// Lets each mod change the text on screen a few times at once, and then three times a second, so that none can strobe.
import type { Owned } from "../shares.js";
import { FLASH_GAP_MS } from "../timeline.js";

const SPARE_CHANGES = 2;

interface Turn<Item> {
  /** The latest of those that came too soon. */
  readonly waiting: Item[];
  changedMs: number;
  readyMs: number;
}

export class Pacer<Item extends Owned> {
  readonly #turns = new Map<string | undefined, Turn<Item>>();
  readonly #mostWaiting: number;
  readonly #show: (item: Item) => void;

  constructor(mostWaiting: number, show: (item: Item) => void) {
    this.#mostWaiting = mostWaiting;
    this.#show = show;
  }

  add(item: Item, nowMs: number): void {
    const turn = this.#turns.get(item.owner) ?? { waiting: [], changedMs: -Infinity, readyMs: -Infinity };
    this.#turns.set(item.owner, turn);
    if (turn.waiting.push(item) > this.#mostWaiting) turn.waiting.shift();
    this.#release(turn, nowMs);
  }

  advance(nowMs: number): void {
    for (const turn of this.#turns.values()) {
      if (turn.waiting.length === 0) continue;
      this.#release(turn, nowMs);
      // This is drawn at once, so whatever else comes in the same instant is another change.
      turn.changedMs = -Infinity;
    }
  }

  clear(): void {
    this.#turns.clear();
  }

  /** All that comes in one instant is one change. */
  #release(turn: Turn<Item>, nowMs: number): void {
    if (nowMs !== turn.changedMs) {
      if (nowMs < turn.readyMs) return;
      turn.changedMs = nowMs;
      turn.readyMs = Math.max(turn.readyMs, nowMs - SPARE_CHANGES * FLASH_GAP_MS) + FLASH_GAP_MS;
    }
    for (const item of turn.waiting.splice(0)) this.#show(item);
  }
}
