// The pipeline for a folder that its user controls, where one bad mod refuses the whole.
import { type Config, createWorld, HitwireError, type Refusal } from "../index.js";
import { idOfMechanic, MECHANICS } from "../mods/layout.js";
import { describe, isError, isWarning, warning } from "../mods/problems.js";
import { contentFileOf } from "../mods/tables/content.js";
import { type DescribedGame, type Mod, type Problem, type Resolved, readText, resolveMods } from "../mods.js";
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

/** The ids and mechanics whose params these mods patch. */
export const patchedBy = (mods: readonly Mod[]): unknown[] =>
  mods
    .flatMap((mod) => contentFileOf(mod).content?.patch ?? [])
    .flatMap(({ table, row }) => (table === "params" ? row : []));

export interface Checked extends Pick<Resolved, "config" | "content"> {
  loaded: Mod[];
  problems: Problem[];
}

/** The problems of these mods together, less those that only follow from another's. */
export async function checkMods(
  mods: readonly Mod[],
  stats: GameStats,
  { config: own = {}, tables, bundled = [], disabled = [] }: Partial<DescribedGame> = {},
): Promise<Checked> {
  // A player would turn on a bundled mod that these need.
  const isWanted = (id: string) => mods.some((mod) => mod.id === id || Object.hasOwn(mod.requires, id));
  const { loaded, config, ...resolved } = await resolveMods([...mods, ...bundled], {
    createWorld,
    config: { ...own, stats: own.stats ? { ...stats, ...own.stats } : stats },
    tables,
    disabled: disabled.filter((id) => !isWanted(id)),
  });
  // That one of the game's mods stops is worth a warning, unless one of these takes its place.
  const problems = resolved.problems.flatMap((one): Problem[] => {
    if (!bundled.some(({ folder }) => one.file?.startsWith(folder))) return [one];
    return isError(one) && one.code !== "duplicate" ? [{ ...one, severity: "warning" }] : [];
  });
  const isEcho = ({ code, other }: Problem) =>
    code === "needs_skipped" || (code === "missing_pack" && mods.some(({ id }) => id === other));
  // A zip may lie beside the folder that it was made from, or beside its older version.
  const isSpare = ({ code, mod, file }: Problem) =>
    loaded.some(
      ({ id, folder }) => id === mod && (IN_ZIP.test(file ?? "") || (code === "duplicate" && IN_ZIP.test(folder))),
    );
  return {
    loaded: [...loaded],
    config,
    content: resolved.content,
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
const UNSEEN: readonly Problem["code"][] = [
  "encoding",
  "asset",
  "translation",
  "duplicate",
  "clamped",
  "set_conflict",
  "patch_unused",
];

/**
 * A folder's config, which holds the files' text, so a world gets their warnings. Throws an error that names the file
 * at fault. Without the game's stats, a stat that no mod declares is left for the world to judge. With a `game`,
 * it is the config that the game would have, with its own stats.
 */
export async function strictConfig(
  { mods, bare }: Pick<Folder, "mods" | "bare">,
  stats: GameStats,
  warn: (problem: Problem) => void,
  game?: DescribedGame,
): Promise<Config> {
  const patched = patchedBy(mods);
  const isOn = Object.fromEntries(bare.map(({ kind }) => [kind, ""]));
  const around = { ...game, config: { ...isOn, ...game?.config } };
  const { loaded, problems, config: resolved } = await checkMods(mods, stats, game || patched.length > 0 ? around : {});
  // Patches are worked out here, among the mods that load.
  const isLeft = ({ code }: Problem) => code === "unknown_stat" && stats === undefined && patched.length === 0;
  for (const problem of problems) if (isWarning(problem) && UNSEEN.includes(problem.code)) warn(problem);
  const [first, ...others] = problems
    .filter((problem) => isError(problem) && !isLeft(problem))
    .map((error) => refusalOf(error, mods));
  if (first) throw new HitwireError({ ...first, ...(others.length > 0 && { others }) });
  if (game) return { ...resolved, stats: game.config.stats };
  const isChosen = (mod: Mod) =>
    mod ===
    (loaded.find(({ id }) => id === mod.id) ?? (IN_ZIP.test(mod.folder) ? mods.find(({ id }) => id === mod.id) : mod));
  const config: Config = { ...isOn, ...(resolved.packParams && { packParams: resolved.packParams }) };
  for (const mod of mods.filter(isChosen)) {
    if (mod.kind === "pack") config.packs = [...(config.packs ?? []), textOfMod(mod)];
    else config[mod.kind] = textOfMod(mod);
  }
  for (const kind of MECHANICS)
    if (resolved[kind] && (patched.includes(kind) || patched.includes(idOfMechanic(kind))))
      Object.assign(config, { [kind]: resolved[kind] });
  return config;
}
