export interface Timed {
  readonly startMs: number;
  readonly durationMs: number;
}

/**
 * The latest few things that last for a span of world time. Those that have ended are kept until
 * newer ones push them out, so that scrubbing shows them again.
 */
export interface Timeline<T extends Timed> {
  add(item: T): void;
  /** Those that show at this time, oldest first. */
  at(nowMs: number): T[];
}

/** Keeps timelines in step with a fight that can be wound back. */
export class Playhead {
  readonly #fight: { readonly frame: number };
  readonly #logs: { frame: number }[][] = [];
  #soughtFrame = Infinity;

  constructor(fight: { readonly frame: number }) {
    this.#fight = fight;
  }

  timeline<T extends Timed>(limit: number): Timeline<T> {
    const log: { frame: number; item: T }[] = [];
    this.#logs.push(log);
    return {
      add: (item) => {
        this.playOn();
        if (log.push({ frame: this.#fight.frame, item }) > limit) log.shift();
      },
      at: (nowMs) =>
        log
          .filter(({ frame, item }) => frame <= this.#fight.frame && nowMs < item.startMs + item.durationMs)
          .map(({ item }) => item),
    };
  }

  sought(): void {
    this.#soughtFrame = this.#fight.frame;
  }

  /** Playing on after a seek forgets the future, which may now go another way. */
  playOn(): void {
    if (this.#soughtFrame === Infinity) return;
    for (const log of this.#logs) while ((log.at(-1)?.frame ?? -1) > this.#soughtFrame) log.pop();
    this.#soughtFrame = Infinity;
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
