// Files that the user picks or drops: zips, packs, settings files and whole configs.
import type { ResolvedConfig } from "hitwire";
import { type FileLike, type Mod, readMods } from "hitwire/mods";
import { resolve } from "../resolve.ts";
import { install } from "./belongings.ts";
import { baseOf, compose, idOf, MECHANICS, type Mechanic } from "./compose.ts";
import { scan, withKeys } from "./json-scan.ts";
import { isJson, isPicture, isSound, textIn } from "./mod-files.ts";
import { attempt } from "./news.ts";
import { asWritten, changesBetween, PACK } from "./schema.ts";
import { FILE_NAMES, keysOf, kindOf, settingsOf } from "./settings/files.ts";
import { readFile, type TextFile } from "./settings/read-file.ts";
import { nameOfGame, resolveIn } from "./target.ts";
import { messagesOf, pretty, refusal, TITLES } from "./text.ts";
import type { Report, Workshop } from "./workshop.ts";

interface Opened {
  readonly line: string;
  readonly warnings: readonly string[];
  readonly mods: readonly Mod[];
}

export interface Folder {
  readonly name: string;
  files(): Promise<FileLike[]>;
}

/** It stops the walk when a whole disk is dropped by mistake. */
const MOST_ENTRIES = 20_000;
const MOST_LISTED = 6;

function listed(heading: string, items: string[]): string[] {
  const more = items.length > MOST_LISTED ? `, and ${items.length - MOST_LISTED} more` : "";
  return items.length > 0 ? [`${heading}: ${items.slice(0, MOST_LISTED).join(", ")}${more}.`] : [];
}

/** The settings of a mechanic that change though the file does not name them. */
function resets(mechanic: Mechanic, before: object | undefined, after: object | undefined, named: string[]): string[] {
  const changes = before && after ? changesBetween(before, after) : [];
  const unnamed = changes.filter(([[key]]) => !named.some((one) => one.toLowerCase() === `${key}`.toLowerCase()));
  const items = unnamed.map(([path, value]) => `${path.join(".")} (now ${JSON.stringify(value) ?? "gone"})`);
  return listed(`Not in the file, so reset in ${TITLES[mechanic]}`, items);
}

/** Installs mods, and returns a warning for each of the user's own that one replaces. */
async function adopt(workshop: Workshop, mods: readonly Mod[]): Promise<string[]> {
  const { library, notebook } = workshop;
  const replaced = mods.filter(
    ({ id, hash }) =>
      library.mods.some((old) => old.id === id && old.hash !== hash) || notebook.under("draft", id).length > 0,
  );
  for (const mod of mods) {
    await install(library, mod);
    for (const kind of ["draft", "switch", "name"] as const) notebook.erase(kind, mod.id);
    if (mod.kind !== "pack") notebook.erase("setting", mod.kind);
  }
  const names = replaced.map(({ name }) => name);
  return listed("It replaced your own", names);
}

/** A broken version of a mod that works is kept as its draft. Returns whether it is one. */
async function keptAsDraft(workshop: Workshop, mod: Mod, others: readonly Mod[]): Promise<boolean> {
  const { base, layer, notebook, composed } = workshop;
  const isInvalid = ({ skipped }: typeof composed.resolved) =>
    skipped.some(({ id, reason }) => id === mod.id && reason === "invalid");
  const old = workshop.packs.find(({ id }) => id === mod.id);
  if (!old || isInvalid(composed.resolved)) return false;
  const mods = [...layer.mods.filter(({ id }) => !others.some((other) => other.id === id)), ...others];
  const switches = new Map([...layer.switches, [mod.id, true]]);
  if (!isInvalid((await compose(base, { ...layer, mods, switches })).resolved)) return false;
  for (const path of Object.keys(mod.files).filter((path) => isJson(path) && path in old.files))
    if (textIn(mod, path) !== textIn(old, path)) notebook.set(["draft", mod.id, path], textIn(mod, path));
  return true;
}

const draftLine = ({ name }: Mod): string =>
  `${name} has an error in it, so it is a draft, and the last good version stays.`;

async function openMods(workshop: Workshop, name: string, mods: Mod[]): Promise<Opened> {
  const drafts: Mod[] = [];
  for (const mod of mods) if (await keptAsDraft(workshop, mod, mods)) drafts.push(mod);
  const replaced = [
    ...drafts.map(draftLine),
    ...(await adopt(
      workshop,
      mods.filter((mod) => !drafts.includes(mod)),
    )),
  ];
  const { skipped } = (await compose(workshop.base, workshop.layer)).resolved;
  const faults = skipped.filter(({ id }) => mods.some((mod) => mod.id === id));
  const warnings = [...replaced, ...faults.map(({ id, message }) => `${id} does not load. ${message}`)];
  return { line: `Opened ${mods.map((mod) => mod.name).join(", ")} from ${name}.`, warnings, mods };
}

async function openSettings(workshop: Workshop, mechanic: Mechanic, { name, text }: TextFile): Promise<Opened> {
  const { warnings } = resolve({ [mechanic]: text });
  const before = mechanic === "shapeChanger" ? undefined : workshop.config[mechanic];
  const lost = resets(mechanic, before, settingsOf(mechanic, text), keysOf(text));
  const empty = keysOf(text).length === 0 ? ["The file has no settings, so the defaults apply."] : [];
  const replaced = await adopt(workshop, await readMods({ [FILE_NAMES[mechanic]]: text }));
  workshop.notebook.set(["name", idOf(mechanic)], name);
  const line = `Loaded ${name} as ${TITLES[mechanic]}.`;
  return { line, warnings: [...empty, ...lost, ...replaced, ...warnings], mods: [] };
}

async function openConfig(workshop: Workshop, { name, text }: TextFile): Promise<Opened> {
  const before: ResolvedConfig = workshop.config;
  const { config, warnings } = resolve(
    withKeys(text, { game: before.game, stats: before.stats, budget: before.budget }).text,
  );
  const { mods } = await baseOf({ packs: config.packs.map((pack) => `${pretty(asWritten(pack, PACK))}\n`) });
  const replaced = await adopt(workshop, mods);
  const packsOff = before.packs.map(({ id }) => id).filter((id) => !mods.some((mod) => mod.id === id));
  for (const id of packsOff) workshop.noteSwitch(id, false);
  await workshop.noteSettings(config, (await compose(workshop.base, workshop.layer)).config);
  const off = MECHANICS.filter((mechanic) => before[mechanic] && !config[mechanic]).map((one) => TITLES[one]);
  const lost = MECHANICS.flatMap((one) => resets(one, before[one], config[one], keysOf(text, one)));
  return {
    line: `Loaded ${name} as the whole config.`,
    warnings: [...listed("Not in the file, so turned off", [...off, ...packsOff]), ...lost, ...replaced, ...warnings],
    mods: [],
  };
}

async function openDescription(workshop: Workshop, { name, text }: TextFile): Promise<Opened> {
  const description = await Promise.resolve(text)
    .then(JSON.parse)
    .catch(() => Promise.reject(refusal("It is cut short or damaged; save it from the game again.")));
  await resolveIn(description, []);
  workshop.notebook.set(["game"], description);
  return {
    line: `Opened ${name}. The editor now completes and checks mods for ${nameOfGame(description)}.`,
    warnings: [],
    mods: [],
  };
}

async function openFile(workshop: Workshop, file: File | Folder): Promise<Opened> {
  if ("files" in file) return openMods(workshop, file.name, await readMods(await file.files()));
  if (/\.zip$/i.test(file.name)) return openMods(workshop, file.name, await readMods(file));
  if (isPicture(file.name) || isSound(file.name))
    throw refusal("A picture or a sound goes in a mod; open one under Mods, and press + Icon, + Sprite or + Sound.");
  const read = await readFile(file);
  if (["format", "tables"].every((key) => keysOf(read.text).includes(key))) return openDescription(workshop, read);
  const kind = kindOf(read);
  if (kind === "config") return openConfig(workshop, read);
  if (kind !== "pack") return openSettings(workshop, kind, read);
  const [pack] = await readMods({ "pack.json": read.text });
  // A pack's text alone leaves the mod its pictures, sounds and translations.
  const id = scan(read.text).find(({ isKey, path }) => !isKey && path.join() === "id")?.text ?? pack.id;
  const old = workshop.library.mods.find((mod) => mod.id === id);
  if (old && pack.id !== id) {
    workshop.notebook.set(["draft", id, old.file], read.text);
    return { line: `Opened ${file.name}.`, warnings: [draftLine(old)], mods: [old] };
  }
  const mods = old ? await readMods({ ...old.files, [old.file]: read.text }) : [pack];
  return openMods(workshop, file.name, mods);
}

/** Opens files as one change, which can be undone. Returns the packs that came in zips or by themselves. */
export async function openFiles(workshop: Workshop, files: readonly (File | Folder)[]): Promise<Mod[]> {
  const opened: Opened[] = [];
  const failures: string[] = [];
  async function work(): Promise<Report> {
    for (const file of files) {
      try {
        opened.push(await openFile(workshop, file));
      } catch (error) {
        failures.push(`${file.name} was not loaded.`, ...messagesOf(error));
      }
    }
    const lines = [...opened.flatMap(({ line, warnings }) => [line, ...warnings]), ...failures];
    return { tone: failures.length > 0 ? "bad" : lines.length > opened.length ? "warn" : "good", lines };
  }
  if (files.length > 0) await attempt(workshop, () => workshop.undoable(work));
  return opened.flatMap(({ mods }) => mods.filter(({ kind }) => kind === "pack"));
}

async function filesUnder(folder: FileSystemEntry): Promise<FileLike[]> {
  const [entries, files] = [[folder], [] as FileLike[]];
  const unreadable = (reject: (error: Error) => void) => () => reject(refusal("A file in it cannot be read."));
  for (const entry of entries) {
    if (entry.isFile) {
      const file = await new Promise<File>((resolve, reject) =>
        (entry as FileSystemFileEntry).file(resolve, unreadable(reject)),
      );
      files.push({
        webkitRelativePath: entry.fullPath.slice(1),
        size: file.size,
        arrayBuffer: () => file.arrayBuffer(),
      });
      continue;
    }
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    const read = () =>
      new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, unreadable(reject)));
    for (let batch = await read(); batch.length > 0; batch = await read())
      if (entries.push(...batch) > MOST_ENTRIES) throw refusal("It has too many files; drop one mod's folder.");
  }
  return files;
}

function droppedIn({ items }: DataTransfer): (File | Folder)[] {
  return [...items].flatMap((item): File | Folder | [] => {
    const entry = item.webkitGetAsEntry();
    return entry?.isDirectory ? { name: entry.name, files: () => filesUnder(entry) } : (item.getAsFile() ?? []);
  });
}

/** A file or a folder may be dropped anywhere on the page. */
export function acceptDrops(zone: HTMLElement, onDrop: (files: (File | Folder)[]) => void): void {
  for (const type of ["dragover", "dragleave", "drop"] as const) {
    const onDrag = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      zone.classList.toggle("over", type === "dragover");
      if (type === "drop") onDrop(droppedIn(event.dataTransfer));
    };
    window.addEventListener(type, onDrag, { capture: true });
  }
}
