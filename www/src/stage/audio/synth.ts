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

export class Synth {
  readonly audio = new AudioContext();
  readonly #hiss = this.audio.createBuffer(1, this.audio.sampleRate, this.audio.sampleRate);

  constructor() {
    this.#hiss.getChannelData(0).set(Float32Array.from({ length: this.#hiss.length }, () => Math.random() * 2 - 1));
  }

  play(
    { wave, hertz, toHertz = hertz, seconds, gain, delay = 0 }: Tone,
    output: AudioNode,
    volume: number,
    inSeconds = 0,
  ): void {
    const { audio } = this;
    const start = audio.currentTime + inSeconds + delay;
    const envelope = new GainNode(audio, { gain: 0 });
    envelope.gain.setValueAtTime(0, start);
    envelope.gain.linearRampToValueAtTime(gain * volume, start + 0.006);
    envelope.gain.exponentialRampToValueAtTime(0.001, start + seconds);
    const pitched =
      wave === "noise" ? new BiquadFilterNode(audio, { type: "bandpass" }) : new OscillatorNode(audio, { type: wave });
    pitched.frequency.setValueAtTime(hertz, start);
    pitched.frequency.exponentialRampToValueAtTime(toHertz, start + seconds);
    pitched.connect(envelope).connect(output);
    const source =
      pitched instanceof OscillatorNode
        ? pitched
        : new AudioBufferSourceNode(audio, { buffer: this.#hiss, loop: true });
    if (source !== pitched) source.connect(pitched);
    source.onended = () => envelope.disconnect();
    source.start(start);
    source.stop(start + seconds);
  }
}
