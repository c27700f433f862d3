// The core rewrites a format-1 pack's rules as it reads them. This does the rest of its mod.
import type { Field } from "./manifest.js";
import type { Locales, Problem } from "./types.js";

export interface Upgraded {
  readonly pack: Field;
  readonly locales: Locales;
  /** Of an asset key that the mod may not have. */
  readonly badKeys: Problem["severity"];
}

const withIt = (text: string): string => text.replace(/\{[^{}]*\}/g, (name) => name.replace(/\bother\./g, "it."));

/** In an action that a search aims, `{other.name}` becomes `{it.name}`, so each translation answers to both. */
function withTwins(table: Locales[string]): Locales[string] {
  const twins = Object.entries(table).map(([text, translation]) => [withIt(text), withIt(translation)]);
  return { ...Object.fromEntries(twins), ...table };
}

export function upgrade(pack: Field, locales: Locales): Upgraded {
  if (pack.at("format").scalar !== 1) return { pack, locales, badKeys: "error" };
  return {
    // Format 1 ignored any other key, and took any text for an asset's key.
    pack: pack.only("id", "params", "effects"),
    locales: Object.fromEntries(Object.entries(locales).map(([locale, table]) => [locale, withTwins(table)])),
    badKeys: "warning",
  };
}
