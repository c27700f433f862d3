// The music of a key that has no file.
import { seedOf } from "../keys.js";
import { noise } from "../maths.js";
import { hertzOf, type Tone } from "./synth.js";

/** A loop of eighth notes, eight to a bar. Notes are MIDI numbers, and 0 lets the last one ring. */
export interface Tune {
  readonly stepMs: number;
  /** The bass note of each bar. */
  readonly roots: readonly number[];
  readonly melody: readonly number[];
}

/** It climbs from D minor to D major, in the ten seconds that a transformation takes by default. */
const TRANSFORMATION: Tune = {
  stepMs: 156.25,
  roots: [38, 34, 36, 38, 34, 36, 33, 38],
  melody: [
    [62, 0, 69, 0, 67, 65, 67, 69],
    [70, 0, 0, 65, 70, 72, 74, 0],
    [72, 0, 67, 0, 72, 74, 76, 72],
    [74, 0, 0, 69, 74, 76, 77, 0],
    [77, 0, 74, 77, 82, 0, 81, 77],
    [79, 0, 76, 79, 84, 0, 82, 79],
    [81, 76, 81, 83, 85, 81, 85, 88],
    [86, 0, 81, 78, 86, 0, 0, 0],
  ].flat(),
};

const MINOR_PENTATONIC = [0, 3, 5, 7, 10, 12];

/** Any other name gets a battle loop of its own, with its key, pace and riff drawn from the name. */
export function tuneOf(name: string): Tune {
  if (/volution/i.test(name)) return TRANSFORMATION;
  const seed = seedOf(name);
  const key = 33 + (seed % 8);
  const melody = Array.from({ length: 32 }, (_, step) => {
    const motif = step < 24 ? step % 8 : step;
    const degree = MINOR_PENTATONIC[Math.floor(noise(seed, motif) * MINOR_PENTATONIC.length)] ?? 0;
    return step % 2 === 1 && noise(seed, motif + 50) < 0.6 ? 0 : key + 24 + degree;
  });
  return { stepMs: 170 + noise(seed, 99) * 70, roots: [key, key, key - 4, key - 2], melody };
}

/** The lead, bass, arpeggio and drums that start on one step. */
export function tonesAt({ stepMs, roots, melody }: Tune, step: number): Tone[] {
  const beat = stepMs / 1000;
  const root = roots[Math.floor(step / 8) % roots.length] ?? 0;
  const lead = melody[step % melody.length];
  const tones: Tone[] = [
    { wave: "triangle", hertz: hertzOf(root + (step % 2) * 12), seconds: beat * 1.6, gain: 0.4 },
    {
      wave: "sine",
      hertz: hertzOf(root + 24 + ([0, 7, 12, 19][step % 4] ?? 0)),
      seconds: beat,
      gain: 0.1,
      delay: beat / 2,
    },
    { wave: "noise", hertz: step % 4 === 2 ? 1800 : 8000, seconds: step % 4 === 2 ? 0.14 : 0.04, gain: 0.25 },
  ];
  if (step % 4 === 0) tones.push({ wave: "sine", hertz: 150, toHertz: 40, seconds: 0.18, gain: 0.6 });
  if (lead) {
    const seconds = beat * (melody[(step + 1) % melody.length] ? 2 : 5);
    tones.push(
      { wave: "square", hertz: hertzOf(lead), seconds, gain: 0.13 },
      { wave: "sawtooth", hertz: hertzOf(lead + 0.1), seconds, gain: 0.07 },
    );
  }
  return tones;
}
