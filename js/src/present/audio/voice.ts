import { loopEnds } from "./recordings.js";
import { playTone, type Tone } from "./synth.js";

const FADE_SECONDS = 0.05;

/** One sound or one track, which can be cut short. */
export class Voice {
  readonly audio: BaseAudioContext;
  readonly #gain: GainNode;
  #file: AudioBufferSourceNode | undefined;
  #isStopped = false;

  constructor(bus: AudioNode, volume: number, pan = 0) {
    this.audio = bus.context;
    this.#gain = new GainNode(this.audio, { gain: volume });
    this.#gain.connect(new StereoPannerNode(this.audio, { pan })).connect(bus);
  }

  set volume(volume: number) {
    if (this.#gain.gain.value !== Math.fround(volume)) this.#gain.gain.value = volume;
  }

  playTones(tones: readonly Tone[], time = this.audio.currentTime): void {
    if (!this.#isStopped) for (const tone of tones) playTone(tone, this.#gain, time);
  }

  /** It loops if it has an `offset`, in seconds. */
  playFile(buffer: AudioBuffer, offset?: number): void {
    if (this.#isStopped) return;
    this.#file = new AudioBufferSourceNode(this.audio, {
      buffer,
      loop: offset !== undefined,
      loopEnd: loopEnds.get(buffer) ?? 0,
    });
    this.#file.connect(this.#gain);
    this.#file.start(0, (offset ?? 0) % buffer.duration);
  }

  /** Fades out, as a sudden stop would click. */
  stop(): void {
    this.#isStopped = true;
    const { currentTime } = this.audio;
    this.#gain.gain.setTargetAtTime(0, currentTime, FADE_SECONDS / 5);
    this.#file?.stop(currentTime + FADE_SECONDS);
  }
}
