// Values as people read them.
import { HitwireError, type Refusal } from "hitwire";

const WIDTH = 46;

export const TITLES = { blackFlash: "Black Flash", digivolution: "Digivolution", shapeChanger: "Shape Changer" };

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export const same = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

/** "chancePercent" becomes "Chance percent". */
export function words(key: string): string {
  const spaced = key.replace(/(?<=[a-z])[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
  return (spaced.charAt(0).toUpperCase() + spaced.slice(1))
    .replace(/\b(hud|ui|id)\b/gi, (word) => word.toUpperCase())
    .replace(/\bblack flash\b/i, "Black Flash");
}

export function figure(value: number): string {
  const digits = Math.abs(value) < 1 ? { maximumSignificantDigits: 2 } : { maximumFractionDigits: 2 };
  return value.toLocaleString("en", digits);
}

export const seconds = (ms: number): string => `${figure(ms / 1000)} s`;

function oneLine(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(oneLine).join(", ")}]`;
  if (!isRecord(value)) return JSON.stringify(value) ?? "null";
  const parts = members(value).map(([label, item]) => label + oneLine(item));
  return parts.length > 0 ? `{ ${parts.join(", ")} }` : "{}";
}

function members(value: object): [label: string, item: unknown][] {
  if (Array.isArray(value)) return value.map((item) => ["", item]);
  return Object.entries(value).flatMap(([key, item]) =>
    item === undefined ? [] : [[`${JSON.stringify(key)}: `, item]],
  );
}

/** JSON that keeps short objects on one line, to suit a narrow column. */
export function pretty(value: unknown, indent = "", taken = 0): string {
  const line = oneLine(value);
  if (typeof value !== "object" || value === null || line.length <= 2) return line;
  if (indent && indent.length + taken + line.length <= WIDTH) return line;
  const inner = `${indent}  `;
  const lines = members(value).map(([label, item]) => inner + label + pretty(item, inner, label.length));
  return `${line[0]}\n${lines.join(",\n")}\n${indent}${line.at(-1)}`;
}

/** Every problem of a refusal. Any other error is a fault of the page, and is thrown on. */
export function problemsOf(error: unknown): Refusal[] {
  if (!(error instanceof HitwireError)) throw error;
  return [error, ...(error.others ?? [])];
}

export function refusal(message: string): HitwireError {
  return new HitwireError({ code: "invalid_config", path: null, message });
}

export const messagesOf = (error: unknown): string[] => problemsOf(error).map(({ message }) => message);
