// JSON as people save it, with comments and trailing commas. `JSON.parse` would tell no line or column.
import { type JSONPath, type JSONVisitor, printParseErrorCode, visit } from "jsonc-parser";
import { HitwireError } from "./error.js";
import { brief, childPath } from "./values.js";

export interface Place {
  readonly line: number;
  readonly column: number;
}

const MAX_DEPTH = 128;
/** An engine that runs out of memory aborts, with no error to catch. */
const MAX_VALUES = 10_000_000;
/** Such as a byte order mark or a no-break space, which the parser would refuse. */
export const ODD_BLANK = /[^\S\t\r\n ]/g;
const BROKEN_TEXT = "This text is broken; close its quote on the same line, and write \\ as \\\\.";
const A_VALUE = 'a value, such as 0.5, true or "text"';
const WANTED: Record<string, string> = {
  PropertyNameExpected: 'a key in straight double quotes, or "}"',
  ColonExpected: '":"',
  CommaExpected: '"," or a closing bracket',
  CloseBraceExpected: '"," or "}"',
  CloseBracketExpected: '"," or "]"',
  EndOfFileExpected: "the end of the file",
  UnexpectedEndOfComment: 'a comment that ends with "*/"',
  InvalidSymbol: `a key in straight double quotes, or ${A_VALUE}`,
};

/** Counts in place, as a list of a long file's lines or characters would not fit in memory. */
export function placeAt(text: string, offset: number): Place {
  let line = 1;
  let column = 1;
  for (let at = text.startsWith("\uFEFF") ? 1 : 0; at < offset; at++) {
    if (text[at] === "\n" || (text[at] === "\r" && text[at + 1] !== "\n")) {
      line++;
      column = 1;
    } else column++;
    if ((text.codePointAt(at) ?? 0) > 0xffff) at++;
  }
  return { line, column };
}

function fault(text: string, offset: number, message: string, path: string | null = null): HitwireError {
  return new HitwireError({ code: "invalid_input", path, message, ...placeAt(text, offset) });
}

/** From the text itself, as the parser is given one without its odd blanks. */
function stringAt(text: string, offset: number, length: number): string {
  try {
    return JSON.parse(text.slice(offset, offset + length));
  } catch {
    throw fault(text, offset, BROKEN_TEXT);
  }
}

const pathOf = (keys: JSONPath): string => keys.reduce<string>(childPath, "");

function walk(text: string, visitor: JSONVisitor): void {
  /*! Bundles jsonc-parser, Copyright (c) Microsoft, under the MIT License. See hitwire's dist/NOTICES.md. */
  visit(text.replace(ODD_BLANK, " "), visitor, { allowTrailingComma: true });
}

/** The parser's own `parse` would let a key come twice, take "__proto__" for a prototype, and recurse without end. */
export function parseJson(text: string): unknown {
  const document: unknown[] = [];
  const open: object[] = [document];
  let key = "";
  let values = 0;
  function add(value: unknown, offset: number): void {
    if (++values > MAX_VALUES)
      throw fault(text, offset, `The file has over ${MAX_VALUES} values; split it, or use "repeat".`);
    if (open.length > MAX_DEPTH + 1)
      throw fault(text, offset, `This is nested more than ${MAX_DEPTH} deep; flatten it.`);
    const parent = open[open.length - 1];
    if (Array.isArray(parent)) parent.push(value);
    else Object.defineProperty(parent, key, { value, writable: true, enumerable: true, configurable: true });
    if (typeof value === "object" && value !== null) open.push(value);
  }
  walk(text, {
    onObjectBegin: (offset) => add({}, offset),
    onArrayBegin: (offset) => add([], offset),
    onObjectEnd: () => open.pop(),
    onArrayEnd: () => open.pop(),
    onLiteralValue: (value, offset, length) =>
      add(typeof value === "string" ? stringAt(text, offset, length) : value, offset),
    onObjectProperty(_key, offset, length, _line, _column, keysHere) {
      key = stringAt(text, offset, length);
      if (!Object.hasOwn(open[open.length - 1], key)) return;
      const path = pathOf([...keysHere(), key]);
      throw fault(text, offset, `${path} is given twice; remove one.`, path);
    },
    onError(code, offset, length) {
      if (text[offset] === '"') stringAt(text, offset, length);
      const wanted = WANTED[printParseErrorCode(code)] ?? A_VALUE;
      const [found] = text.slice(offset, offset + 20).split(/\s/);
      throw fault(text, offset, `Expected ${wanted}, but found ${found ? brief(found) : "the end of the file"}.`);
    },
  });
  return document[0];
}

/** Where the value at `wanted` starts in valid text, or else the nearest value that would hold it. */
export function placeOf(text: string, wanted: string): Place {
  const blanked = wanted.replace(ODD_BLANK, " ");
  let nearest = 0;
  function note(offset: number, _length: number, _line: number, _column: number, keysHere: () => JSONPath): void {
    const path = pathOf(keysHere());
    if (path === "" || blanked === path || blanked.startsWith(`${path}.`) || blanked.startsWith(`${path}[`))
      nearest = offset;
  }
  walk(text, { onObjectBegin: note, onArrayBegin: note, onLiteralValue: (_, ...place) => note(...place) });
  return placeAt(text, nearest);
}
