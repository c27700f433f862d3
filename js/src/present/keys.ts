// How an asset key chooses its look or its sound when there is no file for it.

/** A whole number that depends only on the key. */
export function seedOf(key: string): number {
  let seed = 7;
  for (let index = 0; index < key.length; index++) seed = Math.imul(seed ^ key.charCodeAt(index), 0x01000193);
  return seed >>> 0;
}

export const colorOf = (key: string): string => `hsl(${seedOf(key) % 360} 72% 64%)`;

/** The first entry whose pattern is found in a key, so that a pack's "big_flames" burns too. */
export function byName<T>(table: readonly (readonly [RegExp, T])[], key: string): T | undefined {
  return table.find(([pattern]) => pattern.test(key))?.[1];
}

/** Keys are strangers' text, and may be "constructor". */
export function styleFor<T>(styles: Readonly<Record<string, T>> | undefined, key: string | null): T | undefined {
  return styles && key !== null && Object.hasOwn(styles, key) ? styles[key] : undefined;
}
