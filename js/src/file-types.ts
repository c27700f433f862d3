// What a file is comes from its bytes, so no markup can pass for a picture. It is imported only once a mod has one, or a sound.
import { imageMeta } from "image-meta";
import { filetypename } from "magic-bytes.js";
import { isSoundName } from "./mods/assets.js";
import type { Asset } from "./mods/types.js";

/** By what the detector calls each. */
const TYPES: ReadonlyMap<string, string> = new Map([
  ["png", "image/png"],
  ["webp", "image/webp"],
  ["jpg", "image/jpeg"],
  ["jpeg", "image/jpeg"],
  ["ogg", "audio/ogg"],
  ["ogx", "audio/ogg"],
  ["wav", "audio/wav"],
]);
/** A small file can be a vast picture, which would take the game's memory once it is drawn. */
const MAX_SIDE = 4096;

function pictureOf(type: string, bytes: Uint8Array): Asset | string {
  try {
    const { width = 0, height = 0, orientation = 1 } = imageMeta(bytes);
    if (width > MAX_SIDE || height > MAX_SIDE)
      return `The picture is ${width} × ${height} pixels, so it is left out; shrink it to ${MAX_SIDE} × ${MAX_SIDE}.`;
    // A camera notes that a photo lies on its side.
    return orientation > 4 ? { type, bytes, width: height, height: width } : { type, bytes, width, height };
  } catch {
    return "The picture is damaged, so it is left out; save it again.";
  }
}

/** A file as an asset, or else why it is none. A sound is taken on trust, as `unplayableAmong` is its judge. */
export function assetOf(path: string, bytes: Uint8Array): Asset | string {
  /*! Bundles magic-bytes.js, Copyright (c) Lars Kölpin, and image-meta, Copyright (c) Pooya Parsa and Aditya Yadav (MIT). */
  const [type = ""] = filetypename(bytes.subarray(0, 128)).flatMap((name) => TYPES.get(name) ?? []);
  // An MP3 has no mark of its own.
  if (isSoundName(path)) return { type: type.startsWith("audio/") ? type : "audio/mpeg", bytes };
  if (type.startsWith("image/")) return pictureOf(type, bytes);
  return "The file is no PNG, WebP or JPEG, so it is left out; save it again as one of those.";
}
