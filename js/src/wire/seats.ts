// Which entity is in which slot.
import type { Id } from "../types.js";

export class Seats {
  /** By slot. A vacated one keeps its id, as the result that follows may name it. */
  readonly ids: Id[] = [];
  readonly #slots = new Map<unknown, number>();
  /**
   * Pairs of a numeric id and its slot plus 1, by the id's low bits. Games count their ids up, so few collide, and
   * most look-ups are spared the Map, which has them all.
   */
  #quick = new Int32Array(2 * 64);

  slotOf(id: unknown): number | undefined {
    if (typeof id === "number") {
      const quick = this.#quick;
      const at = (id << 1) & (quick.length - 1);
      if (quick[at] === id && quick[at + 1] > 0) return quick[at + 1] - 1;
    }
    return this.#slots.get(id);
  }

  learn(seats: { slot: number; id: Id | null }[]): void {
    for (const { slot, id } of seats) {
      if (id === null) {
        this.#slots.delete(this.ids[slot]);
        this.#note(this.ids[slot], -1);
      } else {
        this.ids[slot] = id;
        this.#slots.set(id, slot);
        this.#note(id, slot);
      }
    }
    if (8 * this.ids.length <= this.#quick.length) return;
    this.#quick = new Int32Array(2 ** Math.ceil(Math.log2(8 * this.ids.length)));
    for (const [id, slot] of this.#slots) this.#note(id, slot);
  }

  #note(id: unknown, slot: number): void {
    if (typeof id !== "number" || (id | 0) !== id) return;
    const at = (id << 1) & (this.#quick.length - 1);
    if (slot < 0 && this.#quick[at] !== id) return;
    this.#quick[at] = id;
    this.#quick[at + 1] = slot + 1;
  }
}
