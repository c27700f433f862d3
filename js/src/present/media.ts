// The pictures, sounds and words of the mods and of the game.
import { refuse } from "../encode.js";
import { unpack } from "../mods/bundle.js";
import type { Bundle } from "../mods/types.js";
import { drawPicture } from "../pictures.js";
import type { CatalogEntry, Directive } from "../types.js";
import { Recordings, type Use } from "./audio/recordings.js";
import { blobOf, type Loading, load, type Source } from "./loading.js";
import type { PresentOptions } from "./types.js";

/** Pictures are kept at this size, as none is drawn larger. */
const PICTURE_PX = 128;
/** So that the rest of a sentence fits. */
const MOST_IN_NAME = 60;

export async function decodePicture(source: Source): Promise<HTMLCanvasElement> {
  if (source instanceof HTMLImageElement) await source.decode();
  return drawPicture(source instanceof URL ? await blobOf(source) : (source as ImageBitmapSource), PICTURE_PX);
}

export class Media {
  /** The best first. */
  #languages: readonly string[] = navigator.languages;
  #mods: PresentOptions["mods"];
  #library: { readonly current: Bundle } | undefined;
  readonly #own = new Map<string, Source>();
  readonly #pictures = new WeakMap<Source, Loading<HTMLCanvasElement>>();
  readonly #recordings: Recordings;
  readonly #catalogs = new WeakMap<Bundle, Map<string, CatalogEntry>>();

  constructor({ mods, assets = {}, locale, audio }: PresentOptions) {
    this.#recordings = new Recordings(audio?.context);
    if (locale !== undefined) this.locale = locale;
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
    return this.#languages[0] ?? "en";
  }

  set locale(locale: string) {
    if (typeof locale !== "string") throw refuse("locale", locale, 'a language tag, such as "pt-BR"');
    this.#languages = [locale];
  }

  get mods(): PresentOptions["mods"] {
    return this.#mods;
  }

  set mods(mods: PresentOptions["mods"]) {
    const read = mods instanceof ArrayBuffer || ArrayBuffer.isView(mods) ? unpack(new Uint8Array(mods)) : mods;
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

  sound(key: string, use: Use): Loading<AudioBuffer> | undefined {
    const source = this.#source(key, "audio/");
    return source && this.#recordings.get(key, source, source === this.#own.get(key) ? "own" : use);
  }

  /** Starts to decode the mods' sounds, if they are not those of the last call. */
  prepare(): void {
    this.#recordings.prepare(this.#library?.current.assets);
  }

  dispose(): void {
    this.#recordings.prepare(undefined);
  }

  translate(text: string | Extract<Directive, { text: string }>): string {
    return this.#library?.current.translate(text, this.#languages) ?? (typeof text === "string" ? text : text.text);
  }

  /** As the player knows a mod. */
  nameOf(mod: string): string {
    const bundle = this.#library?.current;
    const name = bundle?.names?.get(mod);
    return bundle && name ? [...bundle.translate(name, this.#languages, mod)].slice(0, MOST_IN_NAME).join("") : "A mod";
  }

  describe(effect: string): CatalogEntry | undefined {
    const bundle = this.#library?.current;
    if (!bundle) return undefined;
    const catalog = this.#catalogs.get(bundle) ?? new Map(bundle.catalog.map((entry) => [entry.effect, entry]));
    this.#catalogs.set(bundle, catalog);
    return catalog.get(effect);
  }

  #source(key: string, kind: "image/" | "audio/"): Source | undefined {
    const asset = this.#library?.current.assets.get(key);
    return asset?.type.startsWith(kind) ? asset : this.#own.get(key);
  }
}
