// Plays `sound` directives: one for each key in a frame, and a few at a time.
import type { DirectiveOf } from "../../view.js";
import { styleFor } from "../keys.js";
import { whenLoaded } from "../loading.js";
import type { Media } from "../media.js";
import { type Owned, Shares } from "../shares.js";
import type { Styles } from "../types.js";
import type { Mixer } from "./mixer.js";
import { MOST_SECONDS } from "./recordings.js";
import { tonesOf } from "./sounds.js";
import { Voice } from "./voice.js";

const MOST_VOICES = 16;
/** A voice is safe from its own mod's for this long, or a flood would be one buzz. */
const GRACE_SECONDS = 0.25;
/** A file that takes longer to decode has missed its moment. */
const LATE_SECONDS = 0.5;

interface Playing extends Owned {
  readonly voice: Voice;
  /** On the context's clock. */
  readonly start: number;
  end: number;
}

export class Speaker {
  readonly #mixer: Mixer;
  readonly #media: Media;
  readonly #styles: Styles;
  readonly #playing = new Shares<Playing>(MOST_VOICES);
  readonly #keysThisFrame = new Set<string>();

  constructor(mixer: Mixer, media: Media, styles: Styles) {
    this.#mixer = mixer;
    this.#media = media;
    this.#styles = styles;
  }

  play(directive: DirectiveOf<"sound">, pan: number): void {
    const { sound: key, mod: owner } = directive;
    const volume = Math.min(directive.volume, 1);
    if (!(volume > 0) || this.#keysThisFrame.has(key)) return;
    const own = styleFor(this.#styles.sound, key);
    const bus = own ? undefined : this.#mixer.bus("sounds");
    if (!own && !(bus && this.#makeRoom(owner, bus.context.currentTime))) return;
    this.#keysThisFrame.add(key);
    if (bus) this.#start(key, owner, new Voice(bus, volume, pan));
    else own?.(directive, { volume: volume * this.#mixer.volume, pan });
  }

  nextFrame(): void {
    this.#keysThisFrame.clear();
    for (const playing of this.#playing.items) if (playing.voice.audio.currentTime >= playing.end) this.#stop(playing);
  }

  hush(): void {
    for (const playing of this.#playing.items) this.#stop(playing);
  }

  #start(key: string, owner: string | undefined, voice: Voice): void {
    const { audio } = voice;
    const playing = { owner, voice, start: audio.currentTime, end: audio.currentTime + LATE_SECONDS };
    this.#playing.add(playing);
    whenLoaded(this.#media.sound(key, "sound"), (file) => {
      const tones = file ? [] : tonesOf(key);
      const length = file?.duration ?? Math.max(...tones.map(({ seconds, delay = 0 }) => delay + seconds));
      playing.end = audio.currentTime + Math.min(length, MOST_SECONDS);
      if (file) voice.playFile(file);
      else voice.playTones(tones);
    });
  }

  #makeRoom(owner: string | undefined, now: number): boolean {
    const old = this.#playing.inTheWayOf({ owner });
    if (old && old.owner === owner && now - old.start < GRACE_SECONDS) return false;
    if (old) this.#stop(old);
    return true;
  }

  #stop(playing: Playing): void {
    playing.voice.stop();
    this.#playing.delete(playing);
  }
}
