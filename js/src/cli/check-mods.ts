import { dirname } from "node:path";
import { HitwireError } from "../index.js";
import { type Problem, type Source, trace } from "../mods/problems.js";
import { isShellPipe } from "../node/files.js";
import { entriesOfMods } from "../node/layout.js";
import { requireOwn } from "../node/links.js";
import { readSources } from "../node/read-sources.js";
import { type GameStats, judge, rivals } from "../node/sources.js";
import { warningsOf } from "../node/warnings.js";
import { kindOf } from "./kind.js";

export interface Findings {
  readonly files: readonly string[];
  readonly problems: readonly Problem[];
}

/** The core stops at files that it cannot read, so the rest are judged again without them. */
function problemsOf(sources: readonly Source[], whole: string, stats?: GameStats): Problem[] {
  const verdict = judge(sources, stats);
  if (!(verdict instanceof HitwireError))
    return verdict.warnings.map((warning) => trace(warning, "warning", sources, whole));
  const errors = [verdict, ...(verdict.others ?? [])].map((error) => trace(error, "error", sources, whole));
  const rest = sources.filter(({ file }) => !errors.some((error) => error.file === file));
  if (rest.length === 0 || rest.length === sources.length) return errors;
  // A pack that names an effect of one that was left out is not at fault for that.
  const leftOut = sources.filter((source) => !rest.includes(source));
  const ids = leftOut.flatMap(({ text }) => /"id"\s*:\s*"([^"]+)"/i.exec(text)?.[1] ?? []);
  const isEcho = ({ message }: Problem) => ids.some((id) => message.includes(`"${id}:`));
  return [...errors, ...problemsOf(rest, whole, stats).filter((problem) => !isEcho(problem))];
}

/** Checks what a mods folder holds, or the `entries` of one mod's own folder. */
export async function checkMods(dir: string, stats: GameStats, entries = entriesOfMods(dir)): Promise<Findings> {
  const sources = await readSources(
    dir,
    entries.filter(({ file }) => file),
  );
  const packs = sources.filter(({ kind }) => kind === "pack");
  const settings = sources.filter(({ kind }) => kind !== "pack");
  return {
    files: sources.map(({ file }) => file),
    problems: [
      ...rivals(sources),
      ...settings.flatMap((source) => problemsOf([source], source.file)),
      ...problemsOf(packs, dir, stats),
      ...warningsOf(dir, entries),
    ],
  };
}

export function checkFile(file: string, text: string, stats: GameStats): Findings {
  const source = { kind: kindOf(file, text), file, text };
  if (!isShellPipe(file)) requireOwn(source, dirname(file));
  return { files: [file], problems: problemsOf([source], file, stats) };
}
