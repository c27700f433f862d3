// The mods that a path stands for: the folders that `loadMods` reads, and zips.
import { dirname, join } from "node:path";
import { HitwireError } from "../index.js";
import { compatible, type Verdicts } from "../mods/dependencies.js";
import type { Problem, Source } from "../mods/problems.js";
import type { Mod } from "../mods.js";
import { isFolder, namesIn } from "../node/files.js";
import { type Entry, entriesOfFolder, entriesOfMods } from "../node/layout.js";
import { isZipFile, readModFiles } from "../node/mod-files.js";
import { readSources } from "../node/read-sources.js";
import { warningsOf } from "../node/warnings.js";

/** A pack or a settings file, with the mod that it belongs to if that could be read. */
export interface Member {
  readonly source: Source;
  readonly mod?: Mod | undefined;
  readonly isZipped?: boolean;
  /** What is wrong with the mod's files, apart from its rules. */
  readonly faults: readonly Problem[];
}

export interface Gathered {
  readonly members: readonly Member[];
  /** What is there but does not load. */
  readonly unloaded: readonly Problem[];
}

/** A message of a mod's, which starts with a place, as a problem. `main` is the path of the mod's pack or settings. */
function problemOf(note: string, severity: Problem["severity"], mod: Mod, main: string): Problem {
  const within = note.slice(mod.folder.length);
  const [, path = mod.file, line, column, message = note] = /^(.*?)(?::(\d+):(\d+))?: (.*)$/s.exec(within) ?? [];
  const file = path === mod.file ? main : join(dirname(main), path);
  return { file, ...(line && { line: Number(line), column: Number(column) }), severity, message };
}

/** Where a file of a mod is, given the folder or the zip that the mod was read from. */
export const pathOf = (mod: Mod, from: string, file = mod.file): string =>
  join(from, mod.folder.replace(/^[^/]*\//, ""), file);

/** `file` is the path of its pack or settings. */
export function memberOf(mod: Mod, file: string): Member {
  const faults = [
    ...mod.errors.map((note) => problemOf(note, "error", mod, file)),
    ...mod.warnings.map((note) => problemOf(note, "warning", mod, file)),
  ];
  return { source: { kind: mod.kind, file, text: new TextDecoder().decode(mod.files[mod.file]) }, mod, faults };
}

/** A file on disk with the rest of its folder. `loadMods` needs only the file, so the rest can give only warnings. */
export async function withFolder(source: Source, dir: string): Promise<Member> {
  const folder = dirname(source.file);
  try {
    const { mods, leftOut } = await readModFiles(folder, dir);
    const mod = mods.find((found) => pathOf(found, folder) === join(source.file));
    return { source, mod, faults: [...(mod ? memberOf(mod, source.file).faults : []), ...leftOut] };
  } catch (error) {
    if (!(error instanceof HitwireError)) throw error;
    const message = `Its pictures, sounds and translations are not checked. ${error.message}`;
    return { source, faults: [{ file: source.file, severity: "warning", message }] };
  }
}

async function membersOfZip(zip: string): Promise<Member[]> {
  return (await readModFiles(zip)).mods.map((mod) => ({ ...memberOf(mod, pathOf(mod, zip)), isZipped: true }));
}

/** Why each of these mods cannot stand with the rest, by their ids and versions. */
export function verdictsOn(members: readonly Member[]): Map<Member, { reason: string; problem: Problem }> {
  const verdicts: Verdicts = new Map();
  compatible(
    members.flatMap(({ mod }) => mod ?? []),
    new Map(),
    verdicts,
  );
  return new Map(
    members.flatMap((member) => {
      const { mod } = member;
      const verdict = mod && verdicts.get(mod);
      if (!verdict) return [];
      return [
        [member, { reason: verdict.reason, problem: problemOf(verdict.message, "error", mod, member.source.file) }],
      ];
    }),
  );
}

/** A zip may lie beside the folder that it was made from, or beside its older version. Only one of them loads. */
function distinct({ members, unloaded }: Gathered): Gathered {
  const zipped = new Set(members.filter(({ isZipped }) => isZipped).map(({ mod }) => mod?.id));
  const spare = new Map(
    [...verdictsOn(members)].filter(([{ mod }, { reason }]) => reason === "duplicate" && zipped.has(mod?.id)),
  );
  const warnings = [...spare.values()].map(({ problem }): Problem => ({ ...problem, severity: "warning" }));
  // A built-in mod's bare folder stands for its defaults, which a zip of its settings replaces.
  const isBare = ({ source, mod }: Member) => !mod && zipped.has(`:${source.kind}`) && isFolder(source.file);
  return {
    members: members.filter((member) => !spare.has(member) && !isBare(member)),
    unloaded: [...unloaded, ...warnings],
  };
}

async function gatherFolder(dir: string, entries: readonly Entry[], zips: readonly string[]): Promise<Gathered> {
  const members: Member[] = [];
  for (const source of await readSources(dir, entries))
    members.push(isFolder(source.file) ? { source, faults: [] } : await withFolder(source, dir));
  const unloaded = warningsOf(dir, entries, zips);
  for (const zip of zips) {
    try {
      members.push(...(await membersOfZip(zip)));
    } catch (error) {
      if (!(error instanceof HitwireError)) throw error;
      unloaded.push({ file: zip, severity: "warning", message: `The zip is skipped: ${error.message}` });
    }
  }
  return distinct({ members, unloaded });
}

/** The mods of a zip, of a mods folder, or of one mod's own folder. */
export async function gather(path: string): Promise<Gathered> {
  if (isZipFile(path)) return distinct({ members: await membersOfZip(path), unloaded: [] });
  const zips = namesIn(path)
    .map((name) => join(path, name))
    .filter(isZipFile);
  const inSubfolders = entriesOfMods(path);
  const own = inSubfolders.length > 0 ? [] : entriesOfFolder(path);
  if (own.length === 0) return gatherFolder(path, inSubfolders, zips);
  // A zip in a mod's own folder is what `hitwire pack` made of it.
  const { members, unloaded } = await gatherFolder(path, own, []);
  return { members, unloaded: unloaded.filter(({ file }) => !zips.includes(file)) };
}

/** Those of `others` that these mods need, at any remove. */
export function neededBy(members: readonly Member[], others: readonly Member[]): Member[] {
  const all = [...members];
  for (const { mod, source } of all) {
    const named = { ...mod?.requires, ...mod?.optional };
    for (const other of others) {
      const id = other.mod?.id;
      if (id === undefined || all.some((member) => member.mod?.id === id)) continue;
      if (Object.hasOwn(named, id) || source.text.includes(`${id}:`)) all.push(other);
    }
  }
  return all.slice(members.length);
}
