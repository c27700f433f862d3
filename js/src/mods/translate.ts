import type { Directive } from "../types.js";
import type { Bundle, Locales } from "./types.js";

/** `{{` and `}}` stand for the braces themselves. */
const PLACEHOLDER = /\{\{|\}\}|\{([^{}]*)\}/g;
/** As the core cuts a text. */
const MAX_LENGTH = 1024;

/** Keys are strangers' text, and may be "constructor". */
const own = <Value>(record: Readonly<Record<string, Value>> | undefined, key: string): Value | undefined =>
  record && Object.hasOwn(record, key) ? record[key] : undefined;

export const tidyLocale = (locale: string): string => locale.trim().toLowerCase().replaceAll("_", "-");

export function placeholdersOf(text: string): Set<string> {
  return new Set([...text.matchAll(PLACEHOLDER)].flatMap(([, name]) => name?.trim() ?? []));
}

/** A text's translation, falling back from `pt-BR` to `pt`. */
export function lookUp(locales: Locales, text: string, locale: string): string | undefined {
  for (const tags = tidyLocale(locale).split("-"); tags.length > 0; tags.pop()) {
    const translation = own(own(locales, tags.join("-")), text);
    if (translation !== undefined) return translation;
  }
  return undefined;
}

function fill(template: string, args: Readonly<Record<string, string>> | undefined): string {
  const filled = template.replace(PLACEHOLDER, (whole, name?: string) =>
    name === undefined ? whole[0] : (own(args, name.trim()) ?? whole),
  );
  return filled.slice(0, MAX_LENGTH);
}

/** `translate` for these mods' locales, by id. */
export function translator(mods: ReadonlyMap<string, Locales>): Bundle["translate"] {
  function find(text: string, locale: string, mod: string | undefined): string | undefined {
    if (mod !== undefined) return lookUp(mods.get(mod) ?? {}, text, locale);
    for (const locales of mods.values()) {
      const translation = lookUp(locales, text, locale);
      if (translation !== undefined) return translation;
    }
    return undefined;
  }
  return (subject: string | Directive, locale: string, mod?: string): string => {
    if (typeof subject === "string") return find(subject, locale, mod) ?? subject;
    if (!("text" in subject)) return "";
    const translation = find(subject.template ?? subject.text, locale, subject.mod);
    return translation === undefined ? subject.text : fill(translation, subject.args);
  };
}
