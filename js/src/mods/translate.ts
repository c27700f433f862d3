import type { Directive } from "../types.js";
import { type Languages, matching } from "./languages.js";
import type { Bundle, Locales } from "./types.js";

/** `{{` and `}}` stand for the braces themselves. */
const PLACEHOLDER = /\{\{|\}\}|\{([^{}]*)\}/g;
/** As the core cuts a text. */
const MAX_LENGTH = 1024;

/** Keys are strangers' text, and may be "constructor". */
const own = <Value>(record: Readonly<Record<string, Value>> | undefined, key: string): Value | undefined =>
  record && Object.hasOwn(record, key) ? record[key] : undefined;

export function placeholdersOf(text: string): Set<string> {
  return new Set([...text.matchAll(PLACEHOLDER)].flatMap(([, name]) => name?.trim() ?? []));
}

/** The last player's tables, by mod, as matching languages is too slow to do for each text. */
const chosen = new WeakMap<Locales, { readonly key: string; readonly tables: readonly Locales[string][] }>();

/** A text's translation into the first of a player's languages that has one, or else into English. */
export function lookUp(locales: Locales, text: string, languages: Languages): string | undefined {
  const key = String(languages);
  let choice = chosen.get(locales);
  if (choice?.key !== key) {
    const tables = matching(Object.keys(locales), languages).map((name) => locales[name]);
    // An empty file names the language that the mod is written in.
    const end = tables.findIndex((table) => Object.keys(table).length === 0);
    choice = { key, tables: end < 0 ? tables : tables.slice(0, end) };
    chosen.set(locales, choice);
  }
  return choice.tables.find((table) => Object.hasOwn(table, text))?.[text];
}

function fill(template: string, args: Readonly<Record<string, string>> | undefined): string {
  const filled = template.replace(PLACEHOLDER, (whole, name?: string) =>
    name === undefined ? whole[0] : (own(args, name.trim()) ?? whole),
  );
  return filled.slice(0, MAX_LENGTH);
}

/** `translate` for these mods' locales, by id. */
export function translator(mods: ReadonlyMap<string, Locales>): Bundle["translate"] {
  function find(text: string, locale: Languages, mod: string | undefined): string | undefined {
    if (mod !== undefined) return lookUp(mods.get(mod) ?? {}, text, locale);
    for (const locales of mods.values()) {
      const translation = lookUp(locales, text, locale);
      if (translation !== undefined) return translation;
    }
    return undefined;
  }
  return (subject: string | Directive, locale: Languages, mod?: string): string => {
    if (typeof subject === "string") return find(subject, locale, mod) ?? subject;
    if (!("text" in subject)) return "";
    const translation = find(subject.template ?? subject.text, locale, subject.mod);
    return translation === undefined ? subject.text : fill(translation, subject.args);
  };
}
