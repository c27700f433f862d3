import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { standIns } from "../harness/config.js";
import { HitwireError } from "../index.js";
import { isPackName } from "../mods/layout.js";
import { type Problem, type Source, trace } from "../mods/problems.js";
import { readMods } from "../mods.js";
import { isFolder, isShellPipe } from "../node/files.js";
import { requireOwn } from "../node/links.js";
import { type GameStats, judge, rivals } from "../node/sources.js";
import type { Flags } from "./arguments.js";
import { type Gathered, gather, type Member, memberOf, neededBy, verdictsOn, withFolder } from "./gather.js";
import { kindOf } from "./kind.js";

/** What a mod may count on in its game. */
export interface Surroundings {
  readonly stats: GameStats;
  readonly others: readonly Member[];
}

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

export async function surroundingsOf({ mods, stats }: Flags): Promise<Surroundings> {
  return {
    stats: stats === undefined ? undefined : standIns(stats.split(",").map((name) => name.trim())),
    others: mods === undefined ? [] : (await gather(mods)).members,
  };
}

/** The problems of some mods together. One that is about no single file is laid to `whole`. */
export function checkMembers(own: readonly Member[], whole: string, { stats, others }: Surroundings): Problem[] {
  const members = [...own, ...neededBy(own, others)];
  const sources = members.map(({ source }) => source);
  const packs = sources.filter(({ kind }) => kind === "pack");
  const ofRules = [
    ...rivals(sources),
    ...sources.filter((source) => !packs.includes(source)).flatMap((source) => problemsOf([source], source.file)),
    ...problemsOf(packs, whole, stats),
  ];
  const unmet = [...verdictsOn(members).values()].flatMap(({ reason, problem }) =>
    reason === "duplicate" ? [] : problem,
  );
  return [...ofRules, ...unmet, ...own.flatMap(({ faults }) => faults)];
}

export function checkMods({ members, unloaded }: Gathered, whole: string, surroundings: Surroundings): Findings {
  // A built-in mod can be on with a folder alone.
  const filed = members.filter(({ source, mod }) => mod || !isFolder(source.file));
  return {
    files: filed.map(({ source }) => source.file),
    problems: [...checkMembers(filed, whole, surroundings), ...unloaded],
  };
}

/** A lone pack may lie among downloads, so its folder is read only if the pack has files of its own. */
async function lonePack(source: Source): Promise<Member> {
  const { file, text } = source;
  const hasFiles = text.includes('"./') || existsSync(join(dirname(file), "locales"));
  if (hasFiles && isPackName(basename(file))) return withFolder(source, dirname(file));
  const [mod] = await readMods({ "mod/pack.json": text });
  const errors = memberOf(mod, file).faults.filter(({ severity }) => severity === "error");
  return { source, mod, faults: errors };
}

export async function checkFile(file: string, text: string, surroundings: Surroundings): Promise<Findings> {
  const source = { kind: kindOf(file, text), file, text };
  if (!isShellPipe(file)) requireOwn(source, dirname(file));
  const problems =
    source.kind === "pack"
      ? checkMembers([await lonePack(source)], file, surroundings)
      : problemsOf([source], file, surroundings.stats);
  return { files: [file], problems };
}
