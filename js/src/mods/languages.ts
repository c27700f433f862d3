// Which of a mod's languages a player reads.

/** One language tag, or several with the best first. */
export type Languages = string | readonly string[];

export const tidyLocale = (locale: string): string => locale.trim().toLowerCase().replaceAll("_", "-");

/** Nothing, unless it is a tag of a known language. */
export function localeOf(tag: string): Intl.Locale | undefined {
  try {
    // Browsers ask for Norwegian by either name.
    const locale = new Intl.Locale(tidyLocale(tag).replace(/^no\b/, "nb"));
    return locale.maximize().script ? locale : undefined;
  } catch {
    return undefined;
  }
}

/** How well a file suits a player, from 1 up; or 0. */
function fitOf(file: Intl.Locale | undefined, wanted: Intl.Locale): number {
  if (file?.language !== wanted.language) return 0;
  const [has, wants] = [file.maximize(), wanted.maximize()];
  if (has.script !== wants.script) return file.script || file.region ? 0 : 1;
  if (file.baseName === wanted.baseName) return 6;
  if (has.region === wants.region && file.region) return wanted.region ? 5 : 3;
  return file.region ? 2 : 4;
}

/** Those of `offered` that a player reads, best first. English ends the list, as a mod's own texts may be in it. */
export function matching(offered: readonly string[], languages: Languages): string[] {
  if (offered.length === 0) return [];
  const files = offered.map(localeOf);
  const found = new Set<string>();
  for (const wanted of [languages, "en"].flat().flatMap((tag) => localeOf(tag) ?? [])) {
    const fits = offered.map((name, index) => ({ name, fit: fitOf(files[index], wanted) }));
    // The texts themselves suit an American better than en-GB does.
    const least = wanted.language === "en" ? 3 : 1;
    for (const { name, fit } of fits.sort((a, b) => b.fit - a.fit)) if (fit >= least) found.add(name);
    if (wanted.language === "en") break;
  }
  return [...found];
}
