// Sounds made in code. A browser allows them only after a key press.
let audio: AudioContext | undefined;
addEventListener("keydown", () => {
  audio ??= new AudioContext();
});

const THEME_HZ = [262, 330, 392, 523, 392, 440, 523, 659];
const BEAT_MS = 200;

export function beep(hertz: number, volume: number): void {
  if (!audio) return;
  const tone = new OscillatorNode(audio, { type: "triangle", frequency: hertz });
  const fade = new GainNode(audio);
  fade.gain.setValueAtTime(volume * 0.15, audio.currentTime).linearRampToValueAtTime(0, audio.currentTime + 0.25);
  tone.connect(fade).connect(audio.destination);
  tone.start();
  tone.stop(audio.currentTime + 0.25);
}

/** Plays the theme from `elapsedMs` in. Returns a function that stops it. */
export function playTheme(elapsedMs: number, volume: number): () => void {
  let beat = Math.floor(elapsedMs / BEAT_MS);
  const timer = setInterval(() => beep(THEME_HZ[beat++ % THEME_HZ.length], volume), BEAT_MS);
  return () => clearInterval(timer);
}
