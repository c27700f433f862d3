import { clamp } from "./maths.js";
import { type Owned, Shares } from "./shares.js";

export interface Timed extends Owned {
  readonly startMs: number;
  readonly durationMs: number;
}

export const progressOf = ({ startMs, durationMs }: Timed, nowMs: number): number => (nowMs - startMs) / durationMs;

/** Three times a second is as often as anything may flash. */
export const FLASH_GAP_MS = 334;
const MOST_REMEMBERED = 60;

/** How long to show what a mod asks for: too long to blink, and by default not for good. */
export const lifeOf = (durationMs: number, mostMs = 5000): number =>
  durationMs > 0 ? clamp(durationMs, FLASH_GAP_MS, mostMs) : 0;

/** A capped set of things that each last for a span of time. */
export class Timeline<Item extends Timed> {
  readonly #shares: Shares<Item>;
  readonly #graceMs: number;
  /** For `seek`: the latest that have ended, and those that it has gone back before. */
  #past: Item[] = [];
  #future: Item[] = [];

  /** A thing is safe from its own mod's for `graceMs`, or a flood would be one flicker. */
  constructor(room: number, graceMs = FLASH_GAP_MS) {
    this.#shares = new Shares(room);
    this.#graceMs = graceMs;
  }

  /** Those that show, oldest first. */
  get live(): ReadonlySet<Item> {
    return this.#shares.items;
  }

  add(item: Item): void {
    if (!(item.durationMs > 0)) return;
    for (let old = this.#shares.inTheWayOf(item); old; old = this.#shares.inTheWayOf(item)) {
      if (old.owner === item.owner && item.startMs - old.startMs < this.#graceMs) return;
      this.#shares.delete(old);
    }
    this.#shares.add(item);
  }

  delete(item: Item): void {
    this.#shares.delete(item);
  }

  /** Playing on after a seek forgets the future, which may now go another way. */
  advance(nowMs: number): void {
    this.#future.length = 0;
    for (const item of this.live) {
      if (progressOf(item, nowMs) < 1) continue;
      this.#shares.delete(item);
      if (this.#past.push(item) > MOST_REMEMBERED) this.#past.shift();
    }
  }

  seek(nowMs: number): void {
    const all = [...this.#past, ...this.live, ...this.#future].sort((a, b) => a.startMs - b.startMs);
    for (const item of this.live) this.#shares.delete(item);
    [this.#past, this.#future] = [[], []];
    for (const item of all) {
      if (item.startMs >= nowMs) this.#future.push(item);
      else if (progressOf(item, nowMs) >= 1) this.#past.push(item);
      else this.add(item);
    }
  }
}

/** The presenter's time, and the timelines that run on it. */
export class Clock {
  nowMs = 0;
  readonly #timelines: Pick<Timeline<Timed>, "advance" | "seek">[] = [];

  timeline<Item extends Timed>(room: number, graceMs?: number): Timeline<Item> {
    const timeline = new Timeline<Item>(room, graceMs);
    this.#timelines.push(timeline);
    return timeline;
  }

  advance(dtMs: number): void {
    if (dtMs === 0) return;
    this.nowMs += dtMs;
    for (const timeline of this.#timelines) timeline.advance(this.nowMs);
  }

  seek(nowMs: number): void {
    this.nowMs = nowMs;
    for (const timeline of this.#timelines) timeline.seek(nowMs);
  }
}
