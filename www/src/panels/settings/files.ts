// Players' own settings files: what one is, and how to write it back.
import { resolve } from "../../resolve.ts";
import { idOf, MECHANICS, type Mechanic, withSettings } from "../compose.ts";
import { patch, scan } from "../json-scan.ts";
import { textIn } from "../mod-files.ts";
import { asWritten, CONFIG, childOf, descriptionOf, variants } from "../schema.ts";
import { pretty, refusal, same } from "../text.ts";
import type { Workshop } from "../workshop.ts";
import type { TextFile } from "./read-file.ts";

const CFG_SETTING = /^([^\S\r\n]*(\w+)[^\S\r\n]*=[^\S\r\n]*)(.*)$/gm;
export const FILE_NAMES = {
  blackFlash: "blackflash_config.json",
  digivolution: "digivolution.json",
  shapeChanger: "forms.json",
};

const isJson = (text: string): boolean => /^\s*[{/]/.test(text);

/** The keys of a file, or of one of its objects. It may be broken, so they are looked for rather than parsed. */
export function keysOf(text: string, within = ""): string[] {
  if (!isJson(text)) return [...text.matchAll(CFG_SETTING)].map((match) => match[2] ?? "");
  const isThere = (path: readonly unknown[]) => path.join(".").toLowerCase() === within.toLowerCase();
  return scan(text).flatMap(({ isKey, path, text }) => (isKey && isThere(path) ? text : []));
}

/** By its keys. Its name settles a tie. */
export function kindOf({ name, text }: TextFile): Mechanic | "pack" | "config" {
  const typed = keysOf(text);
  const has = (keys: readonly string[]) =>
    typed.filter((key) => keys.some((one) => one.toLowerCase() === key.toLowerCase()));
  if (has(["effects", "format"]).length > 0) return "pack";
  if (has([...MECHANICS, "packs"]).length > 0) return "config";
  if (/"forms"\s*:\s*\{/i.test(text)) return "shapeChanger";
  const score = (mechanic: Mechanic) =>
    has(Object.keys(variants(childOf(CONFIG, mechanic))[0]?.properties ?? {})).length +
    (name.toLowerCase().replace(/[-_ ]/g, "").includes(mechanic.toLowerCase()) ? 0.5 : 0) +
    (mechanic === "digivolution" && /\.cfg$/i.test(name) ? 0.25 : 0);
  const best = MECHANICS.reduce((leader, mechanic) => (score(mechanic) > score(leader) ? mechanic : leader));
  if (score(best) === 0)
    throw refusal(`It has no known setting; choose a mod's zip, a pack, a blackflash_config.json or a .cfg.`);
  return best;
}

export const settingsOf = (mechanic: Mechanic, text: string): object =>
  resolve({ [mechanic]: text }).config[mechanic] ?? {};

/** Changes the lines of a .cfg whose values differ, and adds those that it lacks. */
function patchCfg(mechanic: Mechanic, text: string, settings: object): string {
  const before = settingsOf(mechanic, text);
  const newline = text.includes("\r\n") ? "\r\n" : "\n";
  const isFresh = !text.includes("=");
  let patched = text;
  for (const [key, value] of Object.entries(settings)) {
    if (typeof value === "object" || (!isFresh && value === Reflect.get(before, key))) continue;
    const isIt = (name = "") => name.toLowerCase() === key.toLowerCase();
    if ([...patched.matchAll(CFG_SETTING)].some((match) => isIt(match[2]))) {
      patched = patched.replace(CFG_SETTING, (line, start, name) => (isIt(name) ? start + value : line));
    } else {
      const about = descriptionOf(childOf(childOf(CONFIG, mechanic), key));
      patched += ["", `## ${about}`, `${key.charAt(0).toUpperCase()}${key.slice(1)} = ${value}`, ""].join(newline);
    }
  }
  return patched;
}

/** The settings file that the user has loaded for a mechanic. */
export function loadedFile({ library, notebook }: Workshop, mechanic: Mechanic): TextFile | undefined {
  const file = library.mods.find(({ kind }) => kind === mechanic);
  return file && { name: notebook.text(["name", idOf(mechanic)]) ?? file.file, text: textIn(file, file.file) };
}

/** The scene's forms are added to those of a loaded file, but are no part of it. */
function ownSettings(workshop: Workshop, mechanic: Mechanic): object {
  const file = mechanic === "shapeChanger" && loadedFile(workshop, mechanic);
  if (!file || !workshop.composed.resolved.loaded.some(({ kind }) => kind === mechanic))
    return workshop.config[mechanic] ?? {};
  return withSettings(resolve({ [mechanic]: file.text }).config, workshop.layer.settings)[mechanic] ?? {};
}

/** A mechanic's settings as its file: the player's own, with its comments and unknown keys, where that can hold them. */
export function fileOf(workshop: Workshop, mechanic: Mechanic): TextFile {
  const settings = ownSettings(workshop, mechanic);
  const blank = mechanic === "digivolution" ? { name: "digivolution.cfg", text: "[Digivolution]\n" } : undefined;
  const base = loadedFile(workshop, mechanic) ?? blank;
  if (base) {
    try {
      const text = isJson(base.text)
        ? patch(base.text, settingsOf(mechanic, base.text), settings)
        : patchCfg(mechanic, base.text, settings);
      if (same(settingsOf(mechanic, text), settings)) return { name: base.name, text };
    } catch {
      // A value that this format cannot hold, which JSON can.
    }
  }
  return { name: FILE_NAMES[mechanic], text: `${pretty(asWritten(settings, childOf(CONFIG, mechanic), 1))}\n` };
}
