import type { Session } from "./types.ts";

/** An effect's name and description, in the reader's language where its mod has that. */
export function wordsFor({ mods }: Session, effect: string): { name: string | null; description: string | null } {
  const { catalog, translate } = mods.current;
  const entry = catalog.find((candidate) => candidate.effect === effect);
  const translated = (text?: string | null) =>
    text ? translate(text, navigator.language, effect.split(":")[0]) : null;
  return { name: translated(entry?.name), description: translated(entry?.description) };
}
