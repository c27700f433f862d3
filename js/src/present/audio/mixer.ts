// Where sound goes: the game's context or one of the presenter's own, which waits for a gesture as browsers demand.
import type { PresentOptions } from "../types.js";

const GESTURES = ["pointerdown", "pointerup", "touchend", "keydown"];

type Bus = "sounds" | "music";

export class Mixer {
  readonly #given: PresentOptions["audio"];
  readonly #buses = new Map<Bus, { input: GainNode; output: AudioNode }>();
  readonly #listening = new AbortController();
  #own: AudioContext | undefined;
  #hasGesture = navigator.userActivation?.hasBeenActive ?? false;
  #isResuming = false;
  #volume = 1;

  constructor(given: PresentOptions["audio"]) {
    this.#given = given;
    const { signal } = this.#listening;
    for (const gesture of GESTURES) addEventListener(gesture, () => this.#unlock(), { capture: true, signal });
  }

  get volume(): number {
    return this.#volume;
  }

  set volume(volume: number) {
    this.#volume = volume;
    for (const { input } of this.#buses.values()) input.gain.value = volume;
  }

  /** None before the first gesture, or while the game's context is suspended: what waited would all sound at once. */
  bus(name: Bus): AudioNode | undefined {
    const audio = this.#context();
    if (!audio) return undefined;
    let bus = this.#buses.get(name);
    if (!bus) {
      bus = { input: new GainNode(audio, { gain: this.#volume }), output: new DynamicsCompressorNode(audio) };
      bus.input.connect(bus.output).connect(this.#given?.[name] ?? this.#given?.destination ?? audio.destination);
      this.#buses.set(name, bus);
    }
    return bus.input;
  }

  dispose(): void {
    this.#listening.abort();
    for (const { output } of this.#buses.values()) output.disconnect();
    void this.#own?.close();
  }

  #context(): BaseAudioContext | undefined {
    const given = this.#given?.context;
    if (given) return this.#isResuming || given.state === "running" || "startRendering" in given ? given : undefined;
    if (this.#hasGesture) this.#own ??= new AudioContext();
    return this.#own;
  }

  /** It stops listening once that has worked, as a game may suspend its context on purpose. */
  #unlock(): void {
    if (navigator.userActivation?.isActive === false) return;
    this.#hasGesture = true;
    const audio = this.#given?.context ?? this.#context();
    if (!(audio instanceof AudioContext) || audio.state === "closed") return;
    this.#isResuming = true;
    const finish = (): void => {
      this.#isResuming = false;
      this.#listening.abort();
    };
    audio.resume().then(finish, finish);
  }
}
