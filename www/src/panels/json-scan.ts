// Finds places in JSON text that may have comments, or be half typed. The core alone judges whether it is right.
import { applyEdits, createScanner, modify } from "jsonc-parser";
import { changesBetween, type Path } from "./schema.ts";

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
const OPENING = /^(?:\s|\/\/.*\n|\/\*(?:[^*]|\*(?!\/))*\*\/)*\{/;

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

/** A text with one value set, or removed by `undefined`. Its comments stay. A new key goes after `follows`, or last. */
export function withText(text: string, path: Path, value: unknown, follows: string[] = []): string {
  const nameOf = (path: Path) => JSON.stringify(path).toLowerCase();
  const token = scan(text).find((found) => !found.isKey && nameOf(found.path) === nameOf(path));
  if (token && value !== undefined) return text.slice(0, token.from) + JSON.stringify(value) + text.slice(token.to);
  const getInsertionIndex = (keys: string[]) => keys.findLastIndex((key) => follows.includes(key)) + 1 || keys.length;
  const formattingOptions = { insertSpaces: true, tabSize: 2 };
  try {
    return applyEdits(text, modify(text, [...path], value, { formattingOptions, getInsertionIndex }));
  } catch {
    // It is half typed, and has no such place yet.
    return text;
  }
}

/** A text that meant `before`, changed in place to mean `after`. */
export function patch(text: string, before: unknown, after: unknown): string {
  return changesBetween(before, after).reduce((patched, [path, value]) => withText(patched, path, value), text);
}

/** An object's text with the keys that it lacks slipped in after its brace, so that no line moves. */
export function withKeys(text: string, keys: object) {
  const opening = OPENING.exec(text)?.[0] ?? "";
  const present = scan(text).flatMap(({ isKey, path, text }) => (isKey && path.length === 0 ? text.toLowerCase() : []));
  const lacking = Object.entries(keys).filter(([key, value]) => value !== undefined && !present.includes(key));
  const added = opening && lacking.map(([key, value]) => `"${key}":${JSON.stringify(value)},`).join("");
  const width = [...added].length;
  return {
    text: opening + added + text.slice(opening.length),
    isObject: opening !== "",
    /** A place's column in the text as it was. */
    columnOf: (line: number | undefined, column: number) =>
      line === opening.split("\n").length && column > width ? column - width : column,
  };
}
