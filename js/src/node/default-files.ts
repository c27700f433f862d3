// The files that a new mods folder starts with. Their values come from the core.
import { existsSync } from "node:fs";
import { join } from "node:path";
import schema from "../generated/schema/digivolution.json" with { type: "json" };
import { defaultsOf } from "./defaults.js";
import { createFile, createFolder } from "./files.js";
import { type Folder, readFolder, requirePath } from "./folder.js";

interface Described {
  readonly description: string;
  readonly minimum?: number;
  readonly maximum?: number;
}

function cfgSetting([key, value]: [string, unknown]): string {
  const { description, minimum, maximum }: Described = schema.properties[key as keyof typeof schema.properties];
  const range = maximum === undefined ? "" : `# Acceptable value range: From ${minimum} to ${maximum}\n`;
  const name = key.charAt(0).toUpperCase() + key.slice(1);
  return `## ${description}\n# Default value: ${value}\n${range}${name} = ${value}\n`;
}

function digivolutionCfg(): string {
  const settings = Object.entries(defaultsOf("digivolution")).filter(([, value]) => typeof value !== "object");
  const heading = `## ${schema.description}\n## To change its forms, replace this file with a digivolution.json.\n`;
  return [heading, "[Digivolution]\n", ...settings.map(cfgSetting)].join("\n");
}

export const DEFAULT_FILES = [
  {
    mod: "blackFlash",
    folder: "BlackFlash",
    name: "blackflash_config.json",
    text: (): string => `${JSON.stringify(defaultsOf("blackFlash"), null, 2)}\n`,
  },
  { mod: "digivolution", folder: "Digivolution", name: "digivolution.cfg", text: digivolutionCfg },
] as const;

/** Creates a missing mods folder, and the default file of each mod that is on but has none. Then reads the folder. */
export async function createModsFolder(dir: string): Promise<{ folder: Folder; created: string[] }> {
  requirePath(dir);
  if (!existsSync(dir)) for (const { folder } of DEFAULT_FILES) await createFolder(join(dir, folder));
  const folder = await readFolder(dir);
  const created = [];
  for (const { kind, path, hasStray } of folder.bare) {
    const defaults = DEFAULT_FILES.find(({ mod }) => mod === kind);
    // Defaults beside the player's misplaced file would look like the one to keep.
    if (!defaults || hasStray) continue;
    const file = join(path, defaults.name);
    if (await createFile(file, defaults.text())) created.push(file);
  }
  return { folder: created.length > 0 ? await readFolder(dir) : folder, created };
}
