// What the generated code needs to read a reply from wasm memory.
import { NEWS_CELL } from "../generated/wire-constants.js";
import { Seats } from "./seats.js";

/** Results are read-only, so they all share one empty list of tags. */
export const NOTHING: readonly never[] = /* @__PURE__ */ Object.freeze([]);

/** Up to this many bytes, a loop is quicker than a decoder. */
const SHORT_TEXT = 24;

let decoder: TextDecoder | undefined;

/** Sets a key that comes from a pack, and so may be `__proto__`. */
export function setOwn(table: Record<string, unknown>, key: string, value: unknown): void {
  if (key !== "__proto__") table[key] = value;
  else Object.defineProperty(table, key, { value, enumerable: true, writable: true, configurable: true });
}

export class ReplyReader {
  /** The reply's cells, as integers and as numbers. Both are empty once the memory has grown. */
  ints = new Int32Array(0);
  numbers = new Float64Array(0);
  /** The offset of what must be learnt before the result is read, or -1. */
  news = -1;
  /** The offset of the last table that was read from this reply, and that table, which events in a row may share. */
  tableAt = -1;
  table: object | undefined;
  /** The strings and the lists of tags that have crossed, by place. */
  names: string[] = [];
  tagLists: (readonly string[])[] = [];
  readonly seats = new Seats();
  readonly ids = this.seats.ids;
  readonly #memory: WebAssembly.Memory;
  #bytes = new Uint8Array(0);
  #address = 0;

  constructor(memory: WebAssembly.Memory) {
    this.#memory = memory;
  }

  open(address: number): void {
    if (address !== this.#address || this.ints.length === 0) this.#view(address);
    this.news = this.ints[2 * NEWS_CELL];
    this.tableAt = -1;
  }

  #view(address: number): void {
    const { buffer } = this.#memory;
    this.#address = address;
    this.ints = new Int32Array(buffer, address);
    this.numbers = new Float64Array(buffer, address);
    this.#bytes = new Uint8Array(buffer, address);
  }

  text(at: number): string {
    const bytes = this.#bytes;
    const start = 8 * (at + 1);
    const end = start + this.ints[2 * at];
    if (end - start <= SHORT_TEXT) {
      const codes = [];
      for (let index = start; index < end && bytes[index] < 0x80; index++) codes.push(bytes[index]);
      if (codes.length === end - start) return String.fromCharCode(...codes);
    }
    decoder ??= new TextDecoder("utf-8", { ignoreBOM: true });
    return decoder.decode(bytes.subarray(start, end));
  }

  learnNames(names: string[]): void {
    for (const name of names) this.names.push(name);
  }

  learnTagLists(lists: string[][]): void {
    for (const tags of lists) this.tagLists.push(Object.freeze(tags));
  }

  learnSeats(seats: Parameters<Seats["learn"]>[0]): void {
    this.seats.learn(seats);
  }
}
