import { isRecord } from "./encode.js";
import { type ErrorCode, HitwireError, type Refusal } from "./error.js";
import type { World } from "./types.js";

export { isRecord };

/** A value as JSON, cut short to fit in a message. */
export function brief(value: unknown, most = 60): string {
  if (value instanceof Promise) return "a Promise";
  let text: string;
  try {
    text = typeof value === "number" ? String(value) : (JSON.stringify(value) ?? "absent");
  } catch {
    text = "not JSON";
  }
  return text.length > most ? `${text.slice(0, most - 1)}…` : text;
}

export function childPath(path: string, key: string | number): string {
  if (typeof key === "number") return `${path}[${key}]`;
  return path === "" ? key : `${path}.${key}`;
}

/** The error whose message is `path`, then `fault`. */
export function refusal(path: string, fault: string, code: ErrorCode = "invalid_input"): HitwireError {
  return new HitwireError({ code, path: path || null, message: `${path || "The scenario"} ${fault}.` });
}

/** An error as plain data. */
export function refusalOf({ code, path, message }: Refusal): Refusal {
  return { code, path, message };
}

export function mustBe(path: string, value: unknown, wanted: string): HitwireError {
  return refusal(path, `is ${brief(value)}; it must be ${wanted}`);
}

export function requireKnownKeys(path: string, value: unknown, known: readonly string[]): void {
  if (!isRecord(value)) throw mustBe(path, value, "an object");
  const stranger = Object.keys(value).find((key) => !known.includes(key) && value[key] !== undefined);
  if (stranger !== undefined)
    throw refusal(childPath(path, stranger), `is not a known key; use one of ${known.join(", ")}`);
}

export function requireCallback(path: string, value: unknown): void {
  if (value !== undefined && typeof value !== "function") throw mustBe(path, value, "a function");
}

export function requireWorld(world: unknown): void {
  if (typeof (world as World | null)?.configure !== "function")
    throw mustBe("world", world, "a world, as from await createWorld()");
}
