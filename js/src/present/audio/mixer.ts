// Where sound goes: the game's context or one of the presenter's own, which waits for a gesture as browsers demand.
import type { PresentOptions } from "../types.js";

const GESTURES = ["pointerdown", "pointerup", "touchend", "keydown"];
/** How long sounds may wait for a context to start. */
const RESUME_MS = 500;

type Bus = "sounds" | "music";

export class Mixer {
  readonly #given: PresentOptions["audio"];
  readonly #buses = new Map<Bus, { input: GainNode; output: AudioNode }>();
  readonly #listening = new AbortController();
  #own: AudioContext | undefined;
  #hasGesture = navigator.userActivation?.hasBeenActive ?? false;
  #hasRun = false;
  #isResuming = false;
  #volume = 1;

  constructor(given: PresentOptions["audio"]) {
    this.#given = given;
    const { signal } = this.#listening;
    for (const gesture of GESTURES) addEventListener(gesture, () => this.#unlock(), { capture: true, signal });
    const comeBack = (): void => {
      if (!document.hidden && this.#own && this.#own.state !== "running") this.#resume(this.#own);
    };
    document.addEventListener("visibilitychange", comeBack, { signal });
    const context = given?.context;
    context?.addEventListener("statechange", () => this.#context(), { signal });
    this.#hasRun = context?.state === "running";
  }

  get volume(): number {
    return this.#volume;
  }

  set volume(volume: number) {
    this.#volume = volume;
    for (const { input } of this.#buses.values()) input.gain.value = volume;
  }

  /** None before the first gesture, or while the context is stopped: what waited would all sound at once. */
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
    const isNew = this.#hasGesture && !this.#given && !this.#own;
    if (isNew) {
      this.#own = new AudioContext();
      this.#resume(this.#own);
    }
    const audio = this.#given?.context ?? this.#own;
    if (!audio) return undefined;
    this.#hasRun ||= audio.state === "running";
    return this.#isResuming || audio.state === "running" || "startRendering" in audio ? audio : undefined;
  }

  /** A phone call or another tab can stop a context at any time. But a game may suspend its own on purpose. */
  #unlock(): void {
    if (navigator.userActivation?.isActive === false) return;
    this.#hasGesture = true;
    this.#context();
    const audio = this.#given?.context ?? this.#own;
    if (!(audio instanceof AudioContext) || audio.state === "closed" || audio.state === "running") return;
    if (audio === this.#own || !this.#hasRun || audio.state !== "suspended") this.#resume(audio);
  }

  #resume(audio: AudioContext): void {
    this.#isResuming = true;
    const finish = (): void => {
      this.#isResuming = false;
    };
    audio.resume().then(finish, finish);
    // During a call it stays pending.
    setTimeout(finish, RESUME_MS);
  }
}
