export interface Timed {
  readonly startMs: number;
  readonly durationMs: number;
}

/**
 * The latest few things that last for a span of world time. Those that have ended are kept until
 * newer ones push them out, so that scrubbing back shows them again.
 */
export class Timeline<T extends Timed> {
  #items: T[] = [];
  readonly #limit: number;

  constructor(limit: number) {
    this.#limit = limit;
  }

  add(item: T): void {
    this.dropAfter(item.startMs);
    if (this.#items.push(item) > this.#limit) this.#items.shift();
  }

  /** Those that show at this time, oldest first. */
  at(nowMs: number): T[] {
    return this.#items.filter(({ startMs, durationMs }) => nowMs >= startMs && nowMs < startMs + durationMs);
  }

  /** Forgets a future that will not happen. */
  dropAfter(nowMs: number): void {
    while ((this.#items.at(-1)?.startMs ?? -1) > nowMs) this.#items.pop();
  }
}

export const progressOf = ({ startMs, durationMs }: Timed, nowMs: number): number => (nowMs - startMs) / durationMs;

/** A value that goes a tenth of the way to its target in each frame of world time. */
export class Eased {
  #from: number;
  #to: number;
  #startMs = 0;

  constructor(value: number) {
    this.#from = this.#to = value;
  }

  aim(target: number, nowMs: number): void {
    if (target === this.#to) return;
    this.#from = this.at(nowMs);
    this.#to = target;
    this.#startMs = nowMs;
  }

  at(nowMs: number): number {
    if (this.#from === this.#to || nowMs < this.#startMs) return this.#to;
    return this.#to + (this.#from - this.#to) * 0.9 ** ((nowMs - this.#startMs) * 0.06);
  }

  settle(): void {
    this.#from = this.#to;
  }
}
