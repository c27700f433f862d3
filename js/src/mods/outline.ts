// What resolving reads of a mod's main file. It is worked out once, so that a change does not pay for mods that stay.
import { Field } from "./manifest.js";
import { textOf } from "./text.js";
import type { Mod } from "./types.js";

export interface Outline {
  readonly text: string;
  /** False for a pack that breaks off before its id, which then goes by its folder's name. */
  readonly hasId: boolean;
  /** The names of the stats that it declares. */
  readonly stats: readonly string[];
  /** Where its id is, and each of its dependencies, by paths such as `"requires.elements"`. */
  readonly fields: ReadonlyMap<string, Field>;
}

const outlines = new WeakMap<Mod, Outline>();

function read({ kind, files, file }: Mod): Outline {
  const text = textOf(files[file] ?? new Uint8Array());
  const pack = Field.parse(kind === "pack" ? text : "");
  const fields = new Map([["id", pack.at("id")]]);
  for (const key of ["requires", "optional", "conflicts"])
    for (const [id, field] of pack.at(key).entries) fields.set(`${key}.${id}`, field);
  const hasId = kind !== "pack" || !Object.hasOwn(files, file) || Boolean(pack.at("id").text);
  return { text, hasId, stats: pack.at("stats").entries.map(([name]) => name), fields };
}

export function outlineOf(mod: Mod): Outline {
  const outline = outlines.get(mod) ?? read(mod);
  outlines.set(mod, outline);
  return outline;
}
