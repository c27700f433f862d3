// The pipeline for a folder that its user controls, where one bad mod refuses the whole.
import { type Config, createWorld, HitwireError, type Refusal } from "../index.js";
import { describe, isError, isWarning, warning } from "../mods/problems.js";
import { type Mod, type Problem, readText, resolveMods } from "../mods.js";
import type { Folder } from "./folder.js";

/** The game's declarations, which a mod may use without declaring them itself. */
export type GameStats = Config["stats"];

const IN_ZIP = /\.zip[\\/]/i;

export const textOfMod = ({ files, file }: Mod): string => readText(files[file]).text;

export const skippedOf = (failures: Folder["failures"]): Problem[] =>
  failures.map(({ name, error }) => warning("unreadable", `It is skipped. ${error.message}`, { file: name }));

/** What the folder holds but does not load. Throws if a mod's own files cannot be read. */
export function folderWarnings({ mods, bare, failures, warnings }: Folder, dir: string): Problem[] {
  const failure = failures.find(({ holdsMod }) => holdsMod);
  if (failure) throw failure.error;
  const empty =
    "The folder holds no mod, so every mod is off. " +
    "To turn one on, make a folder in it named BlackFlash or Digivolution, or add a pack as NAME/pack.json.";
  const isEmpty = mods.length + bare.length + failures.length === 0;
  return [...warnings, ...skippedOf(failures), ...(isEmpty ? [warning("not_read", empty, { file: dir })] : [])];
}

/** The problems of these mods together, less those that only follow from another's. */
export async function checkMods(
  mods: readonly Mod[],
  stats: GameStats,
): Promise<{ loaded: Mod[]; problems: Problem[] }> {
  const { loaded, problems } = await resolveMods(mods, { createWorld, config: { stats } });
  const isEcho = ({ code, other }: Problem) =>
    code === "needs_skipped" || (code === "missing_pack" && mods.some(({ id }) => id === other));
  // A zip may lie beside the folder that it was made from, or beside its older version.
  const isSpare = ({ code, mod, file }: Problem) =>
    loaded.some(
      ({ id, folder }) => id === mod && (IN_ZIP.test(file ?? "") || (code === "duplicate" && IN_ZIP.test(folder))),
    );
  return {
    loaded: [...loaded],
    problems: problems
      .filter((one) => !isEcho(one))
      .map((one) => (isSpare(one) ? { ...one, severity: "warning" } : one)),
  };
}

function refusalOf(error: Problem, mods: readonly Mod[]): Refusal {
  const { code, file, line, column, path } = error;
  const mod = mods.find((one) => one.folder + one.file === file);
  const packs = mods.filter(({ kind }) => kind === "pack");
  const part = mod?.kind === "pack" ? `packs[${packs.indexOf(mod)}]` : mod?.kind;
  return {
    code: code === "limit_exceeded" || code === "too_much_together" ? "limit_exceeded" : "invalid_config",
    path: [part, path].filter(Boolean).join(".") || null,
    message: describe(error),
    ...(line && column ? { line, column } : {}),
  };
}

/** Warnings that no world will give, as it sees only the text of a pack or of settings. */
const UNSEEN: readonly Problem["code"][] = ["encoding", "asset", "translation", "duplicate"];

/**
 * A folder's config, which holds the files' text, so a world gets their warnings. Throws an error that names the file
 * at fault. Without the game's stats, a stat that no mod declares is left for the world to judge.
 */
export async function strictConfig(
  { mods, bare }: Pick<Folder, "mods" | "bare">,
  stats: GameStats,
  warn: (problem: Problem) => void,
): Promise<Config> {
  const { loaded, problems } = await checkMods(mods, stats);
  for (const problem of problems) if (isWarning(problem) && UNSEEN.includes(problem.code)) warn(problem);
  const [first, ...others] = problems
    .filter((problem) => isError(problem) && !(stats === undefined && problem.code === "unknown_stat"))
    .map((error) => refusalOf(error, mods));
  if (first) throw new HitwireError({ ...first, ...(others.length > 0 && { others }) });
  const isChosen = (mod: Mod) =>
    mod ===
    (loaded.find(({ id }) => id === mod.id) ?? (IN_ZIP.test(mod.folder) ? mods.find(({ id }) => id === mod.id) : mod));
  const config: Config = Object.fromEntries(bare.map(({ kind }) => [kind, ""]));
  for (const mod of mods.filter(isChosen)) {
    if (mod.kind === "pack") config.packs = [...(config.packs ?? []), textOfMod(mod)];
    else config[mod.kind] = textOfMod(mod);
  }
  return config;
}
