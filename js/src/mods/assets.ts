// A mod's pictures and sounds. What a file is comes from its bytes, so no markup can pass for a picture.
import { imageMeta } from "image-meta";
import { filetypename } from "magic-bytes.js";
import { nameOf, tidyPath, withoutEnding } from "./paths.js";
import type { Asset, Mod, Settings } from "./types.js";

/** By file ending, which is also what the detector calls each. */
const TYPES: ReadonlyMap<string, string> = new Map([
  ["png", "image/png"],
  ["webp", "image/webp"],
  ["jpg", "image/jpeg"],
  ["jpeg", "image/jpeg"],
  ["ogg", "audio/ogg"],
  ["oga", "audio/ogg"],
  ["ogx", "audio/ogg"],
  ["mp3", "audio/mpeg"],
  ["wav", "audio/wav"],
]);
/** A small file can be a vast picture, which would take the game's memory once it is drawn. */
const MAX_SIDE = 4096;

export const KINDS_OF_ASSET = "a PNG, WebP, JPEG, Ogg, MP3 or WAV file";

export const assetKey = (id: string, path: string): string => `mod:${id}/${path}`;

const endingOf = (path: string): string => path.replace(/^.*\./s, "").toLowerCase();

export const isAssetName = (path: string): boolean => path.includes(".") && TYPES.has(endingOf(path));

function pictureFault(bytes: Uint8Array): string | undefined {
  try {
    const { width = 0, height = 0 } = imageMeta(bytes);
    if (width <= MAX_SIDE && height <= MAX_SIDE) return undefined;
    return `The picture is ${width} × ${height} pixels, so it is left out; shrink it to ${MAX_SIDE} × ${MAX_SIDE}.`;
  } catch {
    return "The picture is damaged, so it is left out; save it again.";
  }
}

/** A file as an asset, or else why it is none. */
export function assetOf(path: string, bytes: Uint8Array): Asset | string {
  /*! Bundles magic-bytes.js, Copyright (c) Lars Kölpin, and image-meta, Copyright (c) Pooya Parsa and Aditya Yadav (MIT). */
  const type = TYPES.get(endingOf(path)) ?? "";
  const found = filetypename(bytes.subarray(0, 128)).map((name) => TYPES.get(name));
  if (!found.includes(type)) {
    const [actual] = [...TYPES].find(([, other]) => found.includes(other)) ?? [];
    const fix = actual ? `rename it to end in .${actual}` : `save it again as ${KINDS_OF_ASSET}`;
    return `The file is not the ${endingOf(path).toUpperCase()} that its name says, so it is left out; ${fix}.`;
  }
  return (type.startsWith("image/") && pictureFault(bytes)) || { type, bytes };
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
