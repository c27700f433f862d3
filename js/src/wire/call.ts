// What the generated code needs to write a call into wasm memory. Each method that takes a value and a
// cell returns false for one that it cannot write. The call then goes as JSON, and the core words the refusal.
import { isRecord } from "../encode.js";
import type { Engine } from "../generated/bindings.js";
import { CALL_CELLS, MOVE_CELLS } from "../generated/wire-constants.js";
import type { ReplyReader } from "./reply.js";
import type { Seats } from "./seats.js";

/** Past this many, both sides forget their strings and lists, and those in use cross once more. */
const MAX_INTERNED = 16_384;
/** No name is longer, even if each of its characters takes two units. */
const MAX_NAME_UNITS = 512;
const LONE_SURROGATE = /\p{Surrogate}/u;

type Put = (writer: CallWriter, value: unknown, cell: number) => boolean;

/** One list of tags, and the longer lists that start with it. */
interface TagNode {
  place: number;
  next: Map<unknown, TagNode> | undefined;
}

export class CallWriter {
  /** The input's cells, as integers and as numbers. Both are empty once the memory has grown. */
  ints = new Int32Array(0);
  numbers = new Float64Array(0);
  /** The first cell that the call has not taken. */
  end = 0;
  /** Counts calls, so that one whose argument has a getter that calls the world can tell. */
  turn = 0;
  /** The cells of the moves that are waiting. */
  moveCells = 0;
  /**
   * Set while the two sides are out of step, during which none of the game's code runs. So a call that finds it
   * set knows that an earlier one was cut short. A `catch` could not say so, as it may have no stack to run on.
   */
  isMidCall = false;
  readonly seats: Seats;
  readonly #engine: Engine;
  readonly #memory: WebAssembly.Memory;
  readonly #address: number;
  readonly #reply: ReplyReader;
  #isClosed = false;
  #places = new Map<unknown, number>();
  #tagRoot: TagNode = { place: -1, next: undefined };

  constructor(engine: Engine, memory: WebAssembly.Memory, reply: ReplyReader) {
    this.#engine = engine;
    this.#memory = memory;
    this.#address = engine.inputAddress();
    this.#reply = reply;
    this.seats = reply.seats;
  }

  /** Starts a call, and returns its turn. */
  begin(op: number, cells: number): number {
    if (this.#reply.names.length + this.#reply.tagLists.length > MAX_INTERNED) this.#forget();
    if (this.ints.length === 0) this.#view();
    this.ints[0] = op;
    this.end = cells;
    return this.nextTurn();
  }

  nextTurn(): number {
    this.turn = (this.turn + 1) & 0xfffffff;
    return this.turn;
  }

  /** Takes the cells for a move, and returns the first. */
  defer(cells: number): number {
    if (this.moveCells + cells > MOVE_CELLS) this.runMoves();
    if (this.ints.length === 0) this.#view();
    this.moveCells += cells;
    return CALL_CELLS + this.moveCells - cells;
  }

  runMoves(): void {
    if (this.moveCells === 0) return;
    this.nextTurn();
    this.isMidCall = true;
    this.#engine.runMoves(this.moveCells);
    this.moveCells = 0;
    this.isMidCall = false;
  }

  /** Takes a row, points `cell` at it, and returns it. One that does not fit is laid over the call, which is then not sent. */
  open(cell: number, cells: number): number {
    const at = this.end + cells > CALL_CELLS ? 0 : this.end;
    this.ints[2 * cell] = at;
    this.end += cells;
    return at;
  }

  none(cell: number): boolean {
    this.ints[2 * cell] = -1;
    this.ints[2 * cell + 1] = -1;
    return true;
  }

  number(value: unknown, cell: number): boolean {
    if (typeof value !== "number") return false;
    this.numbers[cell] = value;
    return true;
  }

  index(value: unknown, cell: number): boolean {
    this.ints[2 * cell] = value as number;
    return (value as number) >= 0;
  }

  bool(value: unknown, cell: number): boolean {
    return typeof value === "boolean" && this.index(value ? 1 : 0, cell);
  }

  name(value: unknown, cell: number): boolean {
    return this.index(this.#places.get(value) ?? this.#intern(value), cell);
  }

  id(value: unknown, cell: number): boolean {
    return this.textOr(value, cell, putNumber);
  }

  entity(value: unknown, cell: number): boolean {
    const slot = this.seats.slotOf(value);
    if (slot === undefined) return this.#stranger(value, cell);
    this.ints[2 * cell] = slot;
    return true;
  }

  tags(value: unknown, cell: number): boolean {
    if (!Array.isArray(value)) return false;
    let node: TagNode | undefined = this.#tagRoot;
    for (let index = 0; node && index < value.length; index++) node = node.next?.get(value[index]);
    if (node === undefined || node.place < 0)
      return value.length === 0 ? this.none(cell) : this.#internTags(value, cell);
    this.ints[2 * cell] = node.place;
    return true;
  }

  textOr(value: unknown, cell: number, put: Put): boolean {
    const at = this.open(cell, 2);
    return this.bool(typeof value === "string", at) && (typeof value === "string" ? putName : put)(this, value, at + 1);
  }

  list(value: unknown, cell: number, put: Put): boolean {
    if (!Array.isArray(value) || value.length >= CALL_CELLS) return false;
    const { length } = value;
    const at = this.open(cell, 1 + length);
    for (let index = 0; index < length; index++) if (!put(this, value[index], at + 1 + index)) return false;
    return this.index(length, at);
  }

  table(value: unknown, cell: number, put: Put): boolean {
    if (!isRecord(value)) return false;
    const keys = [];
    for (const key in value) if (value[key] !== undefined) keys.push(key);
    if (2 * keys.length >= CALL_CELLS) return false;
    const at = this.open(cell, 1 + 2 * keys.length);
    const putRow = (key: string, row: number) =>
      this.name(key, at + 1 + 2 * row) && put(this, value[key], at + 2 + 2 * row);
    return keys.every(putRow) && this.index(keys.length, at);
  }

  /** Lets go of wasm memory, as a getter may have disposed of the world in the middle of a call. */
  close(): void {
    this.nextTurn();
    this.#isClosed = true;
    this.ints = new Int32Array(1);
    this.numbers = new Float64Array(1);
  }

  /** An id that no entity has. */
  #stranger(value: unknown, cell: number): boolean {
    if (!this.id(value, cell)) return false;
    this.ints[2 * cell] = -2 - this.ints[2 * cell];
    return true;
  }

  #isCutOff(): boolean {
    return this.#isClosed || this.isMidCall || this.ints.length === 0;
  }

  #intern(value: unknown): number {
    if (typeof value !== "string" || value.length > MAX_NAME_UNITS || LONE_SURROGATE.test(value)) return -1;
    if (this.#isCutOff()) return -1;
    this.isMidCall = true;
    const place = this.#engine.intern(value);
    this.#reply.names.push(value);
    this.#places.set(value, place);
    this.isMidCall = false;
    if (this.ints.length === 0) this.#view();
    return place;
  }

  #internTags(value: unknown[], cell: number): boolean {
    const tags = [...value] as string[];
    if (!this.list(tags, cell, putName) || this.#isCutOff() || this.end > CALL_CELLS) return false;
    this.isMidCall = true;
    const place = this.#engine.internTags(this.ints[2 * cell]);
    if (place >= 0) this.#reply.tagLists.push(Object.freeze(tags));
    this.isMidCall = false;
    if (this.ints.length === 0) this.#view();
    if (place < 0) return false;
    let node = this.#tagRoot;
    for (const tag of tags) {
      node.next ??= new Map();
      node = node.next.get(tag) ?? (node.next.set(tag, { place: -1, next: undefined }).get(tag) as TagNode);
    }
    node.place = place;
    return this.index(place, cell);
  }

  #forget(): void {
    const wasMidCall = this.isMidCall;
    this.isMidCall = true;
    this.#engine.forgetInterned();
    this.#places = new Map();
    this.#tagRoot = { place: -1, next: undefined };
    this.#reply.names = [];
    this.#reply.tagLists = [];
    this.isMidCall = wasMidCall;
  }

  #view(): void {
    const cells = CALL_CELLS + MOVE_CELLS;
    this.numbers = new Float64Array(this.#memory.buffer, this.#address, cells);
    // Last, as it stands for both, and the stack may overflow between them.
    this.ints = new Int32Array(this.#memory.buffer, this.#address, 2 * cells);
  }
}

const putName: Put = (writer, value, cell) => writer.name(value, cell);
const putNumber: Put = (writer, value, cell) => writer.number(value, cell);
