// Writes moves straight into wasm memory. crates/hitwire-wasm/src/moves.rs applies them.
import type { Engine } from "./generated/bindings.js";

const CAPACITY = 128;
const ROW = 4;

export class MoveWriter {
  readonly #engine: Engine;
  readonly #memory: WebAssembly.Memory;
  readonly #address: number;
  /** The count, and then the rows. It is empty at first, and again whenever the memory has grown. */
  #rows = new Float64Array(0);

  constructor(engine: Engine, memory: WebAssembly.Memory) {
    this.#engine = engine;
    this.#memory = memory;
    this.#address = engine.movesAddress();
  }

  write(slot: number, x: number, y: number, z: number): void {
    // An empty view reads as `undefined`, which is not less than anything.
    if (!(this.#rows[0] < CAPACITY)) this.#makeRoom();
    const rows = this.#rows;
    const count = (rows[0] | 0) + 1;
    rows[0] = count;
    rows[count * ROW] = slot;
    rows[count * ROW + 1] = x;
    rows[count * ROW + 2] = y;
    rows[count * ROW + 3] = z;
  }

  #makeRoom(): void {
    this.#engine.applyMoves();
    if (this.#rows.length === 0)
      this.#rows = new Float64Array(this.#memory.buffer, this.#address, (1 + CAPACITY) * ROW);
  }
}
