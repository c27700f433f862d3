// The connection to one world in wasm.
import { HitwireError, type Refusal } from "../error.js";
import { Engine } from "../generated/bindings.js";
import { CALL_CELLS, MALFORMED, REFUSED } from "../generated/wire-constants.js";
import { CallWriter } from "./call.js";
import { ReplyReader } from "./reply.js";

/** The engine throws a refusal as plain data. Whatever else it throws has cut its work short. */
const isRefusal = (thrown: unknown): thrown is Refusal => Object.hasOwn(thrown as object, "path");

export class Link {
  readonly call: CallWriter;
  readonly reply: ReplyReader;
  readonly #engine: Engine;

  constructor(config: string, memory: WebAssembly.Memory) {
    try {
      this.#engine = new Engine(config);
    } catch (thrown) {
      throw isRefusal(thrown) ? new HitwireError(thrown) : thrown;
    }
    this.reply = new ReplyReader(memory);
    this.call = new CallWriter(this.#engine, memory, this.reply);
  }

  /**
   * Runs the call that has been written, and opens its reply. Returns false if it must go as JSON.
   * Whoever reads the reply then clears `call.isMidCall`.
   */
  send(turn: number): boolean {
    const { call } = this;
    // A getter may have called this world, or grown the memory through another, so that writes were lost.
    if (call.turn !== turn || call.ints.length === 0 || call.end > CALL_CELLS) return false;
    call.isMidCall = true;
    const address = this.#engine.call(call.moveCells);
    call.moveCells = 0;
    if (address === MALFORMED || address === REFUSED) return this.#turnedDown(address);
    this.reply.open(address);
    return true;
  }

  #turnedDown(address: number): false {
    const refusal: Refusal | undefined = address === REFUSED ? this.#engine.refusal() : undefined;
    this.call.isMidCall = false;
    if (refusal) throw new HitwireError(refusal);
    return false;
  }

  /** Makes a call that crosses as text. It too leaves `call.isMidCall` set, unless it is refused. */
  ask<Result>(ask: (engine: Engine) => Result): Result {
    this.call.nextTurn();
    this.call.runMoves();
    this.call.isMidCall = true;
    try {
      return ask(this.#engine);
    } catch (thrown) {
      if (!isRefusal(thrown)) throw thrown;
      this.call.isMidCall = false;
      throw new HitwireError(thrown);
    }
  }

  close(): void {
    this.call.close();
    try {
      this.#engine.free();
    } catch (thrown) {
      // Rust will not free what a call that was cut short had borrowed, and rightly, as it may be half changed.
      if (!this.call.isMidCall) throw thrown;
    }
  }
}
