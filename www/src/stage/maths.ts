import { seedOf } from "hitwire/present";

export { noise, seedOf } from "hitwire/present";

export type Spot = Readonly<Record<"x" | "y", number>>;

export const TAU = 2 * Math.PI;
export const clamp = (value: number, low: number, high: number): number => Math.min(high, Math.max(low, value));
export const easeOut = (progress: number): number => 1 - clamp(1 - progress, 0, 1) ** 3;

/** A colour of its own for a name that has no art. */
export const colorOf = (name: string): string => `hsl(${seedOf(name) % 360} 62% 62%)`;
