import type { FindingCode } from "./generated/types.js";

/** Why a call failed. Later releases may add codes. */
export type ErrorCode =
  | "invalid_input"
  | "invalid_config"
  | "unknown_entity"
  | "duplicate_entity"
  | "limit_exceeded"
  | "bad_snapshot"
  | "disposed"
  | "broken"
  | "wasm_unavailable"
  | "listener_failed"
  | "storage_failed";

/** A problem of a config in parts, for a program that shows it beside its file. */
export interface Origin {
  /** The part of the config that a file would hold, such as `"blackFlash"` or `"packs[1]"`; `null` for the config itself. */
  readonly file: string | null;
  /** The path within that part, as its author spelled it. It is empty for the whole part. */
  readonly key: string;
  /** The rest of the sentence: the value, the cause and the fix. */
  readonly reason: string;
}

/** Something in a config that was accepted, but is probably a mistake. */
export interface Warning extends Omit<Refusal, "code" | "others"> {
  readonly origin: Origin;
}

/** A problem that `check` found in a config. */
export interface Finding extends Warning {
  readonly severity: "error" | "warning";
  readonly code: FindingCode;
  /** The position in `config.packs` of the pack that it is in. */
  readonly pack: number | null;
  /** The id of another pack that it is about. For a `"setting"`, the id that it is under in `packParams`. */
  readonly other?: string;
  /** For a `"setting"`: the param's name. */
  readonly param?: string;
}

/** A refusal as plain data, which is how `runJson` gives it. */
export interface Refusal {
  readonly code: ErrorCode;
  /** The field at fault, such as `"blackFlash.soundVolume"`. */
  readonly path: string | null;
  /** The cause, the value and the fix. */
  readonly message: string;
  /** Where the fault is in a file's text, from 1. */
  readonly line?: number | undefined;
  readonly column?: number | undefined;
  /** For a problem of a config. `runJson` leaves it out. */
  readonly origin?: Origin | undefined;
  /** Further problems of the same config. */
  readonly others?: readonly Refusal[] | undefined;
}

const BRAND = Symbol.for("hitwire.error");

/** A call that was refused, and so changed nothing; or one whose listener threw. */
export class HitwireError extends Error implements Refusal {
  override readonly name = "HitwireError";
  readonly code: ErrorCode;
  /** The field at fault, such as `"blackFlash.soundVolume"`. */
  readonly path: string | null;
  /** Where the fault is in a file's text, from 1. */
  declare readonly line?: number;
  declare readonly column?: number;
  /** For a problem of a config. */
  declare readonly origin?: Origin;
  /** Further problems of the same config. */
  declare readonly others?: readonly Refusal[];
  /** With `listener_failed`: what the call would have returned. It did take effect. */
  declare readonly result?: unknown;

  constructor({ code, path, message, ...more }: Refusal & { result?: unknown }, options?: { cause: unknown }) {
    super(message, options);
    this.code = code;
    this.path = path;
    Object.assign(this, more);
    Object.defineProperty(this, BRAND, { value: true });
  }

  /** Also true of an error from another copy of the package, such as its CommonJS build. */
  static override [Symbol.hasInstance](value: unknown): value is HitwireError {
    return typeof value === "object" && value !== null && BRAND in value;
  }
}
