// Tells what a lone file is meant as. It may be broken, so its keys are looked for rather than parsed.
import { basename, dirname } from "node:path";
import { isPackName, MECHANICS } from "../mods/layout.js";
import { defaultsOf } from "../node/defaults.js";
import { mechanicOfFolder } from "../node/folder.js";
import type { Source } from "../node/links.js";

type Kind = Source["kind"];

function kindByName(file: string): Kind | undefined {
  const name = basename(file).toLowerCase();
  if (isPackName(name)) return "pack";
  if (name === "blackflash_config.json") return "blackFlash";
  if (name === "forms.json" && mechanicOfFolder(dirname(file)) !== "digivolution") return "shapeChanger";
  return mechanicOfFolder(dirname(file));
}

/** The kind of the first key that only one kind has. */
function kindByKeys(text: string): Kind | undefined {
  const keys: [Kind, string[]][] = [
    ["config", ["seed", "packs", "packParams", ...MECHANICS]],
    ["pack", ["format", "id", "params", "effects"]],
    ...MECHANICS.map((mod): [Kind, string[]] => [mod, Object.keys(defaultsOf(mod))]),
  ];
  for (const [, quoted, opener, bare] of text.matchAll(/"(\w+)"\s*:\s*([[{]?)|^[^\S\r\n]*(\w+)[^\S\r\n]*=/gm)) {
    const typed = (quoted ?? bare ?? "").toLowerCase();
    if (typed === "forms" && opener) return opener === "[" ? "digivolution" : "shapeChanger";
    const owners = keys.filter(([, names]) => names.some((name) => name.toLowerCase() === typed));
    if (owners.length === 1) return owners[0]?.[0];
  }
  return undefined;
}

function kindByHint(file: string, text: string): Kind {
  const name = basename(file).toLowerCase();
  const named = MECHANICS.find((mod) => name.replace(/[-_ ]/g, "").includes(mod.toLowerCase()));
  if (named) return named;
  if (name.endsWith(".cfg")) return "digivolution";
  return /chancePercent/i.test(text) ? "blackFlash" : "config";
}

export function kindOf(file: string, text: string): Kind {
  return kindByName(file) ?? kindByKeys(text) ?? kindByHint(file, text);
}
