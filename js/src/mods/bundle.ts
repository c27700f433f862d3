// What a server sends its thin clients: a line of JSON, then the assets' bytes. It is no zip, so they need no library.
import type { CatalogEntry } from "../types.js";
import { unreadable } from "./limits.js";
import { translator } from "./translate.js";
import type { Asset, Bundle, Locales } from "./types.js";

const FORMAT = 1;
const NEWLINE = 10;

/** Mods' rows and patches, and the effects that they grant. */
interface Carried extends Pick<Bundle, "content" | "contentHash"> {
  readonly granted: readonly string[];
}

interface Index extends Carried {
  readonly format: number;
  /** Of all that follows the line. */
  readonly size: number;
  readonly assets: readonly (readonly [key: string, type: string, start: number, end: number, pixels: object])[];
  readonly names: readonly (readonly [mod: string, name: string])[];
  readonly locales: readonly (readonly [mod: string, Locales])[];
  readonly catalog: readonly CatalogEntry[];
}

export function writeBundle(
  assets: ReadonlyMap<string, Asset>,
  names: ReadonlyMap<string, string>,
  locales: ReadonlyMap<string, Locales>,
  catalog: readonly CatalogEntry[],
  carried: Carried,
): Uint8Array {
  // One file may answer to several keys.
  const starts = new Map<Uint8Array, number>();
  let size = 0;
  const listed = [...assets].map(([key, { type, bytes, ...pixels }]) => {
    const start = starts.get(bytes) ?? size;
    starts.set(bytes, start);
    size = Math.max(size, start + bytes.length);
    return [key, type, start, start + bytes.length, pixels] as const;
  });
  const index: Index = {
    format: FORMAT,
    size,
    assets: listed,
    names: [...names],
    locales: [...locales],
    catalog,
    ...carried,
  };
  const line = new TextEncoder().encode(`${JSON.stringify(index)}\n`);
  const bundle = new Uint8Array(line.length + size);
  bundle.set(line);
  for (const [bytes, start] of starts) bundle.set(bytes, line.length + start);
  return bundle;
}

/** All but the tables, which the presenter does without. */
export function unpack(bytes: Uint8Array): Carried & Pick<Bundle, "assets" | "names" | "catalog" | "translate"> {
  try {
    const line = bytes.subarray(0, bytes.indexOf(NEWLINE) + 1);
    const { format, size, assets, names, locales, ...rest }: Index = JSON.parse(new TextDecoder().decode(line));
    if (format !== FORMAT) throw new Error(`Its format is ${format}.`);
    const files = bytes.subarray(line.length);
    if (files.length !== size) throw new Error(`It has ${files.length} of ${size} bytes of assets.`);
    const copy = (start: number, end: number) => new Uint8Array(files.subarray(start, end));
    return {
      assets: new Map(
        assets.map(([key, type, start, end, pixels]) => [key, { type, bytes: copy(start, end), ...pixels }]),
      ),
      names: new Map(names),
      ...rest,
      translate: translator(new Map(locales)),
    };
  } catch (cause) {
    throw unreadable("The bundle cannot be read; give all the bytes of bundle(), from this release of hitwire.", cause);
  }
}
