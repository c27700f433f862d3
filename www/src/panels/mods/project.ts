// One mod as it is being worked on. It stays the same project when its id is edited.
import { type Mod, type Problem as ModProblem, readMods, resolveMods, writeMod } from "hitwire/mods";
import { ROWS } from "../../rows.ts";
import { install } from "../belongings.ts";
import { compose, createWorld, tablesOf } from "../compose.ts";
import { scan, withText } from "../json-scan.ts";
import { textIn } from "../mod-files.ts";
import type { Key } from "../notebook.ts";
import { changesBetween } from "../schema.ts";
import { nameOfGame, openGame, resolveIn } from "../target.ts";
import { refusal, same } from "../text.ts";
import { download } from "../widgets.ts";
import type { Workshop } from "../workshop.ts";
import type { Problem } from "./editor.ts";

type Files = Readonly<Record<string, Uint8Array | string>>;

/** A mod is checked in this folder, which tells its problems from those of the others. */
const FOLDER = "edited/";

/** Where the notebook has a mod's notes, under its id. */
const NOTES: readonly Key[] = [["draft"], ["switch"], ["setting", "packParams"]];

async function modOf(files: Files): Promise<Mod> {
  const mods = await readMods(Object.fromEntries(Object.entries(files).map(([path, bytes]) => [FOLDER + path, bytes])));
  return mods.find(({ kind }) => kind === "pack") as Mod;
}

/** For the editor of the file at `path`. A problem of another file names it. */
function problemOf({ severity, file, line, column, message }: ModProblem, path?: string): Problem {
  const within = file?.slice(FOLDER.length);
  if (within !== path) return { severity, message: `${within}${line ? `:${line}:${column}` : ""}: ${message}` };
  return line && column ? { severity, message, line, column } : { severity, message };
}

export class Project {
  readonly workshop: Workshop;
  /** The last version that was accepted. */
  mod: Mod;

  constructor(workshop: Workshop, mod: Mod) {
    this.workshop = workshop;
    this.mod = mod;
  }

  get isOn(): boolean {
    return this.workshop.notebook.get(["switch", this.mod.id]) !== false;
  }

  get hasDraft(): boolean {
    return this.workshop.notebook.under("draft", this.mod.id).length > 0;
  }

  /** Whether the scene brings a pack with its id. */
  get isScenes(): boolean {
    return this.workshop.base.mods.some(({ id }) => id === this.mod.id);
  }

  draftKey(path: string): Key {
    return ["draft", this.mod.id, path];
  }

  textOf(path: string): string {
    return this.workshop.notebook.text(this.draftKey(path)) ?? textIn(this.mod, path);
  }

  /** What would be wrong with the mod in this scene, or in the game that is open, if one of its files had this text. */
  async check(path: string, text: string): Promise<Problem[]> {
    const { base, layer } = this.workshop;
    const { id, files } = this.mod;
    const mod = await modOf({ ...files, [path]: text });
    if (mod.id !== id && this.#isTaken(mod.id))
      return [{ severity: "error", message: `Another mod has the id "${mod.id}"; choose one that is free.` }];
    const mods = [...layer.mods.filter((other) => other.id !== id), mod];
    const switches = new Map([...layer.switches, [mod.id, true]]);
    const game = openGame(this.workshop.notebook);
    const { skipped, problems } = game
      ? await resolveIn(game, this.#withLibraries(mod))
      : (await compose(base, { mods, switches, settings: [] })).resolved;
    // One that only lacks another mod is worth keeping.
    const isInvalid = skipped.some((one) => one.id === mod.id && one.reason === "invalid");
    return problems
      .filter((found) => found.mod === mod.id && found.file?.startsWith(FOLDER))
      .map((found) => problemOf(isInvalid ? found : { ...found, severity: "warning" }, path));
  }

  /** For a change's work: adds or replaces files, and takes away others. A scene's pack becomes the user's own. */
  async write(files: Files, gone: readonly string[] = []): Promise<void> {
    const { library, notebook } = this.workshop;
    const old = this.mod;
    const kept = Object.entries(old.files).filter(([path]) => !gone.includes(path));
    const mod = await modOf({ ...Object.fromEntries(kept), ...files });
    const fault = mod.problems.find(({ file }) => files[file?.slice(FOLDER.length) ?? ""] instanceof Uint8Array);
    if (fault) throw refusal(problemOf(fault).message);
    await install(library, mod, true);
    for (const path of gone) notebook.erase(...this.draftKey(path));
    // A setting would hide an edit of its param's default.
    for (const [[name, key]] of changesBetween(old.schema.properties, mod.schema.properties))
      if (key === undefined || key === "default") notebook.erase("setting", "packParams", old.id, name);
    if (mod.id !== old.id) {
      if (this.workshop.isOwn(old.id)) await library.remove(old.id);
      for (const place of NOTES) notebook.move([...place, old.id], [...place, mod.id]);
    }
    this.mod = mod;
  }

  remove(): Promise<void> {
    const { library, notebook } = this.workshop;
    return this.workshop.undoable(async () => {
      const { id, name } = this.mod;
      await library.remove(id);
      for (const place of NOTES) notebook.erase(...place, id);
      return { tone: "good", lines: [this.isScenes ? `${name} is as the scene has it.` : `Removed ${name}.`] };
    });
  }

  /** Saves its zip, with the params as they were tested. Returns the file's name, and what would keep it from working in a game. */
  async download(): Promise<{ name: string; faults: string[]; isTuned: boolean }> {
    const { notebook } = this.workshop;
    const written = textIn(this.mod, this.mod.file);
    const tuned = notebook.under("setting", "packParams", this.mod.id).reduce((text, [[, , , param], value]) => {
      const hasKey = (path: unknown[], key: unknown) =>
        scan(text).some((one) => one.isKey && one.text === key && same(one.path, path));
      if (value === null || !hasKey(["params"], param)) return text;
      return withText(
        text,
        hasKey(["params", param], "default") ? ["params", param, "default"] : ["params", param],
        value,
      );
    }, written);
    const mod = tuned === written ? this.mod : await modOf({ ...this.mod.files, [this.mod.file]: tuned });
    const name = `${[mod.id, mod.version].filter(Boolean).join("-")}.zip`;
    download(name, writeMod(mod));
    const game = openGame(notebook);
    const { skipped, idle } = await (game
      ? resolveIn(game, [mod])
      : resolveMods([mod], { createWorld, tables: tablesOf(structuredClone(ROWS)) }));
    const faults = skipped
      .filter(({ id }) => id === mod.id)
      .map(({ message }) => `It does not load by itself. ${message}`);
    if (game && idle.has(mod.id)) faults.push(`It is idle in ${nameOfGame(game)}. ${idle.get(mod.id)}`);
    return { name, faults, isTuned: tuned !== written };
  }

  #withLibraries(mod: Mod): Mod[] {
    return [...this.workshop.packs.filter(({ id }) => id in mod.requires || id in mod.optional), mod];
  }

  /** A pack of another scene is not listed here, but may have a draft or settings. */
  #isTaken(id: string): boolean {
    const { packs, notebook } = this.workshop;
    return packs.some((mod) => mod.id === id) || NOTES.some((place) => notebook.under(...place, id).length > 0);
  }
}
