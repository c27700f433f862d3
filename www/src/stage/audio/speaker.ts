// Decides what is heard: nothing before a gesture, nothing while muted or paused, and one track at a time.
import type { Music } from "hitwire/view";
import type { Session } from "../../types.ts";
import { tonesOf } from "./sounds.ts";
import { Synth } from "./synth.ts";
import { type Tune, tonesAt, tuneOf } from "./tunes.ts";

const LOOK_AHEAD_MS = 120;
/** No sound repeats within this span, and only a few start in it. */
const SPAN_MS = 70;
const MOST_IN_SPAN = 4;

interface Track {
  readonly tune: Tune;
  readonly volume: number;
  /** The world time of its first step. */
  readonly startMs: number;
}

export class Speaker {
  readonly #session: Session;
  readonly #tracks = new Set<Track>();
  readonly #recent = new Set<string>();
  #spanStartMs = 0;
  #synth: Synth | undefined;
  /** All that sounds goes through this, so that dropping it silences notes that are already scheduled. */
  #bus: AudioNode | undefined;
  #cursor: { track: Track; step: number } | undefined;
  #muted = false;

  constructor(session: Session) {
    this.#session = session;
    const wake = (): void => {
      if (!navigator.userActivation?.isActive && "userActivation" in navigator) return;
      this.#synth ??= new Synth();
      if (this.#synth.audio.state === "suspended") void this.#synth.audio.resume();
    };
    for (const gesture of ["pointerdown", "pointerup", "keydown"]) addEventListener(gesture, wake, { capture: true });
    session.on("frame", () => this.#scheduleMusic());
    session.on("state", () => session.paused && this.#hush());
    session.on("seek", () => this.#hush());
    session.on("scene", () => this.#hush());
  }

  get muted(): boolean {
    return this.#muted;
  }

  set muted(muted: boolean) {
    this.#muted = muted;
    if (muted) this.#hush();
  }

  play(name: string, volume: number): void {
    const bus = this.#openBus();
    if (!bus || volume <= 0) return;
    if (performance.now() - this.#spanStartMs > SPAN_MS) {
      this.#spanStartMs = performance.now();
      this.#recent.clear();
    }
    if (this.#recent.has(name) || this.#recent.size >= MOST_IN_SPAN) return;
    this.#recent.add(name);
    for (const tone of tonesOf(name)) this.#synth?.play(tone, bus, Math.min(volume, 1));
  }

  /** Returns what stops it. */
  startMusic({ sound, volume }: Music, elapsedMs: number): () => void {
    const track = { tune: tuneOf(sound), volume: Math.min(volume, 1), startMs: this.#session.world.timeMs - elapsedMs };
    if (volume > 0) this.#tracks.add(track);
    return () => void this.#tracks.delete(track);
  }

  /** Notes are placed by world time, so the music keeps step with the fight at any speed. */
  #scheduleMusic(): void {
    const [track] = this.#tracks;
    const bus = track && this.#openBus();
    if (!track || !bus) return;
    const { world, speed } = this.#session;
    const elapsedMs = world.timeMs - track.startMs;
    const { stepMs } = track.tune;
    const due = Math.max(0, Math.ceil((elapsedMs - 20) / stepMs));
    let step = this.#cursor?.track === track ? Math.max(this.#cursor.step, due) : due;
    for (; step * stepMs < elapsedMs + LOOK_AHEAD_MS * speed; step++) {
      const inSeconds = Math.max(0, step * stepMs - elapsedMs) / speed / 1000;
      for (const tone of tonesAt(track.tune, step)) this.#synth?.play(tone, bus, track.volume * 0.6, inSeconds);
    }
    this.#cursor = { track, step };
  }

  #openBus(): AudioNode | undefined {
    if (!this.#synth || this.#muted || this.#session.paused) return undefined;
    if (!this.#bus) {
      const { audio } = this.#synth;
      this.#bus = new GainNode(audio, { gain: 0.5 });
      this.#bus.connect(new DynamicsCompressorNode(audio)).connect(audio.destination);
    }
    return this.#bus;
  }

  #hush(): void {
    this.#bus?.disconnect();
    this.#bus = this.#cursor = undefined;
  }
}
