// Reads a mod's translations. A fault leaves out one text or one file, and the rest still count.
import { isRecord } from "../encode.js";
import { HitwireError } from "../error.js";
import { parseJson } from "../json.js";
import { brief } from "../values.js";
import { MIB } from "./limits.js";
import { Field } from "./manifest.js";
import type { Note } from "./problems.js";
import { readText, UNDECODED } from "./text.js";
import { placeholdersOf, tidyLocale } from "./translate.js";
import type { Locales } from "./types.js";

const LOCALE_FILE = /^locales\/([^/]+)\.json$/i;
const LOCALE = /^[a-z]{2,3}(-[a-z\d]{2,8})*$/;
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

function readLocale(file: string, bytes: Uint8Array, note: Note): Record<string, string> | string {
  if (bytes.length > MAX_MIB * MIB) return `The file is over ${MAX_MIB} MiB; shorten it.`;
  const { text: source, problems } = readText(bytes);
  for (const { code, message, line, column } of problems) note(file, code, message, () => ({ line, column }));
  if (problems.some(({ severity }) => severity === "error")) return {};
  const table = parseJson(source);
  if (!isRecord(table)) return 'The file must be an object, such as {"Poisoned": "Vergiftet"}.';
  const usable = Object.entries(table).filter(([text, translation]) => {
    // Translation tools leave a text that is still to do empty.
    if (text === "$schema" || translation === "") return false;
    if (typeof translation === "string" && translation.includes(UNDECODED)) return false;
    const fault = faultOf(text, translation);
    const place = () => ({ ...Field.parse(source).entries.find(([key]) => key === text)?.[1].place, value: text });
    if (fault) note(file, "translation", `The translation of ${brief(text)} ${fault}.`, place);
    return !fault;
  });
  return Object.fromEntries(usable) as Record<string, string>;
}

export function readLocales(files: Readonly<Record<string, Uint8Array>>, note: Note): Locales {
  const locales: Record<string, Record<string, string>> = {};
  for (const [file, bytes] of Object.entries(files)) {
    const name = LOCALE_FILE.exec(file)?.[1];
    if (name === undefined) continue;
    try {
      const table = LOCALE.test(tidyLocale(name))
        ? readLocale(file, bytes, note)
        : "The file is not named after a language; name it like de.json or pt-BR.json.";
      if (typeof table === "string") note(file, "translation", table);
      else locales[tidyLocale(name)] = table;
    } catch (error) {
      if (!(error instanceof HitwireError)) throw error;
      const { line = 1, column = 1 } = error;
      note(file, "syntax", error.message, () => ({ line, column }));
    }
  }
  return locales;
}
