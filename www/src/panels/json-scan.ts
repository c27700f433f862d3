// Finds places in JSON text that may have comments, or be half typed. The core alone judges whether it is right.
import { createScanner } from "jsonc-parser";
import type { Path } from "./schema.ts";
import { isRecord, same } from "./text.ts";

export interface Token {
  readonly from: number;
  readonly to: number;
  /** A value's path; for a key, its object's. */
  readonly path: Path;
  readonly isKey: boolean;
  /** Without its quotes. */
  readonly text: string;
}

/** Such as a byte order mark or a no-break space, which the scanner would take for a word. */
const ODD_BLANK = /[^\S\t\r\n ]/g;
const MAX_DEPTH = 128;

/** The keys and plain values of a text. The library's parser would skip a bare word, which is what gets completed. */
export function scan(text: string): Token[] {
  const tokens: Token[] = [];
  const path: (string | number)[] = [];
  let wantsKey = false;
  const scanner = createScanner(text.replace(ODD_BLANK, " "), true);
  for (scanner.scan(); scanner.getTokenOffset() < text.length; scanner.scan()) {
    const [from, to] = [scanner.getTokenOffset(), scanner.getPosition()];
    const raw = text.slice(from, to);
    const last = path.at(-1);
    if (raw === "{" || raw === "[") {
      wantsKey = raw === "{";
      if (path.push(wantsKey ? "" : 0) > MAX_DEPTH) break;
    } else if (raw === "}" || raw === "]") {
      path.pop();
      wantsKey = false;
    } else if (raw === ":") wantsKey = false;
    else if (raw === ",") {
      wantsKey = typeof last === "string";
      if (typeof last === "number") path[path.length - 1] = last + 1;
    } else {
      const token = { from, to, isKey: wantsKey, text: scanner.getTokenValue() };
      tokens.push({ ...token, path: wantsKey ? path.slice(0, -1) : [...path] });
      if (wantsKey) path[path.length - 1] = token.text;
    }
  }
  return tokens;
}

/** The plain values that differ, or `null` when more than those do. */
function differences(before: unknown, after: unknown, path: Path): [Path, unknown][] | null {
  if (same(before, after)) return [];
  if (typeof before !== "object" && typeof after !== "object") return [[path, after]];
  if (!(before instanceof Object && after instanceof Object) || !same(Object.keys(before), Object.keys(after)))
    return null;
  const parts = Object.entries(after).map(([key, item]) =>
    differences(Reflect.get(before, key), item, [...path, isRecord(after) ? key : Number(key)]),
  );
  return parts.includes(null) ? null : parts.flatMap((part) => part ?? []);
}

/** A text that meant `before`, changed in place to mean `after`, so that its comments stay; or `null` if it cannot be. */
export function patch(text: string, before: unknown, after: unknown): string | null {
  const changes = differences(before, after, []);
  if (!changes) return null;
  const nameOf = (path: Path) => JSON.stringify(path).toLowerCase();
  let patched = text;
  for (const [path, value] of changes) {
    const token = scan(patched).find((found) => !found.isKey && nameOf(found.path) === nameOf(path));
    if (!token) return null;
    patched = patched.slice(0, token.from) + JSON.stringify(value) + patched.slice(token.to);
  }
  return patched;
}
