// Tells which mod a pack is a version of, when its JSON breaks before its id.
import { outlineOf } from "./outline.js";
import { nameOf } from "./paths.js";
import type { Mod } from "./types.js";

/** `Venom-1.2.0 (1).zip` as `venom`. */
const stemOf = (name: string): string =>
  name
    .toLowerCase()
    .replace(/\.zip$/, "")
    .replace(/ \(\d+\)$/, "")
    .replace(/[-_ ]v?\d+(\.\d+)+.*$/, "");

const namesOf = ({ id, name, folder }: Mod): string[] => [id, name, nameOf(folder)].map(stemOf).filter(Boolean);

function isVersionOf(broken: Mod, whole: Mod): boolean {
  const { hasId, text } = outlineOf(broken);
  if (hasId || whole.kind !== "pack") return false;
  // The parser stops short of an id that the text may still hold.
  const written = /"id"\s*:\s*"([^"]*)"/i.exec(text)?.[1];
  return written ? written === whole.id : namesOf(broken).some((name) => namesOf(whole).includes(name));
}

export const areNamesakes = (a: Mod, b: Mod): boolean => isVersionOf(a, b) || isVersionOf(b, a);
