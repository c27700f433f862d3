// What a server sends its thin clients: a zip of `index.json` and the assets' bytes.
import { strFromU8, strToU8, unzipSync } from "fflate/browser";
import type { CatalogEntry } from "../types.js";
import { unreadable } from "./limits.js";
import { translator } from "./translate.js";
import type { Asset, Bundle, Locales } from "./types.js";
import { zip } from "./write.js";

const FORMAT = 1;

interface Index {
  readonly format: number;
  readonly assets: readonly (readonly [key: string, type: string, file: string])[];
  readonly locales: readonly (readonly [mod: string, Locales])[];
  readonly catalog: readonly CatalogEntry[];
}

export function writeBundle(
  assets: ReadonlyMap<string, Asset>,
  locales: ReadonlyMap<string, Locales>,
  catalog: readonly CatalogEntry[],
): Uint8Array {
  // One file may answer to several keys.
  const files = new Map<Uint8Array, string>();
  const listed = [...assets].map(([key, { type, bytes }]) => {
    const file = files.get(bytes) ?? `${files.size}.${type.replace("audio/mpeg", "mp3").replace(/.*\//, "")}`;
    files.set(bytes, file);
    return [key, type, file] as const;
  });
  const index: Index = { format: FORMAT, assets: listed, locales: [...locales], catalog };
  return zip([
    ["index.json", strToU8(JSON.stringify(index))],
    ...[...files].map(([bytes, file]) => [file, bytes] as const),
  ]);
}

/** Opens the bytes of a `Resolved`'s `bundle()`. They come from your own server, so no limit is set on them. */
export function readBundle(bytes: Uint8Array): Bundle {
  try {
    const files = unzipSync(bytes);
    const { format, assets, locales, catalog }: Index = JSON.parse(strFromU8(files["index.json"]));
    if (format !== FORMAT) throw new Error(`Its format is ${format}.`);
    return Object.freeze({
      assets: new Map(assets.map(([key, type, file]) => [key, { type, bytes: files[file] }])),
      catalog,
      translate: translator(new Map(locales)),
    });
  } catch (cause) {
    throw unreadable("The bundle cannot be read; give all the bytes of bundle(), from this release of hitwire.", cause);
  }
}
