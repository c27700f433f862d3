// JSON as people save it, with comments and trailing commas. `JSON.parse` would tell no line or column.
import { HitwireError } from "../index.js";
import { brief, childPath } from "./values.js";

export interface Place {
  readonly line: number;
  readonly column: number;
}

const MAX_DEPTH = 128;
const BLANK = /\s+|\/\/[^\r\n]*|\/\*[\s\S]*?\*\//y;
const LITERAL = /(?:true|false|null|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?)(?![\w.])/y;

function placeAt(text: string, offset: number): Place {
  const lines = text
    .slice(0, offset)
    .replace(/^\uFEFF/, "")
    .split(/\r\n?|\n/);
  return { line: lines.length, column: [...lines[lines.length - 1]].length + 1 };
}

class Reader {
  #at = 0;
  readonly #text: string;
  readonly #visit: ((path: string, offset: number) => void) | undefined;

  constructor(text: string, visit?: (path: string, offset: number) => void) {
    this.#text = text;
    this.#visit = visit;
  }

  document(): unknown {
    const value = this.#value("", 0);
    if (this.#peek() !== undefined) throw this.#expected("the end of the file");
    return value;
  }

  #take(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.#at;
    const found = pattern.exec(this.#text)?.[0];
    this.#at += found?.length ?? 0;
    return found;
  }

  #peek(): string | undefined {
    while (this.#take(BLANK));
    return this.#text[this.#at];
  }

  #fault(message: string, offset = this.#at, path: string | null = null): HitwireError {
    return new HitwireError({ code: "invalid_input", path, message, ...placeAt(this.#text, offset) });
  }

  #expected(wanted: string): HitwireError {
    const [found] = this.#text.slice(this.#at, this.#at + 20).split(/\s/);
    return this.#fault(`Expected ${wanted}, but found ${found ? brief(found) : "the end of the file"}.`);
  }

  #string(): string {
    const start = this.#at++;
    while (this.#at < this.#text.length && !'"\n'.includes(this.#text[this.#at]))
      this.#at += this.#text[this.#at] === "\\" ? 2 : 1;
    try {
      return JSON.parse(this.#text.slice(start, ++this.#at));
    } catch {
      throw this.#fault("This text is broken; close its quote on the same line, and write \\ as \\\\.", start);
    }
  }

  #list(closer: string, readItem: () => void): void {
    this.#at++;
    while (this.#peek() !== closer) {
      readItem();
      if (this.#peek() === ",") this.#at++;
      else if (this.#peek() !== closer) throw this.#expected(`"," or "${closer}"`);
    }
    this.#at++;
  }

  #object(path: string, depth: number): unknown {
    const entries = new Map<string, unknown>();
    this.#list("}", () => {
      if (this.#peek() !== '"') throw this.#expected('a key in straight double quotes, or "}"');
      const start = this.#at;
      const key = this.#string();
      const inner = childPath(path, key);
      if (entries.has(key)) throw this.#fault(`${inner} is given twice; remove one.`, start, inner);
      if (this.#peek() !== ":") throw this.#expected('":"');
      this.#at++;
      entries.set(key, this.#value(inner, depth + 1));
    });
    return Object.fromEntries(entries);
  }

  #value(path: string, depth: number): unknown {
    const first = this.#peek();
    if (depth > MAX_DEPTH) throw this.#fault(`This is nested more than ${MAX_DEPTH} deep; flatten it.`);
    this.#visit?.(path, this.#at);
    if (first === '"') return this.#string();
    if (first === "{") return this.#object(path, depth);
    if (first === "[") {
      const items: unknown[] = [];
      this.#list("]", () => items.push(this.#value(childPath(path, items.length), depth + 1)));
      return items;
    }
    const literal = this.#take(LITERAL);
    if (literal === undefined) throw this.#expected('a value, such as 0.5, true or "text"');
    return JSON.parse(literal);
  }
}

export function parseJson(text: string): unknown {
  return new Reader(text).document();
}

/** Where the value at `wanted` starts in valid text, or else the nearest value that would hold it. */
export function placeOf(text: string, wanted: string): Place {
  let nearest = 0;
  new Reader(text, (path, offset) => {
    if (path === "" || wanted === path || wanted.startsWith(`${path}.`) || wanted.startsWith(`${path}[`))
      nearest = offset;
  }).document();
  return placeAt(text, nearest);
}
