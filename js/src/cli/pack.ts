import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { HitwireError } from "../index.js";
import { MAX_ZIP_MIB } from "../mods/limits.js";
import { isZip } from "../mods/paths.js";
import { warning } from "../mods/problems.js";
import { type Mod, type Problem, readMods, writeMod } from "../mods.js";
import { createFolder, isFolder, readFile, replaceFile } from "../node/files.js";
import { located, pathOf, readModFiles } from "../node/mod-files.js";
import { type Flags, UsageError } from "./arguments.js";
import { checkGathered, surroundingsOf } from "./check-mods.js";
import { EXIT, figure, plural, print, printProblems } from "./terminal.js";

const refuse = (message: string): HitwireError => new HitwireError({ code: "invalid_input", path: null, message });

/** The folder's own mod, or else the only one within it. */
function chosen(mods: readonly Mod[], dir: string): Mod {
  const own = mods.filter(({ folder }) => folder.indexOf("/") === folder.length - 1);
  const [mod, ...more] = own.length > 0 ? own : mods;
  if (!mod) throw refuse(`${dir} holds no mod; give the folder that has its pack.json. "hitwire init" writes one.`);
  if (more.length === 0) return mod;
  const files = [mod, ...more].map((one) => pathOf(one, dir));
  throw refuse(`${dir} holds ${plural(files.length, "mod")}; give the folder of just one: ${files.join(", ")}.`);
}

/** An id is any text, and must not choose the folder or a name that Windows refuses. */
export function zipName({ id, version }: Mod): string {
  const name =
    id
      .replace(/[^\p{L}\p{N}_.-]+/gu, "-")
      .replace(/^[.-]+/, "")
      .slice(0, 64) || "mod";
  return `${name}${version ? `-${version}` : ""}.zip`;
}

/** Whether this command made these bytes, of this mod. */
async function isEarlierZip(bytes: Buffer, { id }: Mod): Promise<boolean> {
  try {
    const [mod] = await readMods(bytes);
    return mod.id === id && bytes.equals(writeMod(mod));
  } catch (error) {
    if (error instanceof HitwireError) return false;
    throw error;
  }
}

/** Tells what it did. */
async function save(file: string, bytes: Uint8Array, mod: Mod): Promise<string> {
  const earlier = existsSync(file) ? await readFile(file, MAX_ZIP_MIB) : undefined;
  if (earlier?.equals(bytes)) return "unchanged";
  if (earlier && !(await isEarlierZip(earlier, mod)))
    throw refuse(
      `${file} is there already, and is not this mod as "hitwire pack" wrote it; remove it, or give another --out.`,
    );
  await createFolder(dirname(file));
  await replaceFile(file, bytes);
  return earlier ? "replaced" : "created";
}

/** A game plays on without a sound or a text, but a mod should not be published so. */
export function forPublishing(mod: Mod, problems: readonly Problem[]): Problem[] {
  return problems.map((one) =>
    mod.problems.includes(one) || (one.mod === mod.id && ["asset", "encoding"].includes(one.code))
      ? { ...one, severity: "error" }
      : one,
  );
}

export async function pack(paths: string[], flags: Flags): Promise<number> {
  if (paths.length !== 1) throw new UsageError(`pack takes one mod's folder, as in "hitwire pack mods/sample".`);
  const [dir] = paths;
  if (!isFolder(dir)) throw refuse(`${dir} is not a folder; give the one that has the mod's pack.json.`);
  const { mods, leftOut } = await readModFiles(dir);
  const mod = chosen(mods, dir);
  const own = located(mod, pathOf(mod, dir));
  const another = "It is another mod, so its folder is left out; pack it apart.";
  const nested = mods
    .filter((one) => one !== mod)
    .map((one) => warning("not_read", another, { file: pathOf(one, dir) }));
  const found = await checkGathered({ mods: [own], warnings: [...leftOut, ...nested] }, await surroundingsOf(flags));
  const problems = forPublishing(own, found.problems);
  const errors = printProblems(problems);
  if (errors > 0) {
    print(`Nothing was written: ${plural(errors, "error")}.`);
    if (flags.mods === undefined && Object.keys(mod.requires).length > 0)
      print("To check it with the mods that it needs, give their folder as --mods DIR.");
    return EXIT.failed;
  }
  const { out = "." } = flags;
  const file = isZip(out) ? out : join(out, zipName(mod));
  const bytes = writeMod(mod);
  const size = `${plural(Object.keys(mod.files).length, "file")}, ${figure(bytes.length / 1000, 1)} kB`;
  print(["green", `${await save(file, bytes, mod)} `], `${file} (${size})`);
  return EXIT.fine;
}
