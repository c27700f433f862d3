// The sound of a key that has no file.
import { byName, seedOf } from "../keys.js";
import { noise } from "../maths.js";
import { hertzOf, type Tone } from "./synth.js";

function glide(wave: Tone["wave"], hertz: number, toHertz: number, seconds: number, gain: number, delay = 0): Tone {
  return { wave, hertz, toHertz, seconds, gain, delay };
}

function chime(wave: Tone["wave"], notes: readonly number[], gap: number): Tone[] {
  return notes.map((note, index) => ({ wave, hertz: hertzOf(note), seconds: gap * 5, gain: 0.25, delay: index * gap }));
}

const SOUNDS: readonly (readonly [RegExp, readonly Tone[]])[] = [
  [
    /flash/i,
    [
      glide("noise", 7000, 900, 0.12, 1),
      glide("sine", 170, 28, 0.9, 1, 0.04),
      glide("sawtooth", 1500, 50, 0.4, 0.35, 0.04),
      ...[0.1, 0.17, 0.27].map((delay) => glide("noise", 4200, 1800, 0.07, 0.6, delay)),
    ],
  ],
  [/swing|whoosh/i, [glide("noise", 700, 3200, 0.16, 0.8)]],
  [/hurt/i, [glide("square", 240, 80, 0.18, 0.3), glide("noise", 900, 300, 0.1, 0.6)]],
  [/hit|punch/i, [glide("triangle", 260, 70, 0.12, 0.8), glide("noise", 2400, 700, 0.07, 0.7)]],
  [/defeat|fall|death/i, [glide("square", 420, 55, 0.4, 0.22), glide("noise", 1200, 150, 0.35, 0.5)]],
  [/thunder|slam|nova|explo|boom/i, [glide("sine", 120, 26, 0.8, 1), glide("noise", 1100, 60, 1, 1)]],
  [
    /roar|rage/i,
    [glide("sawtooth", 125, 58, 0.9, 0.4), glide("sawtooth", 133, 54, 0.9, 0.4), glide("noise", 600, 200, 0.8, 0.6)],
  ],
  [/wind|charge/i, [glide("sawtooth", 90, 620, 0.9, 0.3)]],
  [/break|shatter/i, [glide("noise", 6000, 2500, 0.25, 0.6), ...chime("triangle", [96, 91, 86], 0.04)]],
  [/evolved|victory/i, chime("square", [62, 66, 69, 74, 78, 81], 0.07)],
  [/reveal/i, [glide("square", 280, 1100, 0.16, 0.25)]],
  [/morph|teleport/i, [glide("sine", 220, 1300, 0.3, 0.5), glide("noise", 500, 4000, 0.3, 0.4)]],
];

/** A name with no sound gets three notes of its own, the same each time. */
export function tonesOf(name: string): readonly Tone[] {
  const seed = seedOf(name);
  const notes = [0, 1, 2].map((index) => 60 + (seed % 12) + Math.round(Math.floor(noise(seed, index) * 6) * 2.4));
  return byName(SOUNDS, name) ?? chime(seed % 2 ? "triangle" : "square", notes, 0.06);
}
