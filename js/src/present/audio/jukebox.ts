// Plays one music at a time, which all the entities that ask for it share.
import type { Music } from "../../view.js";
import type { Lasting } from "../lasting.js";
import { whenLoaded } from "../loading.js";
import type { Media } from "../media.js";
import type { Mixer } from "./mixer.js";
import { type Tune, tonesAt, tuneOf } from "./tunes.js";
import { Voice } from "./voice.js";

const LOOK_AHEAD_SECONDS = 0.2;

interface Playing {
  readonly voice: Voice;
  /** When its first beat was, on the context's clock. */
  readonly start: number;
  /** If it has no file. */
  tune?: Tune;
  step: number;
}

export class Jukebox {
  readonly tracks = new Set<Lasting<Music>>();
  readonly #mixer: Mixer;
  readonly #media: Media;
  readonly #onMusic: ((playing: boolean) => void) | undefined;
  #key: string | undefined;
  #playing: Playing | undefined;

  constructor(mixer: Mixer, media: Media, onMusic: ((playing: boolean) => void) | undefined) {
    this.#mixer = mixer;
    this.#media = media;
    this.#onMusic = onMusic;
  }

  /** Acts on what the tracks come to, so that one which a rollback stops and starts again plays on. */
  update(isOn: boolean, isPaused: boolean): void {
    const track = isOn ? this.#choose() : undefined;
    const [last, key] = [this.#key, track?.directive.sound];
    this.#key = key;
    if (key !== last || isPaused) this.hush();
    if (track && !isPaused) this.#play(track);
    if ((last === undefined) !== (key === undefined)) this.#onMusic?.(key !== undefined);
  }

  /** The next update starts it again, from its track's age. */
  hush(): void {
    this.#playing?.voice.stop();
    this.#playing = undefined;
  }

  /** One with an end marks a moment, and so interrupts an endless one. Otherwise what is playing plays on. */
  #choose(): Lasting<Music> | undefined {
    let [best, bestRank]: [Lasting<Music> | undefined, number] = [undefined, 0];
    for (const track of this.tracks) {
      const { volume, durationMs, sound } = track.directive;
      const rank = volume > 0 ? 1 + (durationMs === null ? 0 : 2) + (sound === this.#key ? 1 : 0) : 0;
      if (rank > bestRank) [best, bestRank] = [track, rank];
    }
    return best;
  }

  #play({ directive, ageMs }: Lasting<Music>): void {
    const bus = this.#mixer.bus("music");
    if (!bus) return;
    this.#playing ??= this.#start(directive.sound, new Voice(bus, 0), ageMs / 1000);
    const { voice, start, tune } = this.#playing;
    voice.volume = Math.min(directive.volume, 1) * (tune ? 0.6 : 1);
    if (!tune) return;
    const [elapsed, beat] = [voice.audio.currentTime - start, tune.stepMs / 1000];
    let step = Math.max(this.#playing.step, Math.ceil((elapsed - 0.03) / beat));
    for (; step * beat < elapsed + LOOK_AHEAD_SECONDS; step++) {
      voice.playTones(tonesAt(tune, step), Math.max(start + step * beat, voice.audio.currentTime));
    }
    this.#playing.step = step;
  }

  #start(key: string, voice: Voice, elapsed: number): Playing {
    const playing: Playing = { voice, start: voice.audio.currentTime - elapsed, step: 0 };
    whenLoaded(this.#media.sound(key, "music"), (file) => {
      if (file) voice.playFile(file, voice.audio.currentTime - playing.start);
      else playing.tune = tuneOf(key);
    });
    return playing;
  }
}
