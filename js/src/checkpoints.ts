// Which checkpoints are a world's own. What they hold is in wasm memory, under a key.
import { refuse } from "./encode.js";
import { leadBack, realOf } from "./proxies.js";
import { DISPOSE } from "./symbols.js";
import type { Checkpoint } from "./types.js";

export class Checkpoints {
  readonly #keys = new WeakMap<object, number>();
  readonly #drop: (key: number) => void;
  readonly #freeKeys: number[] = [];
  #count = 0;

  /** @param drop Frees what is kept under a key. */
  constructor(drop: (key: number) => void) {
    this.#drop = drop;
  }

  /** @param save Keeps the present state under a key. */
  create(save: (key: number) => void): Checkpoint {
    const key = this.#freeKeys.pop() ?? this.#count++;
    save(key);
    const dispose = (): void => {
      if (!this.#keys.delete(checkpoint)) return;
      this.#freeKeys.push(key);
      this.#drop(key);
    };
    const checkpoint: Checkpoint = Object.freeze(leadBack({ dispose, [DISPOSE]: dispose })) as never;
    this.#keys.set(checkpoint, key);
    return checkpoint;
  }

  keyOf(checkpoint: unknown): number {
    const key = this.#keys.get(realOf(checkpoint) as object);
    if (key !== undefined) return key;
    throw refuse("checkpoint", checkpoint, "one from this world's checkpoint() that has not been disposed of");
  }
}
