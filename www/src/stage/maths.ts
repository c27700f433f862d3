// The stage's art is built on the same few functions as the presenter's.
import { seedOf } from "../../../js/src/present/keys.ts";

export { clamp, easeOut, noise, type Spot, TAU } from "../../../js/src/present/maths.ts";
export { seedOf };

/** A colour of its own for a name that has no art. */
export const colorOf = (name: string): string => `hsl(${seedOf(name) % 360} 62% 62%)`;
