// What a world keeps on this side of the boundary, and the steps that all of its methods share.
import { Checkpoints } from "./checkpoints.js";
import { encodeCommand } from "./encode.js";
import { HitwireError } from "./error.js";
import * as wire from "./generated/wire.js";
import { Listeners } from "./listeners.js";
import { INNER, type Outer } from "./proxies.js";
import type { Jump } from "./symbols.js";
import type * as T from "./types.js";
import { Link } from "./wire/link.js";

/**
 * Made first, with no numbers in them, so that V8 lets these shapes' fields hold any value. Otherwise it
 * retires a shape when a field's first fraction follows whole numbers, and a literal that was made with
 * the old shape then stays several times slower for good.
 */
const blankResults: object[] = [];

/** After an Output with more than this, the world gives back the memory that it took. */
const LARGE_OUTPUT = 10_000;

export class Session {
  /** None once it is disposed of. */
  #link: Link | undefined;
  timeMs = 0;
  lastJump: Jump = { fromMs: 0, toMs: 0 };
  readonly listeners = new Listeners();
  readonly checkpoints = new Checkpoints((key) => {
    if (this.#link && !this.#link.call.isMidCall) this.finished(wire.dropCheckpoint(this.#link, key));
  });

  constructor(config: string, memory: WebAssembly.Memory) {
    if (blankResults.length === 0) blankResults.push(...wire.blankResults());
    this.#link = new Link(config, memory);
  }

  open(): Link {
    const link = this.#link;
    if (link === undefined || link.call.isMidCall) throw this.whyClosed();
    return link;
  }

  whyClosed(): HitwireError | undefined {
    if (this.#link === undefined) return disposed();
    return this.#link.call.isMidCall ? broken() : undefined;
  }

  /** The JSON way, which every command can take. */
  command<Result>(named: Record<string, unknown>, ...spread: unknown[]): Result {
    const command = encodeCommand(named, ...spread);
    const result = JSON.parse(this.open().ask((engine) => engine.run(command)));
    return this.catchUp(named.op === "restore") ? this.delivered(result) : result;
  }

  /** Follows a command that went as JSON, and says whether it had any event or directive. */
  catchUp(isJump = false): boolean {
    return this.finished(this.timed(wire.catchUp(this.#link as Link), isJump)).hasOutput;
  }

  /** Ends a call whose reply has been read whole. With no result, the call was not sent. */
  finished<Result>(result: Result): Result {
    if (result !== undefined) (this.#link as Link).call.isMidCall = false;
    return result;
  }

  timed<Result extends { timeMs: number } | undefined>(result: Result, isJump = false): Result {
    if (result === undefined) return result;
    if (isJump || result.timeMs < this.timeMs) this.lastJump = { fromMs: this.timeMs, toMs: result.timeMs };
    this.timeMs = result.timeMs;
    return result;
  }

  delivered<Result extends T.Output | undefined>(result: Result): Result {
    if (result === undefined) return result;
    (this.#link as Link).call.isMidCall = false;
    if (result.events.length + result.directives.length > LARGE_OUTPUT) this.finished(wire.trim(this.open()));
    if (this.listeners.subscriptions.length > 0) this.listeners.deliver(result, result);
    return result;
  }

  dispose(clear: () => void): void {
    const link = this.#link;
    if (!link || this.listeners.isEnding) return;
    this.listeners.isEnding = true;
    try {
      if (!link.call.isMidCall) clear();
    } finally {
      this.#link = undefined;
      link.close();
    }
  }
}

/** The session behind a world, or behind a Proxy of one. */
export const sessionOf = (world: object): Session => (world as Outer<Session>)[INNER]();

function disposed(): HitwireError {
  return new HitwireError({
    code: "disposed",
    path: null,
    message: "This world has been disposed of; create a new one.",
  });
}

function broken(): HitwireError {
  return new HitwireError({
    code: "broken",
    path: null,
    message:
      "This world is broken, as an earlier call was cut short, most likely by a stack overflow in the game's code. Dispose of it and create a new one, which can restore a snapshot.",
  });
}
