import { existsSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { ask, standIns } from "../harness/config.js";
import { HitwireError, type Refusal } from "../index.js";
import { isPackName } from "../mods/layout.js";
import { MAX_MOD_MIB } from "../mods/limits.js";
import { problem, warning } from "../mods/problems.js";
import { contentFileOf, contentPathOf, isContentName } from "../mods/tables/content.js";
import { type DescribedGame, type Mod, type Problem, readMods } from "../mods.js";
import { isShellPipe, namesIn, readTextFile, type TextFile } from "../node/files.js";
import { type Folder, readFolder } from "../node/folder.js";
import { requireOwn } from "../node/links.js";
import { isZipFile, located, pathOf, readModFiles } from "../node/mod-files.js";
import { checkMods, folderWarnings, type GameStats, patchedBy, textOfMod } from "../node/strict.js";
import type { Flags } from "./arguments.js";
import { gameAt } from "./game-file.js";
import { idleWarnings } from "./idle.js";
import { kindOf } from "./kind.js";

/** What a mod may count on in its game. */
export interface Surroundings {
  readonly stats: GameStats;
  readonly others: readonly Mod[];
  readonly game: DescribedGame | undefined;
}

export interface Findings {
  readonly files: readonly string[];
  readonly problems: readonly Problem[];
}

export type Gathered = Pick<Folder, "mods" | "bare" | "warnings">;

export const NO_MODS: Gathered = { mods: [], bare: [], warnings: [] };

/** A name by which each kind of file is known. */
const NAMES = {
  pack: "mod/pack.json",
  blackFlash: "blackflash_config.json",
  digivolution: "digivolution.cfg",
  shapeChanger: "forms.json",
};

const fileOf = ({ folder, file }: Mod): string => folder + file;

/** The mods of a zip or a folder. Some scenarios may lie among them, and be named after one. */
export async function gather(path: string, scenarios: readonly TextFile[] = []): Promise<Gathered> {
  if (isZipFile(path)) {
    const { mods } = await readModFiles(path);
    return { mods: mods.map((mod) => located(mod, pathOf(mod, path))), bare: [], warnings: [] };
  }
  const isScenario = (file: string | null) => scenarios.some((one) => resolve(one.file) === resolve(file ?? ""));
  const folder = await readFolder(path);
  const mods = folder.mods.filter((mod) => !isScenario(fileOf(mod)));
  const warnings = folderWarnings({ ...folder, mods }, path).filter(({ file }) => !isScenario(file));
  return { mods, bare: folder.bare, warnings };
}

export async function surroundingsOf({ mods, stats, game }: Flags): Promise<Surroundings> {
  return {
    stats: stats === undefined ? undefined : standIns(stats.split(",").map((name) => name.trim())),
    others: mods === undefined ? [] : (await gather(mods)).mods,
    game: await gameAt(game),
  };
}

/** These mods with those of `others` that they need, at any remove. */
function withNeeded(mods: readonly Mod[], others: readonly Mod[]): Mod[] {
  const all = new Set(mods);
  for (const mod of all) {
    const [named, text] = [
      { ...mod.requires, ...mod.optional },
      textOfMod(mod) + JSON.stringify(contentFileOf(mod).content),
    ];
    for (const other of others.filter(({ id }) => !mods.some((own) => own.id === id)))
      if (Object.hasOwn(named, other.id) || text.includes(`${other.id}:`) || patchedBy([mod]).includes(other.id))
        all.add(other);
  }
  return [...all];
}

export async function checkGathered(
  { mods, warnings }: Omit<Gathered, "bare">,
  { stats, others, game }: Surroundings,
): Promise<Findings> {
  const checked = await checkMods(withNeeded(mods, others), stats, game);
  const problems = [...checked.problems, ...idleWarnings(checked, mods)];
  // Another mod's errors keep these from loading, but its warnings are its own affair.
  const ids = [...mods, ...(game?.bundled ?? [])].map(({ id }) => id);
  const unchecked = "Its rows are not checked against a game's tables; give that game's game.json as --game FILE.";
  const told = problems
    .filter(({ mod, severity }) => severity === "error" || ids.includes(mod ?? ""))
    .map((one) => (one.code === "no_tables" && !game ? { ...one, message: unchecked } : one));
  const files = mods.flatMap((mod) => [mod.file, contentPathOf(mod) ?? []].flat().map((file) => mod.folder + file));
  return { files, problems: [...told, ...warnings] };
}

function problemsOfConfig({ file, text }: TextFile): Problem[] {
  const wordsOf = ({ origin, message }: Omit<Refusal, "code">) =>
    origin ? `${[origin.file, origin.key].filter(Boolean).join(".") || "The config"} ${origin.reason}` : message;
  const placeOf = ({ line, column, path }: Omit<Refusal, "code">) => ({ file, line, column, path });
  try {
    return ask(text).details.map((found) => warning("invalid", wordsOf(found), placeOf(found)));
  } catch (error) {
    if (!(error instanceof HitwireError) || error.code === "wasm_unavailable") throw error;
    return [error, ...(error.others ?? [])].map((found) => problem("invalid", wordsOf(found), placeOf(found)));
  }
}

/** A lone file may lie among downloads, so its folder is read only for a pack that has files of its own. */
async function loneMod({ file, text }: TextFile, kind: Mod["kind"]): Promise<Omit<Gathered, "bare">> {
  const [folder, warnings] = [dirname(file), [] as Problem[]];
  try {
    if (
      isPackName(basename(file)) &&
      (text.includes('"./') || existsSync(join(folder, "locales")) || namesIn(folder).some(isContentName))
    ) {
      const { mods, leftOut } = await readModFiles(folder);
      const mod = mods.find((found) => pathOf(found, folder) === join(file));
      if (mod) return { mods: [located(mod, file)], warnings: leftOut };
    }
  } catch (error) {
    if (!(error instanceof HitwireError)) throw error;
    const message = `Its pictures, sounds and translations are not checked. ${error.message}`;
    warnings.push(warning("unreadable", message, { file }));
  }
  const [mod] = await readMods({ [NAMES[kind]]: text });
  const problems = mod.problems.filter(({ code, severity }) => code !== "asset" || severity === "error");
  return { mods: [located({ ...mod, problems }, file)], warnings };
}

export async function checkFile(source: TextFile, surroundings: Surroundings): Promise<Findings> {
  const { file, text } = source;
  if (isContentName(basename(file))) {
    const pack = namesIn(dirname(file)).find(isPackName) ?? "pack.json";
    return checkFile(await readTextFile(join(dirname(file), pack), MAX_MOD_MIB), surroundings);
  }
  const kind = kindOf(file, text);
  if (!isShellPipe(file)) requireOwn({ kind, file, text }, dirname(file));
  if (kind !== "config") return checkGathered(await loneMod(source, kind), surroundings);
  return { files: [file], problems: [...source.problems, ...problemsOfConfig(source)] };
}
