// Reading a mod's files.
import { type Mod, readText } from "hitwire/mods";

const CONTENT = "content.json";

/** Its name matches in any letter case. */
export const contentPathOf = ({ files }: Mod): string =>
  Object.keys(files).find((path) => path.toLowerCase() === CONTENT) ?? CONTENT;
export const hasContent = (mod: Mod): boolean => contentPathOf(mod) in mod.files;

export const isPicture = (path: string): boolean => /\.(png|webp|jpe?g|jfif)$/i.test(path);
export const isSound = (path: string): boolean => /\.(ogg|opus|mp3|wav)$/i.test(path);
export const isJson = (path: string): boolean => /\.json$/i.test(path);

export const assetOf = (mod: Mod, path: string) => mod.assets.get(`mod:${mod.id}/${path}`);

export const textIn = (mod: Mod, path: string): string => readText(mod.files[path] ?? new Uint8Array()).text;
