// Decodes sound files, and keeps the latest.
import type { Asset } from "../../mods/types.js";
import { inTurns } from "../../turns.js";
import { blobOf, type Loading, load, type Source } from "../loading.js";

/** A longer file is cut off. It should be `music`. */
export const MOST_SECONDS = 15;
const MOST_BYTES = 256 * 2 ** 20;
/** Of sounds that nothing has asked for yet. */
const MOST_BYTES_AHEAD = 64 * 2 ** 20;

/** A mod's file is played as a `sound` or as `music`. The game's own is trusted, and may be of any format. */
export type Use = "sound" | "music" | "own";

interface Kept {
  readonly source: Source;
  readonly use: Use;
  readonly loading: Loading<AudioBuffer>;
}

const bytesOf = (sound: AudioBuffer | undefined): number => (sound ? sound.length * sound.numberOfChannels * 4 : 0);

/** Where a sound ends, in seconds, if its last packet was padded. */
export const loopEnds = new WeakMap<AudioBuffer, number>();
const MOST_PADDING_SECONDS = 0.2;

async function decodeCounted(decoder: BaseAudioContext, { bytes }: Asset, seconds: number): Promise<AudioBuffer> {
  const { excerpt } = await import("../../sounds.js");
  const { file, end } = await excerpt(bytes, seconds);
  const sound = await decoder.decodeAudioData(file);
  if (sound.duration - end < MOST_PADDING_SECONDS) loopEnds.set(sound, end);
  return sound;
}

export class Recordings {
  /** The least recently used first. */
  readonly #recent = new Set<Kept>();
  readonly #kept: Record<Use, Map<Source, Kept>> = { sound: new Map(), music: new Map(), own: new Map() };
  /** Apart, so that a track never holds up a sound. */
  readonly #inTurn = { sound: inTurns(2), music: inTurns(1) };
  #decoder: BaseAudioContext | undefined;
  #prepared: ReadonlyMap<string, Asset> | undefined;

  constructor(context: BaseAudioContext | undefined) {
    this.#decoder = context;
  }

  get(key: string, source: Source, use: Use): Loading<AudioBuffer> {
    if (source instanceof AudioBuffer) return { value: source, done: Promise.resolve() };
    const kept = this.#kept[use].get(source) ?? { source, use, loading: load(key, this.#decode(source, use)) };
    this.#kept[use].set(source, kept);
    this.#recent.delete(kept);
    this.#recent.add(kept);
    return kept.loading;
  }

  /** Decodes the sounds among these in the background, the smallest first. */
  prepare(assets: ReadonlyMap<string, Asset> | undefined): void {
    if (assets === this.#prepared) return;
    this.#prepared = assets;
    if (assets) void this.#decodeAhead(assets);
  }

  async #decodeAhead(assets: ReadonlyMap<string, Asset>): Promise<void> {
    const sounds = [...assets].filter(([, { type }]) => type.startsWith("audio/"));
    let room = MOST_BYTES_AHEAD;
    for (const [key, asset] of sounds.sort(([, a], [, b]) => a.bytes.length - b.bytes.length)) {
      if (room <= 0 || this.#prepared !== assets) return;
      const loading = this.get(key, asset, "sound");
      await loading.done;
      room -= bytesOf(loading.value);
    }
  }

  async #decode(source: Source, use: Use): Promise<AudioBuffer> {
    const start = use === "music" && this.#kept.sound.get(source)?.loading.value;
    if (start && start.duration < MOST_SECONDS - 1) return start;
    // An offline context needs no gesture.
    this.#decoder ??= new OfflineAudioContext(1, 1, 48_000);
    const decoder = this.#decoder;
    const sound = await (use === "own"
      ? decoder.decodeAudioData(await (await blobOf(source)).arrayBuffer())
      : this.#inTurn[use](() => decodeCounted(decoder, source as Asset, use === "sound" ? MOST_SECONDS : Infinity)));
    this.#makeRoom(bytesOf(sound));
    return sound;
  }

  #makeRoom(bytes: number): void {
    let room = MOST_BYTES - bytes;
    if (room < 0) throw new RangeError("It decodes to over 256 MiB; shorten it.");
    for (const kept of [...this.#recent].reverse()) {
      room -= bytesOf(kept.loading.value);
      if (!kept.loading.value || room >= 0) continue;
      this.#recent.delete(kept);
      this.#kept[kept.use].delete(kept.source);
    }
  }
}
