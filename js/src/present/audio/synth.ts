/** One sound that fades as it glides from one pitch to another. Noise is filtered around the pitch. */
export interface Tone {
  readonly wave: "sine" | "square" | "sawtooth" | "triangle" | "noise";
  readonly hertz: number;
  readonly toHertz?: number;
  readonly seconds: number;
  readonly gain: number;
  readonly delay?: number;
}

export const hertzOf = (midiNote: number): number => 440 * 2 ** ((midiNote - 69) / 12);

/** Several tones sound at once, and together they should be about as loud as a file. */
const LOUDNESS = 0.5;

const hisses = new WeakMap<BaseAudioContext, AudioBuffer>();

function hissOf(audio: BaseAudioContext): AudioBuffer {
  let hiss = hisses.get(audio);
  if (!hiss) {
    hiss = audio.createBuffer(1, audio.sampleRate, audio.sampleRate);
    hiss.getChannelData(0).set(Float32Array.from({ length: hiss.length }, () => Math.random() * 2 - 1));
    hisses.set(audio, hiss);
  }
  return hiss;
}

/** Plays from `time` on the context's clock. */
export function playTone(tone: Tone, output: AudioNode, time: number): void {
  const { wave, hertz, toHertz = hertz, seconds, gain, delay = 0 } = tone;
  const [audio, start] = [output.context, time + delay];
  const envelope = new GainNode(audio, { gain: 0 });
  envelope.gain.setValueAtTime(0, start);
  envelope.gain.linearRampToValueAtTime(gain * LOUDNESS, start + 0.006);
  envelope.gain.exponentialRampToValueAtTime(0.001, start + seconds);
  const pitched =
    wave === "noise" ? new BiquadFilterNode(audio, { type: "bandpass" }) : new OscillatorNode(audio, { type: wave });
  pitched.frequency.setValueAtTime(hertz, start);
  pitched.frequency.exponentialRampToValueAtTime(toHertz, start + seconds);
  pitched.connect(envelope).connect(output);
  const source =
    pitched instanceof OscillatorNode
      ? pitched
      : new AudioBufferSourceNode(audio, { buffer: hissOf(audio), loop: true });
  if (source !== pitched) source.connect(pitched);
  source.onended = () => envelope.disconnect();
  source.start(start);
  source.stop(start + seconds);
}
