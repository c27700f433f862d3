// The pictures, sounds and words of the mods and of the game. A file is decoded when it is first needed.
import { refuse } from "../encode.js";
import { readBundle } from "../mods/bundle.js";
import type { Bundle } from "../mods/types.js";
import type { CatalogEntry, Directive } from "../types.js";
import type { GameAsset, PresentOptions } from "./types.js";

/** Pictures are kept at this size, as none is drawn larger. */
const PICTURE_PX = 128;
/** A small file can decode to hours of samples. */
const MOST_SOUND_BYTES = 256 * 2 ** 20;

type Source = Exclude<GameAsset, string>;

/** `value` is there once `done` has settled, unless the file could not be decoded. */
export interface Loading<Value> {
  value?: Value;
  readonly done: Promise<void>;
}

async function blobOf(source: Source): Promise<Blob> {
  if (source instanceof URL) return (await fetch(source)).blob();
  if (source instanceof Blob || !("bytes" in source)) return source as Blob;
  return new Blob([source.bytes as Uint8Array<ArrayBuffer>], { type: source.type });
}

async function decodePicture(source: Source): Promise<HTMLCanvasElement> {
  if (source instanceof HTMLImageElement) await source.decode();
  const image = await createImageBitmap("width" in source ? source : await blobOf(source));
  const canvas = Object.assign(document.createElement("canvas"), { width: PICTURE_PX, height: PICTURE_PX });
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  const fit = PICTURE_PX / Math.max(image.width, image.height);
  const [width, height] = [image.width * fit, image.height * fit];
  // What is this small is pixel art.
  context.imageSmoothingEnabled = fit < 2;
  context.imageSmoothingQuality = "high";
  context.drawImage(image, (PICTURE_PX - width) / 2, (PICTURE_PX - height) / 2, width, height);
  image.close();
  return canvas;
}

function load<Value>(key: string, decoding: Promise<Value>): Loading<Value> {
  const loading: Loading<Value> = {
    done: decoding.then(
      (value) => void Object.assign(loading, { value }),
      (cause) => console.warn(`hitwire: ${JSON.stringify(key)} cannot be decoded, so it gets the default.`, cause),
    ),
  };
  return loading;
}

/** Calls `use` with a file's value once it is known: at once if it can, and with nothing if there is no usable file. */
export function whenLoaded<Value>(file: Loading<Value> | undefined, use: (value: Value | undefined) => void): void {
  if (file && !file.value) file.done.then(() => use(file.value));
  else use(file?.value);
}

const bytesOf = (sound: AudioBuffer | undefined): number => (sound ? sound.length * sound.numberOfChannels * 4 : 0);

export class Media {
  #locale = "";
  #mods: PresentOptions["mods"];
  #library: { readonly current: Bundle } | undefined;
  readonly #own = new Map<string, Source>();
  readonly #pictures = new WeakMap<Source, Loading<HTMLCanvasElement>>();
  /** The least recently used first. */
  readonly #sounds = new Map<Source, Loading<AudioBuffer>>();
  readonly #catalogs = new WeakMap<Bundle, Map<string, CatalogEntry>>();

  constructor({ mods, assets = {}, locale = navigator.language }: PresentOptions) {
    this.locale = locale;
    this.mods = mods;
    if (typeof assets !== "object" || !assets) throw refuse("assets", assets, "an object or a Map, by key");
    for (const [key, asset] of Symbol.iterator in assets ? assets : Object.entries(assets)) {
      const source = typeof asset === "string" ? new URL(asset, document.baseURI) : asset;
      if (typeof source !== "object" || !source)
        throw refuse(`assets.${key}`, asset, "a URL, a Blob, a picture or an AudioBuffer");
      this.#own.set(key, source);
    }
  }

  get locale(): string {
    return this.#locale;
  }

  set locale(locale: string) {
    if (typeof locale !== "string") throw refuse("locale", locale, 'a language tag, such as "pt-BR"');
    this.#locale = locale;
  }

  get mods(): PresentOptions["mods"] {
    return this.#mods;
  }

  set mods(mods: PresentOptions["mods"]) {
    const read = mods instanceof ArrayBuffer || ArrayBuffer.isView(mods) ? readBundle(new Uint8Array(mods)) : mods;
    const library = read && (Object(read).current ? (read as { current: Bundle }) : { current: read as Bundle });
    if (library && typeof library.current.translate !== "function")
      throw refuse("mods", mods, "a mod library, resolved mods or the bytes of their bundle()");
    this.#library = library ?? undefined;
    this.#mods = mods;
  }

  pictureFile(key: string): Source | undefined {
    return this.#source(key, "image/");
  }

  picture(key: string): Loading<HTMLCanvasElement> | undefined {
    const source = this.#source(key, "image/");
    if (source && !this.#pictures.has(source)) this.#pictures.set(source, load(key, decodePicture(source)));
    return source && this.#pictures.get(source);
  }

  sound(key: string, audio: BaseAudioContext): Loading<AudioBuffer> | undefined {
    const source = this.#source(key, "audio/");
    if (!source) return undefined;
    if (source instanceof AudioBuffer) return { value: source, done: Promise.resolve() };
    const loading = this.#sounds.get(source) ?? load(key, this.#decodeSound(source, audio));
    this.#sounds.delete(source);
    this.#sounds.set(source, loading);
    return loading;
  }

  translate(text: string | Extract<Directive, { text: string }>): string {
    return this.#library?.current.translate(text, this.locale) ?? (typeof text === "string" ? text : text.text);
  }

  describe(effect: string): CatalogEntry | undefined {
    const bundle = this.#library?.current;
    if (!bundle) return undefined;
    const catalog = this.#catalogs.get(bundle) ?? new Map(bundle.catalog.map((entry) => [entry.effect, entry]));
    this.#catalogs.set(bundle, catalog);
    return catalog.get(effect);
  }

  async #decodeSound(source: Source, audio: BaseAudioContext): Promise<AudioBuffer> {
    const sound = await audio.decodeAudioData(await (await blobOf(source)).arrayBuffer());
    let room = MOST_SOUND_BYTES - bytesOf(sound);
    if (room < 0) throw new RangeError(`It lasts ${Math.round(sound.duration / 60)} minutes; shorten it.`);
    for (const [kept, { value }] of [...this.#sounds].reverse()) {
      room -= bytesOf(value);
      if (value && room < 0) this.#sounds.delete(kept);
    }
    return sound;
  }

  #source(key: string, kind: "image/" | "audio/"): Source | undefined {
    const asset = this.#library?.current.assets.get(key);
    return asset?.type.startsWith(kind) ? asset : this.#own.get(key);
  }
}
