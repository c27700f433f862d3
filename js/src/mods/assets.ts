// A mod's pictures and sounds. What a file is comes from its bytes, so no markup can pass for a picture.
import { imageMeta } from "image-meta";
import { filetypename } from "magic-bytes.js";
import { nameOf, tidyPath, withoutEnding } from "./paths.js";
import type { Asset, Mod, Settings } from "./types.js";

const ENDINGS = /\.(a?png|webp|jpe?g|jpe|jfif|og[gax]|opus|mp3|wave?)$/i;
const SOUND_ENDINGS = /\.(og[gax]|opus|mp3|wave?)$/i;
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

export const KINDS_OF_ASSET = "a PNG, WebP, JPEG, Ogg, MP3 or WAV file";

export const assetKey = (id: string, path: string): string => `mod:${id}/${path}`;

export const isAssetName = (path: string): boolean => ENDINGS.test(path);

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
  if (SOUND_ENDINGS.test(path)) return { type: type.startsWith("audio/") ? type : "audio/mpeg", bytes };
  if (type.startsWith("image/")) return pictureOf(type, bytes);
  return "The file is no PNG, WebP or JPEG, so it is left out; save it again as one of those.";
}

/** Why each sound that cannot be played cannot, by path. */
export async function unplayableAmong(files: Mod["files"]): Promise<Record<string, string>> {
  const faults: Record<string, string> = {};
  for (const path of Object.keys(files).filter((name) => SOUND_ENDINGS.test(name))) {
    const { faultOfSound } = await import("../sounds.js");
    const fault = await faultOfSound(files[path]);
    if (fault) faults[path] = fault;
  }
  return faults;
}

/** Finds a path among `paths` as Windows would: with either slash, and in any letter case. */
export function finderAmong(paths: readonly string[]): (typed: string) => string | undefined {
  const known = new Map([
    ...paths.map((path) => [path.toLowerCase(), path] as const),
    ...paths.map((path) => [path, path] as const),
  ]);
  return (typed) => {
    const path = tidyPath(typed) ?? "";
    return known.get(path) ?? known.get(path.toLowerCase());
  };
}

/** The files of a built-in mechanic's folder, by the keys that its directives have under these settings. */
export function assetsOfMechanic({ id, kind, files, assets }: Mod, settings: Settings): [string, Asset][] {
  const paths = Object.keys(files).filter((path) => assets.has(assetKey(id, path)));
  const pictures = kind === "blackFlash" ? [settings.hudIconPath, settings.notificationIcon] : [];
  const sounds = { blackFlash: [settings.soundEventId], digivolution: ["digivolution_theme"] }[kind as string] ?? [];
  const find = finderAmong(paths);
  const isSound = (path: string) => assets.get(assetKey(id, path))?.type.startsWith("audio/");
  const findSound = (key: string) =>
    find(key) ?? paths.find((path) => isSound(path) && withoutEnding(nameOf(path)).toLowerCase() === key.toLowerCase());
  const answers = [
    ...pictures.map(String).map((key) => [key, find(key)]),
    ...sounds.map(String).map((key) => [key, findSound(key)]),
  ];
  return answers.flatMap(([key = "", path]) => {
    const asset = path && assets.get(assetKey(id, path));
    return asset ? [[key, asset]] : [];
  });
}
