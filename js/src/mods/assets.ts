// A mod's pictures and sounds.
import { nameOf, tidyPath, withoutEnding } from "./paths.js";
import type { Asset, Mod, Settings } from "./types.js";

const ENDINGS = /\.(a?png|webp|jpe?g|jpe|jfif|og[gax]|opus|mp3|wave?)$/i;
const SOUND_ENDINGS = /\.(og[gax]|opus|mp3|wave?)$/i;

export const KINDS_OF_ASSET = "a PNG, WebP, JPEG, Ogg, MP3 or WAV file";

export const assetKey = (id: string, path: string): string => `mod:${id}/${path}`;

export const isAssetName = (path: string): boolean => ENDINGS.test(path);

export const isSoundName = (path: string): boolean => SOUND_ENDINGS.test(path);

/** Why each sound that cannot be played cannot, by path. */
export async function unplayableAmong(files: Mod["files"]): Promise<Record<string, string>> {
  const faults: Record<string, string> = {};
  for (const path of Object.keys(files).filter(isSoundName)) {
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
