// What a pack says about itself. It may be broken, so this takes what it can; the core is its judge.
import { createScanner, type Node, parseTree } from "jsonc-parser";
import { ODD_BLANK, type Place, placeAt } from "../json.js";

/** The core refuses a longer one, so it need not be parsed. */
const MAX_LENGTH = 16 << 20;
const MAX_DEPTH = 128;
const ASSET_KEYS = new Set(["icon", "sound", "effect", "style", "layout", "cue"]);

/** A value of a JSON file. As in the core, keys match in any letter case, and a number or a boolean may be in quotes. */
export class Field {
  readonly #node: Node | undefined;
  readonly #source: string;

  private constructor(node: Node | undefined, source: string) {
    this.#node = node;
    this.#source = source;
  }

  static parse(text: string): Field {
    const plain = text.length > MAX_LENGTH ? "" : text.replace(ODD_BLANK, " ");
    return new Field(isTooDeep(plain) ? undefined : parseTree(plain, [], { allowTrailingComma: true }), text);
  }

  get isObject(): boolean {
    return this.#node?.type === "object";
  }

  get place(): Place {
    return placeAt(this.#source, this.#node?.offset ?? 0);
  }

  /** From the file itself, as the parser was given one without its odd blanks. */
  get text(): string | undefined {
    if (this.#node?.type !== "string") return undefined;
    const { offset, length, value } = this.#node;
    const typed = this.#source.slice(offset, offset + length);
    return typed.search(ODD_BLANK) < 0 ? value : parseTree(typed)?.value;
  }

  get scalar(): number | boolean | undefined {
    const typed = String(this.#node?.value).trim().toLowerCase();
    if (typed === "true" || typed === "false") return typed === "true";
    const number = Number(typed.replace(",", "."));
    return typed !== "" && Number.isFinite(number) ? number : undefined;
  }

  get items(): Field[] {
    return this.#node?.type === "array" ? (this.#node.children ?? []).map((item) => new Field(item, this.#source)) : [];
  }

  get entries(): [string, Field][] {
    const members = this.isObject ? (this.#node?.children ?? []) : [];
    return members.map(({ children: [key, value] = [] }) => [
      new Field(key, this.#source).text ?? "",
      new Field(value, this.#source),
    ]);
  }

  at(key: string): Field {
    return (
      this.entries.find(([typed]) => typed.trim().toLowerCase() === key)?.[1] ?? new Field(undefined, this.#source)
    );
  }

  /** The object without its other keys. */
  only(...keys: string[]): Field {
    const isKept = ({ children: [key] = [] }: Node) => keys.includes(String(key?.value).trim().toLowerCase());
    return new Field(
      this.#node && { ...this.#node, children: this.#node.children?.filter(isKept) ?? [] },
      this.#source,
    );
  }

  /** Every value in it, as its key and its text if it is one. */
  *texts(key = ""): Generator<[key: string, text: string | undefined]> {
    yield [key, this.text];
    for (const item of this.items) yield* item.texts(key);
    for (const [name, value] of this.entries) yield* value.texts(name);
  }

  /** The values in it that name a picture or a sound, its mod's or the game's. */
  assetKeys(found: Field[] = []): Field[] {
    for (const item of this.items) item.assetKeys(found);
    for (const [key, value] of this.entries) {
      if (ASSET_KEYS.has(key.trim().toLowerCase()) && value.text !== undefined) found.push(value);
      else value.assetKeys(found);
    }
    return found;
  }
}

/** The parser recurses, and its scanner does not. */
function isTooDeep(text: string): boolean {
  const scanner = createScanner(text, true);
  for (let depth = 0; scanner.getPosition() < text.length; ) {
    scanner.scan();
    const first = text[scanner.getTokenOffset()];
    if (first === "[" || first === "{") depth++;
    else if (first === "]" || first === "}") depth = Math.max(0, depth - 1);
    if (depth > MAX_DEPTH) return true;
  }
  return false;
}
