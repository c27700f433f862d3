// The game's own one-shots, filled out to whole directives.
import { refuse } from "../encode.js";
import type { Directive } from "../types.js";
import type { OwnDirective } from "./types.js";

const WHITE = 0xffffff;
/** For each type: its one text that has no default, and the rest. */
const TYPES = {
  sound: ["sound", { volume: 1 }],
  particles: ["effect", { color: WHITE, count: 1 }],
  hitSplat: ["text", { amount: 0, style: "default", durationMs: 500 }],
  bolt: ["effect", { from: null, color: WHITE, durationMs: 200 }],
  cue: ["cue", { data: {} }],
  hud: ["text", { icon: null, layout: null, durationMs: 3000 }],
  notification: ["text", { icon: null, style: "Default" }],
  chat: ["text", { color: WHITE }],
} as const;

export function filledOut(directive: OwnDirective, timeMs: number): Directive & { type: OwnDirective["type"] } {
  if (!Object.hasOwn(TYPES, directive?.type))
    throw refuse("type", directive?.type, `one of ${Object.keys(TYPES).join(", ")}`);
  const [needed, defaults] = TYPES[directive.type];
  const text = Reflect.get(directive, needed);
  if (typeof text !== "string") throw refuse(needed, text, "a string");
  const given = Object.entries(directive).filter(([, value]) => value !== undefined);
  for (const [key, value] of given) {
    const usual = Reflect.get(defaults, key);
    if (typeof usual === "number" && !Number.isFinite(value)) throw refuse(key, value, `a number, such as ${usual}`);
  }
  return { timeMs, mod: ":game", entity: null, to: null, ...defaults, ...Object.fromEntries(given) } as never;
}
