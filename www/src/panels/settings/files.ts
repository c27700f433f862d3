// Players' own files, in and out.

import { resolve } from "../../resolve.ts";
import { patch, scan } from "../json-scan.ts";
import { asWritten, CONFIG, childOf, descriptionOf, variants } from "../schema.ts";
import { pretty, refusal, same } from "../text.ts";
import { MODS, type Mod, type Workshop } from "../workshop.ts";
import type { TextFile } from "./read-file.ts";

const CFG_SETTING = /^([^\S\r\n]*(\w+)[^\S\r\n]*=[^\S\r\n]*)(.*)$/gm;
const JSON_NAMES = {
  blackFlash: "blackflash_config.json",
  digivolution: "digivolution.json",
  shapeChanger: "forms.json",
};

const isJson = (text: string): boolean => /^\s*[{/]/.test(text);

/** A file may be broken, so its keys are looked for rather than parsed. Its name settles a tie. */
function kindOf({ name, text }: TextFile): Mod | "pack" | "config" {
  const typed = isJson(text)
    ? scan(text).flatMap(({ isKey, path, text }) => (isKey && path.length === 0 ? text : []))
    : [...text.matchAll(CFG_SETTING)].map((match) => match[2] ?? "");
  const has = (keys: readonly string[]) =>
    typed.filter((key) => keys.some((one) => one.toLowerCase() === key.toLowerCase()));
  if (has(["effects", "format"]).length > 0) return "pack";
  if (has([...MODS, "packs"]).length > 0) return "config";
  if (/"forms"\s*:\s*\{/i.test(text)) return "shapeChanger";
  const score = (mod: Mod) =>
    has(Object.keys(variants(childOf(CONFIG, mod))[0]?.properties ?? {})).length +
    (name.toLowerCase().replace(/[-_ ]/g, "").includes(mod.toLowerCase()) ? 0.5 : 0) +
    (mod === "digivolution" && /\.cfg$/i.test(name) ? 0.25 : 0);
  const best = MODS.reduce((leader, mod) => (score(mod) > score(leader) ? mod : leader));
  if (score(best) === 0) throw refusal("It has no known setting; choose a blackflash_config.json, a .cfg or a pack.");
  return best;
}

const settingsOf = (mod: Mod, text: string): object => resolve({ [mod]: text }).config[mod] ?? {};

/** Changes the lines of a .cfg whose values differ, and adds those that it lacks. */
function patchCfg(mod: Mod, text: string, settings: object): string {
  const before = settingsOf(mod, text);
  const newline = text.includes("\r\n") ? "\r\n" : "\n";
  const isFresh = !text.includes("=");
  let patched = text;
  for (const [key, value] of Object.entries(settings)) {
    if (typeof value === "object" || (!isFresh && value === Reflect.get(before, key))) continue;
    const isIt = (name = "") => name.toLowerCase() === key.toLowerCase();
    if ([...patched.matchAll(CFG_SETTING)].some((match) => isIt(match[2]))) {
      patched = patched.replace(CFG_SETTING, (line, start, name) => (isIt(name) ? start + value : line));
    } else {
      const about = descriptionOf(childOf(childOf(CONFIG, mod), key));
      patched += ["", `## ${about}`, `${key.charAt(0).toUpperCase()}${key.slice(1)} = ${value}`, ""].join(newline);
    }
  }
  return patched;
}

export class Files {
  readonly #workshop: Workshop;
  readonly #opened = new Map<Mod, TextFile>();

  constructor(workshop: Workshop) {
    this.#workshop = workshop;
  }

  /** Applies a file, and tells what it was taken for. */
  open(file: TextFile): { kind: ReturnType<typeof kindOf>; warnings: string[] } {
    const workshop = this.#workshop;
    const kind = kindOf(file);
    if (kind === "config") return { kind, warnings: workshop.apply(file.text) };
    if (kind === "pack") {
      const id = scan(file.text).find(({ isKey, path }) => !isKey && same(path, ["id"]))?.text;
      return { kind, warnings: workshop.putPack(file.text, id ?? null).warnings };
    }
    const warnings = workshop.set([kind], file.text);
    this.#opened.set(kind, file);
    return { kind, warnings };
  }

  /** A mod's settings as its file: the player's own, with its comments and unknown keys, where that can hold them. */
  save(mod: Mod): TextFile {
    const settings = this.#workshop.config[mod] ?? {};
    const blank = mod === "digivolution" ? { name: "digivolution.cfg", text: "[Digivolution]\n" } : null;
    const base = this.#opened.get(mod) ?? blank;
    if (base) {
      const text = isJson(base.text)
        ? patch(base.text, settingsOf(mod, base.text), settings)
        : patchCfg(mod, base.text, settings);
      try {
        if (text !== null && same(settingsOf(mod, text), settings)) return { name: base.name, text };
      } catch {
        // A value that this format cannot hold, which JSON can.
      }
    }
    return { name: JSON_NAMES[mod], text: `${pretty(asWritten(settings, childOf(CONFIG, mod), 1))}\n` };
  }
}
