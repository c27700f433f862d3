// Which checkpoints are a world's own. What they hold is in wasm memory, under a key.
import { refuse } from "./encode.js";
import { INNER, type Outer, withInner } from "./proxies.js";
import { DISPOSE } from "./symbols.js";
import type { Checkpoint } from "./types.js";

export class Checkpoints {
  readonly #keys = new WeakMap<object, number>();
  readonly #drop: (key: number) => void;
  readonly #freeKeys: number[] = [];
  /** Some sandboxes have none. */
  readonly #collected = globalThis.FinalizationRegistry && new FinalizationRegistry<number>((key) => this.#free(key));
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
      this.#collected?.unregister(checkpoint);
      this.#free(key);
    };
    const checkpoint: Checkpoint = { dispose, [DISPOSE]: dispose } as never;
    Object.freeze(withInner(checkpoint, checkpoint));
    this.#keys.set(checkpoint, key);
    this.#collected?.register(checkpoint, key, checkpoint);
    return checkpoint;
  }

  #free(key: number): void {
    this.#freeKeys.push(key);
    this.#drop(key);
  }

  /** The checkpoint itself, from a Proxy of it. */
  static unwrapped(checkpoint: unknown): Checkpoint {
    return (checkpoint as Partial<Outer<Checkpoint>> | null | undefined)?.[INNER]?.() as Checkpoint;
  }

  keyOf(checkpoint: unknown): number {
    const key = this.#keys.get(Checkpoints.unwrapped(checkpoint));
    if (key !== undefined) return key;
    throw refuse("checkpoint", checkpoint, "one from this world's checkpoint() that has not been disposed of");
  }
}
