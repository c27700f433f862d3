import { dirname, join } from "node:path";
import { DEFAULT_FILES } from "../node/default-files.js";
import { createFile, createFolder } from "../node/files.js";
import { entriesOfMods } from "../node/layout.js";
import { createModsFolder } from "../node/mods-folder.js";
import { UsageError } from "./arguments.js";
import { EXIT, print } from "./terminal.js";

const PACK = `{
  // A pack adds mechanics of your own. "params" are its settings, which its rules read as p.NAME.
  "format": 2,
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

/** A path as the user's shell needs it, since the commands that hold it are there to be pasted. */
function quoted(path: string): string {
  const word = path.startsWith("-") ? `./${path}` : path;
  if (process.platform === "win32") return /^[\w./:\\-]+$/.test(word) ? word : `"${word}"`;
  return /^[\w./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

function tell(file: string, isNew: boolean): void {
  print(isNew ? ["green", "created "] : ["dim", "kept    "], file);
}

export async function init([dir = "mods", ...more]: string[]): Promise<number> {
  if (more.length > 0) throw new UsageError("init takes one folder; put a name that has spaces in quotes.");
  await createFolder(dir);
  for (const { mod, folder } of DEFAULT_FILES)
    if (!entriesOfMods(dir).some(({ kind }) => kind === mod)) await createFolder(join(dir, folder));
  const created = await createModsFolder(dir);
  for (const { kind, file } of entriesOfMods(dir)) if (file && kind !== "pack") tell(file, created.includes(file));
  const scenario = join(dir, "scenarios", "boss-fight.json");
  for (const [file, text] of [
    [join(dir, "sample", "pack.json"), PACK],
    [scenario, SCENARIO],
  ]) {
    await createFolder(dirname(file));
    tell(file, await createFile(file, text));
  }
  print();
  print("Edit any of its files, then:");
  print(`  npx hitwire check ${quoted(dir)}`);
  print(`  npx hitwire run ${quoted(scenario)}`);
  print(`  npx hitwire simulate ${quoted(scenario)} --sweep digivolution.chancePercent=5,10,20`);
  return EXIT.fine;
}
