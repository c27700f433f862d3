import { existsSync } from "node:fs";
import { mkdir, readdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { createModsFolder } from "../node/mods-folder.js";
import { fileError } from "../node/read-text.js";
import { UsageError } from "./arguments.js";
import { EXIT, print, quoted } from "./terminal.js";

const PACK = `{
  // A pack adds mechanics of your own. "params" are its settings, which its rules read as p.NAME.
  "format": 1,
  "id": "sample",
  "params": { "poisonChance": 0.2, "poisonDamage": 3 },
  "effects": {
    // An entity that spawns with "effects": ["sample:venom"] sometimes poisons what it hits.
    "venom": {
      "rules": [{ "on": "dealt", "if": "chance(p.poisonChance)", "do": [{ "apply": "poison", "to": "other" }] }]
    },
    "poison": {
      "seconds": 4,
      "every": 1,
      "rules": [{ "on": "interval", "do": [{ "damage": "p.poisonDamage", "tags": ["poison"] }] }]
    }
  }
}
`;

const SCENARIO = `{
  "description": "A hero strikes a boss once a second for 90 seconds.",
  // The mods folder, relative to this file.
  "mods": "..",
  "steps": [
    { "op": "spawn", "id": "hero", "role": "player", "maxHealth": 100, "effects": ["sample:venom"] },
    { "op": "spawn", "id": "boss", "role": "enemy", "maxHealth": 400 },
    // "expect" lists the parts of a step's result that "hitwire run" should check.
    { "op": "get", "id": "boss", "expect": { "alive": true } },
    {
      "repeat": 90,
      "steps": [
        { "op": "tick", "dtMs": 1000 },
        { "op": "damage", "source": "hero", "target": "boss", "amount": 20 }
      ]
    }
  ]
}
`;

/** False if the file is already there. */
async function create(file: string, text: string): Promise<boolean> {
  try {
    await mkdir(dirname(file), { recursive: true });
    await writeFile(file, text, { flag: "wx" });
    return true;
  } catch (cause) {
    if (existsSync(file)) return false;
    throw fileError("create", file, cause);
  }
}

/** A mod is on when its folder exists, in any letter case. */
async function turnOnMods(dir: string): Promise<void> {
  try {
    await mkdir(dir, { recursive: true });
    const present = (await readdir(dir)).map((name) => name.toLowerCase());
    for (const mod of ["BlackFlash", "Digivolution"])
      if (!present.includes(mod.toLowerCase())) await mkdir(join(dir, mod));
  } catch (cause) {
    throw fileError("create", dir, cause);
  }
}

export async function init([dir = "mods", ...more]: string[]): Promise<number> {
  if (more.length > 0) throw new UsageError("init takes one folder; put a name that has spaces in quotes.");
  await turnOnMods(dir);
  for (const file of await createModsFolder(dir)) print(["green", "created "], file);
  const scenario = join(dir, "scenarios", "boss-fight.json");
  for (const [file, text] of [
    [join(dir, "sample", "pack.json"), PACK],
    [scenario, SCENARIO],
  ])
    print((await create(file, text)) ? ["green", "created "] : ["dim", "kept    "], file);
  print();
  print("Edit any of its files, then:");
  print(`  npx hitwire check ${quoted(dir)}`);
  print(`  npx hitwire run ${quoted(scenario)}`);
  print(`  npx hitwire simulate ${quoted(scenario)} --sweep digivolution.chancePercent=5,10,20`);
  return EXIT.fine;
}
