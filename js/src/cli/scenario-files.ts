import { existsSync, readdirSync, statSync } from "node:fs";
import { dirname, isAbsolute, join } from "node:path";
import { parseJson, placeOf } from "../harness/json.js";
import { parseScenario, type Scenario } from "../harness/scenario.js";
import { brief, isRecord, refusal } from "../harness/values.js";
import { type Config, HitwireError, type Refusal } from "../index.js";
import { readMods } from "../node/mods-folder.js";
import { fileError, readText } from "../node/read-text.js";

export interface ScenarioFile {
  readonly file: string;
  readonly text: string;
}

export interface Spot {
  readonly file: string;
  readonly line?: number | undefined;
  readonly column?: number | undefined;
}

export function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}

export function isScenario(text: string): boolean {
  try {
    const value = parseJson(text);
    return isRecord(value) && ["steps", "config", "mods"].some((key) => key in value);
  } catch {
    return /"(steps|op)"\s*:/.test(text);
  }
}

export async function readScenario(file: string): Promise<ScenarioFile> {
  return { file, text: await readText(file) };
}

function jsonFilesIn(dir: string): string[] {
  try {
    const names = isFolder(dir) ? readdirSync(dir).filter((name) => /^[^.].*\.jsonc?$/i.test(name)) : [];
    return names.sort().map((name) => join(dir, name));
  } catch (cause) {
    throw fileError("read", dir, cause);
  }
}

/** The scenarios in a folder, and in its `scenarios` folder. */
export async function scenariosIn(dir: string): Promise<ScenarioFile[]> {
  const found: ScenarioFile[] = [];
  for (const file of [...jsonFilesIn(dir), ...jsonFilesIn(join(dir, "scenarios"))]) {
    const source = await readScenario(file);
    if (isScenario(source.text) || /(^|[\\/])scenarios$/.test(dirname(file))) found.push(source);
  }
  return found;
}

/** The scenario with its mods: those of `modsDir`, or else of the folder that it names. */
export async function load(
  { file, text }: ScenarioFile,
  modsDir?: string,
): Promise<{ scenario: Scenario; mods?: Config }> {
  const scenario = parseScenario(text);
  if (modsDir !== undefined) return { scenario, mods: await readMods(modsDir) };
  if (scenario.mods === undefined) return { scenario };
  const dir = isAbsolute(scenario.mods) ? scenario.mods : join(dirname(file), scenario.mods);
  if (!isFolder(dir))
    throw refusal("mods", `is ${brief(scenario.mods)}, but ${dir} is not a folder; give its path from this file`);
  return { scenario, mods: await readMods(dir) };
}

/** Where in the scenario a fault is; `null` if it lies elsewhere, as in a mod's file or an option. */
export function spotOf(
  { file, text }: ScenarioFile,
  { path, line, column }: Omit<Refusal, "code" | "message">,
): Spot | null {
  if (path !== null && /^(steps|config|mods)\b/.test(path) && line === undefined)
    return { file, ...placeOf(text, path) };
  try {
    parseScenario(text);
    return null;
  } catch {
    return { file, line, column };
  }
}

export function label({ file, line, column }: Spot): string {
  return [file, line, column].filter((part) => part !== undefined).join(":");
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
