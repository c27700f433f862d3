import { dirname, join } from "node:path";
import { createModsFolder, DEFAULT_FILES } from "../node/default-files.js";
import { createFile, createFolder } from "../node/files.js";
import { readFolder } from "../node/folder.js";
import { type Flags, UsageError } from "./arguments.js";
import { gameAt } from "./game-file.js";
import { GERMAN, ICON, PACK, SCENARIO } from "./sample.js";
import { contentFor } from "./sample-content.js";
import { EXIT, print } from "./terminal.js";

/** A path as the user's shell needs it, since the commands that hold it are there to be pasted. */
function quoted(path: string): string {
  const word = path.startsWith("-") ? `./${path}` : path;
  if (process.platform === "win32") return /^[\w./:\\-]+$/.test(word) ? word : `"${word}"`;
  return /^[\w./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

function tell(file: string, isNew: boolean): void {
  print(isNew ? ["green", "created "] : ["dim", "kept    "], file);
}

export async function init([dir = "mods", ...more]: string[], flags: Flags): Promise<number> {
  if (more.length > 0) throw new UsageError("init takes one folder; put a name that has spaces in quotes.");
  const content = contentFor((await gameAt(flags.game))?.tables);
  const game = flags.game === undefined ? "" : ` --game ${quoted(flags.game)}`;
  await createFolder(dir);
  const { mods, bare } = await readFolder(dir);
  for (const { mod, folder } of DEFAULT_FILES)
    if (![...mods, ...bare].some(({ kind }) => kind === mod)) await createFolder(join(dir, folder));
  const made = await createModsFolder(dir);
  for (const { kind, folder, file } of made.folder.mods)
    if (kind !== "pack") tell(folder + file, made.created.includes(folder + file));
  const scenario = join(dir, "scenarios", "boss-fight.json");
  const sample = join(dir, "sample");
  for (const [file, contents] of [
    [join(sample, "pack.json"), PACK],
    [join(sample, "content.json"), content],
    [join(sample, "icon.png"), ICON],
    [join(sample, "locales", "de.json"), GERMAN],
    [scenario, SCENARIO],
  ] as const) {
    await createFolder(dirname(file));
    tell(file, await createFile(file, contents));
  }
  print();
  print("Edit any of its files, then:");
  print(`  npx hitwire check ${quoted(dir)}${game}`);
  print(`  npx hitwire run ${quoted(scenario)}${game}`);
  print(`  npx hitwire simulate ${quoted(scenario)}${game} --sweep digivolution.chancePercent=5,10,20`);
  print(`  npx hitwire pack ${quoted(sample)}${game}`);
  return EXIT.fine;
}
