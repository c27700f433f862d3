// Writes input as JSON. Unlike JSON.stringify it refuses what JSON cannot hold, where that would
// turn NaN into null and a Map into {}. What the values mean is for the core to check.
import { type ErrorCode, HitwireError } from "./error.js";

const MAX_DEPTH = 64;
const MAX_MIB = 16;
/** A config that is only checked may hold more packs than can load together. */
const MAX_CHECKED_MIB = 256;
/** Of these only x, y and z are read, so that a sprite or a vector works. */
const POINT_KEYS = new Set(["position", "point", "home", "offset", "rotation", "scale"]);

type Fields = Record<string, unknown>;

/** By its tag rather than its prototype, so that class instances and other realms' objects pass. */
export function isRecord(value: unknown): value is Fields {
  const isPlain = typeof value === "object" && value?.constructor === Object;
  return (
    (isPlain || Object.prototype.toString.call(value) === "[object Object]") &&
    typeof (value as Fields).then !== "function"
  );
}

function describe(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.length > 60 ? `${value.slice(0, 60)}…` : value);
  if (typeof value === "bigint") return `the BigInt ${value}n`;
  if (value === null || ["number", "boolean", "undefined"].includes(typeof value)) return String(value);
  const kind = Object.prototype.toString.call(value).slice(8, -1);
  return `${/^[AEIO]/.test(kind) ? "an" : "a"} ${kind}`;
}

function mendFor(value: unknown): string {
  if (typeof value === "number") return "a finite number";
  if (typeof (value as Fields | undefined)?.then === "function") return "a value; await it first";
  return "plain JSON data: a number, text, true or false, an array or a plain object";
}

/** The refusal of a value that is not `wanted`. */
export function refuse(path: string, value: unknown, wanted: string, code: ErrorCode = "invalid_input"): HitwireError {
  const subject = path || (code === "invalid_config" ? "The config" : "The argument");
  return new HitwireError({
    code,
    path: path || null,
    message: `${subject} is ${describe(value)}, but must be ${wanted}.`,
  });
}

class Encoder {
  /** The keys and positions that lead to the present value, and the objects that hold it. */
  readonly #steps: (string | number)[] = [];
  readonly #holders: unknown[] = [];
  readonly #code: ErrorCode;
  readonly #mostMib: number;
  #length = 0;

  constructor(code: ErrorCode, mostMib = MAX_MIB) {
    this.#code = code;
    this.#mostMib = mostMib;
  }

  #path(): string {
    return this.#steps
      .map((step, index) => (typeof step === "number" ? `[${step}]` : index ? `.${step}` : step))
      .join("");
  }

  #fail(code: ErrorCode, predicate: string): HitwireError {
    const path = this.#path();
    return new HitwireError({ code, path: path || null, message: `${path || "The input"} ${predicate}.` });
  }

  /** Counts as it goes, as one object used many times could otherwise unfold without end. */
  #count(text: string): string {
    this.#length += text.length + 1;
    if (this.#length > this.#mostMib << 20)
      throw this.#fail("limit_exceeded", `makes the input too large; keep it within ${this.#mostMib} MiB`);
    return text;
  }

  value(value: unknown): string {
    if (typeof value === "string") return this.#count(JSON.stringify(value));
    if (value === null || typeof value === "boolean" || Number.isFinite(value)) return this.#count(String(value));
    if (!Array.isArray(value) && !isRecord(value)) throw refuse(this.#path(), value, mendFor(value), this.#code);
    if (this.#holders.includes(value)) throw this.#fail(this.#code, "holds itself; pass data with no cycle");
    if (this.#holders.length >= MAX_DEPTH)
      throw this.#fail("limit_exceeded", "is nested too deep; keep it within 64 levels");
    this.#count("");
    this.#holders.push(value);
    const text = Array.isArray(value) ? `[${this.#elements(value)}]` : `{${this.members(value).slice(1)}}`;
    this.#holders.pop();
    return text;
  }

  #at(step: string | number, value: unknown): string {
    this.#steps.push(step);
    const text = this.value(value);
    this.#steps.pop();
    return text;
  }

  #elements(array: unknown[]): string {
    let text = "";
    for (let index = 0; index < array.length; index++) text += (index ? "," : "") + this.#at(index, array[index]);
    return text;
  }

  /** An object's members, each after a comma. */
  members(object: Fields, skipped?: string): string {
    let text = "";
    for (const key in object) {
      let value = object[key];
      if (value === undefined || key === skipped) continue;
      if (this.#code === "invalid_input" && POINT_KEYS.has(key) && isPoint(value))
        value = { x: value.x, y: value.y, z: value.z };
      text += `,${this.#count(JSON.stringify(key))}:${this.#at(key, value)}`;
    }
    return text;
  }
}

function isPoint(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && ("x" in value || "y" in value);
}

/** A config as JSON: an object, or a string with the text of a file. */
export function encodeConfig(config: unknown, mostMib = MAX_MIB): string {
  return new Encoder("invalid_config", mostMib).value(config);
}

function quoteSnapshot(snapshot: string): string {
  try {
    return JSON.stringify(snapshot);
  } catch (cause) {
    const message = `snapshot has ${snapshot.length} characters, too many for a command; call restore() with it.`;
    throw new HitwireError({ code: "limit_exceeded", path: "snapshot", message }, { cause });
  }
}

/**
 * A command as JSON.
 * @param named The method's own parameters, and `op`.
 * @param spread The object whose keys go beside them, for a method that takes one.
 */
export function encodeCommand(named: Fields, ...spread: unknown[]): string {
  if (!isRecord(named)) throw refuse("", named, 'a command, such as { op: "tick", dtMs: 16 }');
  const { op, config, snapshot } = named;
  const encoder = new Encoder("invalid_input");
  let text: string;
  if (op === "configure" || op === "restore" || op === "check") {
    // A config has its own error code and paths, and a snapshot its own limit.
    const isText = typeof snapshot === "string";
    text = encoder.members(isText ? { ...named, snapshot: undefined } : named, "config");
    if (isText) text += `,"snapshot":${quoteSnapshot(snapshot)}`;
    if (config !== undefined) text += `,"config":${encodeConfig(config, op === "check" ? MAX_CHECKED_MIB : MAX_MIB)}`;
  } else {
    text = encoder.members(named);
  }
  for (const object of spread) {
    if (!isRecord(object)) throw refuse("", object, object instanceof Promise ? mendFor(object) : "a plain object");
    text += encoder.members(object);
  }
  return `{${text.slice(1)}}`;
}

/** Escapes each lone surrogate in JSON text, which UTF-8 would otherwise turn into U+FFFD unseen. */
export function escapeLoneSurrogates(json: string): string {
  return json.replace(/\p{Surrogate}/gu, (lone) => `\\u${lone.charCodeAt(0).toString(16)}`);
}
