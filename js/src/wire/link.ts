// The connection to one world in wasm.
import { HitwireError, type Refusal } from "../error.js";
import { Engine } from "../generated/bindings.js";
import { CALL_CELLS, MALFORMED, REFUSED } from "../generated/wire-constants.js";
import { CallWriter } from "./call.js";
import { ReplyReader } from "./reply.js";

/** Makes a call to the engine, which throws a refusal as plain data. */
function refusable<Result>(call: () => Result): Result {
  try {
    return call();
  } catch (thrown) {
    throw Object.hasOwn(thrown as object, "path") ? new HitwireError(thrown as Refusal) : thrown;
  }
}

export class Link {
  readonly call: CallWriter;
  readonly reply: ReplyReader;
  readonly #engine: Engine;

  constructor(config: string, memory: WebAssembly.Memory) {
    this.#engine = refusable(() => new Engine(config));
    this.reply = new ReplyReader(memory);
    this.call = new CallWriter(this.#engine, memory, this.reply);
  }

  /** Runs the call that has been written, and opens its reply. Returns false if it must go as JSON. */
  send(turn: number): boolean {
    const { call } = this;
    // A getter may have called this world, or grown the memory through another, so that writes were lost.
    if (call.turn !== turn || call.ints.length === 0 || call.end > CALL_CELLS) return false;
    const address = this.#engine.call(call.moveCells);
    call.moveCells = 0;
    if (address === MALFORMED) return false;
    if (address === REFUSED) throw new HitwireError(this.#engine.refusal());
    this.reply.open(address);
    return true;
  }

  /** Makes a call that crosses as text. */
  ask<Result>(ask: (engine: Engine) => Result): Result {
    this.call.nextTurn();
    this.call.runMoves();
    return refusable(() => ask(this.#engine));
  }

  close(): void {
    this.call.close();
    this.#engine.free();
  }
}
