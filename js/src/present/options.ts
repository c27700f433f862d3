// Checks what a game passes, as a slip here would otherwise show only as silence.
import { refuse } from "../encode.js";
import { requireCallback, requireKnownKeys } from "../values.js";
import type { View } from "../view.js";
import type { PresentOptions, Show } from "./types.js";

const SHOWN: Show = {
  sprites: true,
  shots: true,
  splats: true,
  particles: true,
  auras: true,
  bolts: true,
  cues: true,
  banners: true,
  notifications: true,
  chat: true,
  sound: true,
  music: true,
  damageNumbers: false,
  healthBars: false,
  statusIcons: false,
};
const KEYS = ["over", "locate", "project", "mods", "assets", "locale", "show", "styles", "audio", "onMusic"];
const STYLED = ["particles", "aura", "hitSplat", "cue", "sound", "hud"];

export function checkOptions(view: View, options: PresentOptions): void {
  if (typeof view?.bind !== "function") throw refuse("view", view, "a view, as from createView()");
  requireKnownKeys("options", options, KEYS);
  const { over, locate, project, onMusic, styles = {}, audio } = options;
  if (typeof over?.getBoundingClientRect !== "function")
    throw refuse("over", over, "the game's canvas, or an element that it fills");
  if (typeof locate !== "function") throw refuse("locate", locate, "a function from an entity's id to its {x, y}");
  requireCallback("project", project);
  requireCallback("onMusic", onMusic);
  requireKnownKeys("styles", styles, STYLED);
  for (const [type, byKey = {}] of Object.entries(styles)) {
    if (typeof byKey !== "object" || !byKey) throw refuse(`styles.${type}`, byKey, "an object of functions, by key");
    for (const [key, style] of Object.entries(byKey)) requireCallback(`styles.${type}.${key}`, style);
  }
  if (!audio) return;
  if (typeof audio.context?.createGain !== "function") throw refuse("audio.context", audio.context, "an AudioContext");
  requireKnownKeys("audio", audio, ["context", "destination", "sounds", "music"]);
  for (const name of ["destination", "sounds", "music"] as const) {
    const node = audio[name];
    if (node && node.context !== audio.context) throw refuse(`audio.${name}`, node, "a node of audio.context");
  }
}

export function switchOf(path: string, isOn: boolean): boolean {
  if (typeof isOn !== "boolean") throw refuse(path, isOn, "true or false");
  return isOn;
}

export function switchesOf(show: Partial<Show> = {}): Show {
  requireKnownKeys("show", show, Object.keys(SHOWN));
  const given = Object.entries(show).filter(([, isOn]) => isOn !== undefined);
  for (const [key, isOn] of given) switchOf(`show.${key}`, isOn);
  return Object.seal({ ...SHOWN, ...Object.fromEntries(given) });
}

export function millisecondsOf(path: string, value: number): number {
  if (!Number.isFinite(value)) throw refuse(path, value, "a number of milliseconds");
  return Math.max(0, value);
}
