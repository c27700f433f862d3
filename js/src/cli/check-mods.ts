import { basename, join } from "node:path";
import { HitwireError } from "../index.js";
import { isFolder, namesIn } from "../node/files.js";
import { type Entry, entriesOfMods } from "../node/layout.js";
import { judge, type Problem, readSources, rivals, type Source, trace } from "../node/sources.js";
import { kindOf } from "./kind.js";

export interface Findings {
  readonly files: readonly string[];
  readonly problems: readonly Problem[];
}

/** With the endings that an editor adds where the system hides them. */
const MOD_FILE = /^((pack|forms|blackflash_config|digivolution)\.json|.+\.cfg)(c|\.json|\.txt)?$/i;
const SETTINGS_FILE = /\.(jsonc?|cfg)(\.txt)?$/i;
const LAYOUT =
  "BlackFlash/blackflash_config.json, Digivolution/NAME.cfg or .json, ShapeChanger/forms.json or NAME/pack.json";

/** The core stops at files that it cannot read, so the rest are judged again without them. */
function problemsOf(sources: readonly Source[], whole: string): Problem[] {
  const verdict = judge(sources);
  if (!(verdict instanceof HitwireError))
    return verdict.warnings.map((warning) => trace(warning, "warning", sources, whole));
  const errors = [verdict, ...(verdict.others ?? [])].map((error) => trace(error, "error", sources, whole));
  const rest = sources.filter(({ file }) => !errors.some((error) => error.file === file));
  if (rest.length === 0 || rest.length === sources.length) return errors;
  // A pack that names an effect of one that was left out is not at fault for that.
  const leftOut = sources.filter((source) => !rest.includes(source));
  const ids = leftOut.flatMap(({ text }) => /"id"\s*:\s*"([^"]+)"/i.exec(text)?.[1] ?? []);
  const isEcho = ({ message }: Problem) => ids.some((id) => message.includes(`"${id}:`));
  return [...errors, ...problemsOf(rest, whole).filter((problem) => !isEcho(problem))];
}

/** Files that look like a mod's, but whose name or place keeps them from being read. */
function strays(dir: string, entries: readonly Entry[]): Problem[] {
  const pathsIn = (folder: string) => namesIn(folder).map((name) => join(folder, name));
  const folders = pathsIn(dir).filter(isFolder);
  // An archive that is unpacked into a folder of its own name.
  const doubled = folders.map((folder) => join(folder, basename(folder))).filter(isFolder);
  return [dir, ...folders, ...doubled].flatMap((folder) => {
    const lacksSettings = entries.some((entry) => entry.folder === folder && !entry.file);
    return pathsIn(folder)
      .filter((file) => (lacksSettings ? SETTINGS_FILE : MOD_FILE).test(basename(file)))
      .filter((file) => !entries.some((entry) => entry.file === file))
      .map((file) => ({ file, severity: "warning", message: `The file is not read; move or rename it to ${LAYOUT}.` }));
  });
}

/** Checks what a mods folder holds, or the `entries` of one mod's own folder. */
export async function checkMods(dir: string, entries = entriesOfMods(dir)): Promise<Findings> {
  const sources = await readSources(entries.filter(({ file }) => file));
  const packs = sources.filter(({ kind }) => kind === "pack");
  const settings = sources.filter(({ kind }) => kind !== "pack");
  return {
    files: sources.map(({ file }) => file),
    problems: [
      ...rivals(sources),
      ...settings.flatMap((source) => problemsOf([source], source.file)),
      ...problemsOf(packs, dir),
      ...strays(dir, entries),
      ...(entries.length === 0 ? [noMods(dir)] : []),
    ],
  };
}

export function noMods(dir: string): Problem {
  return { file: dir, severity: "warning", message: `The folder holds no mod; a mods folder holds ${LAYOUT}.` };
}

export function checkFile(file: string, text: string): Findings {
  return { files: [file], problems: problemsOf([{ kind: kindOf(file, text), file, text }], file) };
}
