import { basename, dirname, isAbsolute, join } from "node:path";
import validVersion from "semver/functions/valid.js";
import { statsOf } from "../harness/config.js";
import { parseScenario, type Scenario } from "../harness/scenario.js";
import { type Config, HitwireError, type Refusal } from "../index.js";
import { parseJson, placeOf } from "../json.js";
import { resolveDependencies } from "../mods/dependencies.js";
import { describe, label, type Spot } from "../mods/problems.js";
import { isContentName } from "../mods/tables/content.js";
import { type DescribedGame, type Mod, readText } from "../mods.js";
import { isFolder, isShellPipe, namesIn, readTextFile, type TextFile } from "../node/files.js";
import { leadsOutside, linkError } from "../node/links.js";
import { isZipFile, pathOf, readModFiles } from "../node/mod-files.js";
import { strictConfig } from "../node/strict.js";
import { brief, isRecord, refusal } from "../values.js";
import { gather, NO_MODS } from "./check-mods.js";
import { printWarnings } from "./terminal.js";

export interface ScenarioFile extends TextFile {
  /** The zip that it came in, which stands for the mods folder that it names. */
  readonly zip?: string;
}

/** An engine's longest string is just short of 512 MiB. */
export const MAX_SCENARIO_MIB = 511;

export function isScenario({ file, text }: ScenarioFile, dir = dirname(file)): boolean {
  if (isContentName(basename(file))) return false;
  // Another program's file may well have "config", and an error would quote it.
  if (!isShellPipe(file) && leadsOutside(file, dir) && !(/"steps"\s*:/.test(text) && /"op"\s*:/.test(text)))
    return false;
  // The usual start spares a long recording a second parse.
  if (/^\s*\{\s*"(steps|config|mods)"\s*:/.test(text) && /"steps"\s*:/.test(text)) return true;
  try {
    const value = parseJson(text);
    // A game.json has a config and mods too.
    return isRecord(value) && !("tables" in value) && ["steps", "config", "mods"].some((key) => key in value);
  } catch {
    return /"(steps|op)"\s*:/.test(text);
  }
}

async function readScenario(file: string): Promise<ScenarioFile> {
  const source = await readTextFile(file, MAX_SCENARIO_MIB);
  if (isScenario(source)) return source;
  printWarnings(source.problems.map(describe));
  const message = `${file} is not a scenario, as it has no "steps"; "hitwire run --help" shows one.`;
  throw new HitwireError({ code: "invalid_input", path: null, message });
}

function jsonFilesIn(dir: string): string[] {
  const names = isFolder(dir) ? namesIn(dir) : [];
  return names.filter((name) => /\.jsonc?$/i.test(name)).map((name) => join(dir, name));
}

/** Those in the `scenarios` folders of its mods. */
async function scenariosInZip(zip: string): Promise<ScenarioFile[]> {
  return (await readModFiles(zip)).mods.flatMap((mod) =>
    Object.entries(mod.files)
      .filter(([path]) => /^scenarios\/[^/]+\.jsonc?$/i.test(path))
      .map(([path, bytes]) => ({ file: pathOf(mod, zip, path), ...readText(bytes, pathOf(mod, zip, path)), zip })),
  );
}

/** The scenarios in a zip, or in a folder and its `scenarios` folder. */
export async function scenariosIn(dir: string): Promise<ScenarioFile[]> {
  if (isZipFile(dir)) return scenariosInZip(dir);
  const found: ScenarioFile[] = [];
  for (const file of [...jsonFilesIn(dir), ...jsonFilesIn(join(dir, "scenarios"))]) {
    const source = await readTextFile(file, MAX_SCENARIO_MIB);
    if (isScenario(source, dir)) found.push(source);
    else if (/(^|[\\/])scenarios$/.test(dirname(file))) {
      if (leadsOutside(file, dir)) throw linkError(file, dir, "a scenario");
      found.push(source);
    }
  }
  return found;
}

/** The scenarios that a file, a folder or a zip stands for, of which there must be some. */
export async function scenariosAt(path: string): Promise<ScenarioFile[]> {
  const found = isFolder(path) || isZipFile(path) ? await scenariosIn(path) : [await readScenario(path)];
  if (found.length > 0) return found;
  const fix = isZipFile(path)
    ? `to play one with its mods, give the scenario and --mods ${path}`
    : '"hitwire init" writes one';
  throw new HitwireError({ code: "invalid_input", path: null, message: `${path} holds no scenario; ${fix}.` });
}

/** The mods folder or the zip that a scenario names. */
export function modsPathOf({ file, zip }: ScenarioFile, { mods }: Scenario): string | undefined {
  if (mods === undefined) return undefined;
  if (zip !== undefined) return zip;
  const dir = isAbsolute(mods) ? mods : join(dirname(file), mods);
  if (isFolder(dir) || isZipFile(dir)) return dir;
  throw refusal("mods", `is ${brief(mods)}, but ${dir} is not a folder or a zip; give its path from this file`);
}

/** The scenario with its mods: those at `modsPath`, or else those that it names. */
export async function load(
  source: ScenarioFile,
  modsPath?: string,
  game?: DescribedGame,
): Promise<{ scenario: Scenario; mods?: Config }> {
  printWarnings(source.problems.map(describe));
  const scenario = parseScenario(source.text);
  const dir = modsPath ?? modsPathOf(source, scenario);
  if (dir === undefined && !game) return { scenario };
  const gathered = dir === undefined ? NO_MODS : await gather(dir, [source]);
  printWarnings(gathered.warnings.map(describe));
  const mods = await strictConfig(gathered, statsOf(scenario), (problem) => printWarnings([describe(problem)]), game);
  requireFitWith(scenario, gathered.mods);
  return { scenario, mods };
}

/** A scenario's own packs stand for the game's, with which a mod may be in conflict. */
function requireFitWith({ config }: Scenario, mods: readonly Mod[]): void {
  const packs: unknown[] = isRecord(config) && Array.isArray(config.packs) ? config.packs : [];
  const own = new Map(packs.filter(isRecord).map(({ id, version }) => [`${id}`, validVersion(`${version}`)]));
  const { skips } = resolveDependencies(mods, own, new Map());
  const unmet = [...skips.values()].find(({ reason }) => reason !== "duplicate")?.problems[0];
  if (unmet && own.has(unmet.other ?? ""))
    throw new HitwireError({ code: "invalid_config", path: null, message: describe(unmet) });
}

export function spotAt({ file, text }: ScenarioFile, path: string): Spot {
  return { file, ...placeOf(text, path) };
}

/** Where in the scenario a fault is; `null` if it lies elsewhere, as in a mod's file or an option. */
export function spotOf(source: ScenarioFile, { path, line, column }: Refusal): Spot | null {
  if (path !== null && /^(steps|config|mods)\b/.test(path) && line === undefined) return spotAt(source, path);
  try {
    parseScenario(source.text);
    return null;
  } catch {
    return { file: source.file, line, column };
  }
}

/** Does `work`, and names the file and line in an error that is the scenario's. */
export async function locating<Result>(source: ScenarioFile, work: () => Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    const spot = error instanceof HitwireError && spotOf(source, error);
    if (!spot) throw error;
    throw new HitwireError({ code: error.code, path: error.path, message: `${label(spot)}: ${error.message}` });
  }
}
