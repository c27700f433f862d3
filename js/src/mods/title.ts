/** `hudIconPath` as "Hud icon path". */
export function titleOf(key: string): string {
  const words = key.replace(/([a-z\d])([A-Z])/g, (_, last, first) => `${last} ${first.toLowerCase()}`);
  return words.charAt(0).toUpperCase() + words.slice(1).replaceAll("_", " ");
}
