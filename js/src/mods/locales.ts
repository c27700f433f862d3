// Reads a mod's translations. A fault leaves out one text or one file, and the rest still count.
import { isRecord } from "../encode.js";
import { HitwireError } from "../error.js";
import { parseJson } from "../json.js";
import { brief } from "../values.js";
import { localeOf, tidyLocale } from "./languages.js";
import { MIB } from "./limits.js";
import { Field } from "./manifest.js";
import type { Details, Note } from "./problems.js";
import { readText, UNDECODED } from "./text.js";
import { placeholdersOf } from "./translate.js";
import type { Locales } from "./types.js";

const LOCALE_FILE = /^locales\/([^/]+)\.json$/i;
/** Where other games keep translations. */
const STRAY =
  /(^|\/)(lang(uage)?s?|locales?|locali[sz]ations?|translations?|i18n|l10n)\/.*\.(json[c5]?|po|lang|ya?ml|csv|ini|xml|properties)$|^[a-z]{2}([-_][a-z]{2,4})?\.json$/i;
/** Korea, Taiwan and China, as people mistype them. Each is also a small language's tag. */
const COUNTRY = /^(kr|tw|ch)$/i;
const MAX_MIB = 2;
const MAX_LENGTH = 4096;

function faultOf(text: string, translation: unknown): string | undefined {
  if (typeof translation !== "string") return `is ${brief(translation)}, but must be text, in quotes`;
  if (translation.length > MAX_LENGTH) return "is over 4,096 characters long; shorten it";
  const [wanted, found] = [placeholdersOf(text), placeholdersOf(translation)];
  const stranger = [...found].find((name) => !wanted.has(name));
  if (stranger !== undefined) return `has {${stranger}}, which the text has not; keep each placeholder as it is`;
  const missing = [...wanted].find((name) => !found.has(name));
  return missing === undefined ? undefined : `lacks {${missing}}; put it in`;
}

/** Without what a hand that copies a text gets wrong. */
const roughly = (text: string): string => text.toLowerCase().replace(/[\s\p{P}]/gu, "");

/** One warning for them all, as a stale file can have hundreds. They still count, since a game may ask for them. */
function noteUnused(file: string, source: string, keys: readonly string[], texts: Set<string>, note: Note): void {
  const [first, ...rest] = keys.filter((key) => key !== "$schema" && !texts.has(key));
  if (first === undefined) return;
  const near = [...texts].find((text) => roughly(text) === roughly(first));
  const fix = near === undefined ? "copy the text exactly, or remove it" : `write ${brief(near)}`;
  const others = rest.length > 0 ? ` The same goes for ${rest.length} more.` : "";
  note(file, "translation", `${brief(first)} is no text of the mod; ${fix}.${others}`, () => placeOf(source, first));
}

function placeOf(source: string, text: string): Details {
  return { ...Field.parse(source).entries.find(([key]) => key === text)?.[1].place, value: text };
}

function faultOfName(name: string): string | undefined {
  if (localeOf(name) && !COUNTRY.test(name)) return undefined;
  const spoken = /^[a-z]{2}$/i.test(name) && new Intl.Locale("und", { region: name }).maximize();
  const like = spoken && spoken.language !== "en" && name.toLowerCase() !== "ch" && spoken.minimize().baseName;
  return `The file is not named after a language; name it like ${like ? `${like}.json` : "de.json or pt-BR.json"}.`;
}

function readLocale(
  file: string,
  bytes: Uint8Array,
  note: Note,
  texts: Set<string> | undefined,
): Record<string, string> | string | undefined {
  if (bytes.length > MAX_MIB * MIB) return `The file is over ${MAX_MIB} MiB; shorten it.`;
  const { text: source, problems } = readText(bytes);
  for (const { code, message, line, column } of problems) note(file, code, message, () => ({ line, column }));
  if (problems.some(({ severity }) => severity === "error")) return undefined;
  const table = parseJson(source);
  if (!isRecord(table)) return 'The file must be an object, such as {"Poisoned": "Vergiftet"}.';
  const usable = Object.entries(table).filter(([text, translation]) => {
    // Translation tools leave a text that is still to do empty.
    if (text === "$schema" || translation === "") return false;
    if (typeof translation === "string" && translation.includes(UNDECODED)) return false;
    const fault = faultOf(text, translation);
    if (fault) note(file, "translation", `The translation of ${brief(text)} ${fault}.`, () => placeOf(source, text));
    return !fault;
  });
  if (texts)
    noteUnused(
      file,
      source,
      usable.map(([text]) => text),
      texts,
      note,
    );
  return Object.fromEntries(usable) as Record<string, string>;
}

export function readLocales(
  files: Readonly<Record<string, Uint8Array>>,
  note: Note,
  textsOfMod: () => Set<string> | undefined,
): Locales {
  let texts: Set<string> | undefined;
  const locales: Record<string, Record<string, string>> = {};
  for (const [file, bytes] of Object.entries(files)) {
    const name = LOCALE_FILE.exec(file)?.[1];
    if (name === undefined && STRAY.test(file))
      note(file, "translation", "The file is not read; put each translation in a file such as locales/de.json.");
    if (name === undefined) continue;
    texts ??= textsOfMod();
    try {
      const table = faultOfName(name) ?? readLocale(file, bytes, note, texts);
      if (typeof table === "string") note(file, "translation", table);
      else if (table) locales[tidyLocale(name)] = table;
    } catch (error) {
      if (!(error instanceof HitwireError)) throw error;
      const { line = 1, column = 1 } = error;
      note(file, "syntax", error.message, () => ({ line, column }));
    }
  }
  return locales;
}
