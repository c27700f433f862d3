// The files that a new mods folder starts with. Their values come from the core.
import schema from "../generated/schema/digivolution.json" with { type: "json" };
import { createWorldSync } from "../index.js";
import type { Mechanic } from "../mods/types.js";

interface Described {
  readonly description: string;
  readonly minimum?: number;
  readonly maximum?: number;
}

/** The settings of a mod whose file is empty. */
export function defaultsOf(mod: Mechanic): object {
  const world = createWorldSync({ seed: 0, [mod]: {} });
  const settings = world.config[mod];
  world.dispose();
  return settings ?? {};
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
