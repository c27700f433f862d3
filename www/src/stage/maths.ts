export const TAU = Math.PI * 2;

export interface Spot {
  readonly x: number;
  readonly y: number;
}

export const clamp = (value: number, least: number, most: number): number => Math.min(most, Math.max(least, value));

/** Fast at first and then settling, from 0 to 1. */
export const easeOut = (progress: number): number => 1 - (1 - clamp(progress, 0, 1)) ** 3;

/** A number from 0 to 1 that depends only on its arguments, so that a moment always looks the same. */
export function noise(seed: number, index = 0): number {
  let bits = Math.imul(seed ^ Math.imul(index + 1, 0x9e3779b1), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 15), 0xc2b2ae35);
  return ((bits ^ (bits >>> 13)) >>> 0) / 2 ** 32;
}

export function seedOf(name: string): number {
  let seed = 7;
  for (let index = 0; index < name.length; index++) seed = Math.imul(seed ^ name.charCodeAt(index), 0x01000193);
  return seed >>> 0;
}

/** A colour of its own for a name that has no art. */
export const colorOf = (name: string): string => `hsl(${seedOf(name) % 360} 62% 62%)`;
