// A file that is being decoded.
import type { GameAsset } from "./types.js";

export type Source = Exclude<GameAsset, string>;

/** `value` is there once `done` has settled, unless the file could not be decoded. */
export interface Loading<Value> {
  value?: Value;
  readonly done: Promise<void>;
}

export async function blobOf(source: Source): Promise<Blob> {
  if (source instanceof URL) return (await fetch(source)).blob();
  if (source instanceof Blob || !("bytes" in source)) return source as Blob;
  return new Blob([source.bytes as Uint8Array<ArrayBuffer>], { type: source.type });
}

export function load<Value>(key: string, decoding: Promise<Value>): Loading<Value> {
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
