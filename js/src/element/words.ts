// The manager's own words, in the player's language. A page has one player, and so one language.
import { type Languages, matching } from "../mods/languages.js";
import { ENGLISH, type Words } from "./english.js";
import { GERMAN } from "./german.js";

/** By language tag. What a table lacks comes from the player's next language, and at last from English. */
export const TRANSLATIONS: Record<string, Partial<Words>> = { en: ENGLISH, de: GERMAN };

export const WORDS: Words = { ...ENGLISH };

/** Returns what it chose, which is the same for the same words. */
export function speak(languages: Languages): string {
  const chosen = matching(Object.keys(TRANSLATIONS), languages);
  Object.assign(WORDS, ENGLISH, ...chosen.reverse().map((tag) => TRANSLATIONS[tag]));
  return chosen.join();
}
