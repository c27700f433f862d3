import { HitwireError } from "../index.js";
import { kindOf } from "./kind.js";
import { entriesOfFolder, entriesOfMods, isFolder } from "./layout.js";
import { readText } from "./read-text.js";
import { judge, type Problem, readSources, rivals, type Source, trace } from "./sources.js";

export type { Problem };

export interface Findings {
  readonly files: string[];
  /** File by file, in the order of their lines. */
  readonly problems: Problem[];
}

/** The core stops at files that it cannot read, so the rest are judged again without them. */
function problemsOf(sources: readonly Source[], whole: string): Problem[] {
  const verdict = judge(sources);
  if (!(verdict instanceof HitwireError)) return verdict.warnings.map((said) => trace(said, "warning", sources, whole));
  const errors = [verdict, ...(verdict.others ?? [])].map(({ message }) => trace(message, "error", sources, whole));
  const rest = sources.filter(({ file }) => !errors.some((error) => error.file === file));
  if (rest.length === 0 || rest.length === sources.length) return errors;
  // A pack that names an effect of one that was left out is not at fault for that.
  const leftOut = sources.filter((source) => !rest.includes(source));
  const ids = leftOut.flatMap(({ text }) => /"id"\s*:\s*"([^"]+)"/i.exec(text)?.[1] ?? []);
  const isEcho = ({ message }: Problem) => ids.some((id) => message.includes(`"${id}:`));
  return [...errors, ...problemsOf(rest, whole).filter((problem) => !isEcho(problem))];
}

async function checkFolder(dir: string): Promise<Findings> {
  const inSubfolders = entriesOfMods(dir);
  const entries = inSubfolders.length > 0 ? inSubfolders : entriesOfFolder(dir);
  if (entries.length === 0) {
    const message = "The folder holds no mod; add BlackFlash/, Digivolution/, ShapeChanger/ or NAME/pack.json.";
    return { files: [], problems: [{ file: dir, severity: "warning", message }] };
  }
  const sources = await readSources(entries.filter(({ file }) => file));
  const packs = sources.filter(({ kind }) => kind === "pack");
  const settings = sources.filter(({ kind }) => kind !== "pack");
  return {
    files: sources.map(({ file }) => file),
    problems: [
      ...rivals(sources),
      ...settings.flatMap((source) => problemsOf([source], source.file)),
      ...problemsOf(packs, dir),
    ],
  };
}

async function checkFile(file: string): Promise<Findings> {
  const text = await readText(file);
  return { files: [file], problems: problemsOf([{ kind: kindOf(file, text), file, text }], file) };
}

/** Checks config files, packs and mods folders, and writes nothing. A path that cannot be read throws. */
export async function checkPaths(paths: readonly string[]): Promise<Findings> {
  const found: Findings[] = [];
  for (const path of new Set(paths)) found.push(await (isFolder(path) ? checkFolder(path) : checkFile(path)));
  const files = [...new Set(found.flatMap(({ files }) => files))];
  // A file may be given both alone and within its folder.
  const distinct = new Map(found.flatMap(({ problems }) => problems).map((one) => [JSON.stringify(one), one]));
  const problems = [...distinct.values()].sort(
    (a, b) =>
      files.indexOf(a.file) - files.indexOf(b.file) ||
      (a.line ?? 0) - (b.line ?? 0) ||
      (a.column ?? 0) - (b.column ?? 0),
  );
  return { files, problems };
}
