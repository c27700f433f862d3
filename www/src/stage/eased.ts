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
