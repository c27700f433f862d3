// The example mods' sounds: a tone that glides, mixed with muffled noise.

const RATE = 16_000;

/** By file: seconds, the first and the last pitch, the share of noise, and how many times it flutters. */
const SOUNDS = {
  "arsenal/boom.wav": [0.35, 130, 35, 0.6, 0],
  "arsenal/hiss.wav": [0.3, 500, 1600, 0.95, 0],
  "arsenal/spit.wav": [0.12, 250, 750, 0.15, 0],
  "arsenal/swish.wav": [0.18, 1800, 400, 1, 0.5],
  "arsenal/twang.wav": [0.14, 520, 190, 0.2, 0],
  "arsenal/whirr.wav": [0.35, 420, 300, 0.7, 5],
};

/** @type {(shape: number[]) => Buffer} */
function wavOf([seconds, first, last, noisy, flutters]) {
  const samples = Buffer.alloc(2 * Math.round((seconds * RATE) / 2));
  let [phase, noise, seed] = [0, 0, 1];
  for (let at = 0; at < samples.length; at++) {
    const along = at / samples.length;
    const step = (2 * Math.PI * first * (last / first) ** along) / RATE;
    seed = (seed * 48271) % 2147483647;
    phase += step;
    noise += Math.min(1, 2 * step) * (seed / 2 ** 30 - 1 - noise);
    const swell = flutters ? Math.abs(Math.sin(Math.PI * flutters * along)) : Math.min(1, at / 40);
    const wave = (1 - noisy) * Math.sin(phase) + (noisy * noise) / Math.min(1, Math.sqrt(2 * step));
    samples[at] = 128 + Math.round(120 * Math.tanh(1.5 * wave) * swell * (1 - along) ** 1.5);
  }
  const header = Buffer.from("RIFF....WAVEfmt ....................data....");
  // The sizes, and then 8-bit PCM in one channel.
  const words = { 4: 36 + samples.length, 16: 16, 40: samples.length, 20: 0x10001, 24: RATE, 28: RATE, 32: 0x80001 };
  for (const [at, word] of Object.entries(words)) header.writeUInt32LE(word, Number(at));
  return Buffer.concat([header, samples]);
}

export const sounds = Object.entries(SOUNDS).map(([file, shape]) => ({ file, bytes: wavOf(shape) }));
