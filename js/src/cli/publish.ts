// `hitwire index`: a folder of mods as files for any static host.
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { HitwireError } from "../index.js";
import { byVersion, fits } from "../mods/dependencies.js";
import { MIB, unreadable } from "../mods/limits.js";
import { isError, problem } from "../mods/problems.js";
import { MAX_ICON_BYTES } from "../mods/sharing/download.js";
import { INDEX_FORMAT, MAX_INDEX_MIB } from "../mods/sharing/format.js";
import { type IndexEntry, type Mod, type Problem, writeMod } from "../mods.js";
import { createFolder, isFolder, readTextFile, replaceFile } from "../node/files.js";
import { readFolder } from "../node/folder.js";
import { type Flags, UsageError } from "./arguments.js";
import { checkGathered, type Surroundings, surroundingsOf } from "./check-mods.js";
import { forPublishing, zipName } from "./pack.js";
import { EXIT, plural, print, printProblems } from "./terminal.js";

const titleOf = ({ id, version }: Mod): string => [id, version].filter(Boolean).join(" ");

/** A mod and all that it requires, each in the newest version that fits. `mods` has the newest first. */
function withRequired(mod: Mod, mods: readonly Mod[]): Map<string, Mod> {
  const chosen = new Map([[mod.id, mod]]);
  for (const { requires } of chosen.values()) {
    for (const [id, range] of Object.entries(requires)) {
      const found = mods.find((one) => one.id === id && fits(one.version, range));
      if (found && !chosen.has(id)) chosen.set(id, found);
    }
  }
  return chosen;
}

/** As a player would have it, who downloads only this mod. */
async function problemsOf(mod: Mod, mods: readonly Mod[], surroundings: Surroundings): Promise<Problem[]> {
  const file = mod.folder + mod.file;
  const twin = mods.find(({ id, version }) => id === mod.id && version === mod.version) ?? mod;
  if (twin !== mod)
    return [problem("duplicate", `${twin.folder}${twin.file} has the same id and version; raise one.`, { file })];
  const others = [...withRequired(mod, mods).values(), ...surroundings.others];
  try {
    return forPublishing(
      mod,
      (await checkGathered({ mods: [mod], warnings: [] }, { ...surroundings, others })).problems,
    );
  } catch (error) {
    if (!(error instanceof HitwireError)) throw error;
    return [problem("invalid", error.message, { file })];
  }
}

/** Files are named by their contents too, so that no cache can serve an old one. */
async function publish(mod: Mod, out: string): Promise<IndexEntry> {
  const { id, name, version, description, authors, homepage, requires, optional, conflicts } = mod;
  const zip = writeMod(mod);
  const hash = createHash("sha256").update(zip).digest("hex");
  async function write(ending: string, bytes: Uint8Array): Promise<string> {
    const file = zipName(mod).replace(/\.zip$/, `-${hash.slice(0, 8)}.${ending}`);
    await replaceFile(join(out, file), bytes);
    return encodeURIComponent(file);
  }
  const picture = mod.assets.get(mod.icon ?? "");
  const hasIcon = picture?.type.startsWith("image/") && picture.bytes.length <= MAX_ICON_BYTES;
  const icon = picture && hasIcon ? await write(picture.type.slice("image/".length), picture.bytes) : null;
  const tables = Object.entries(mod.locales).flatMap(([locale, table]) => {
    const texts = Object.entries(table).filter(([text]) => text === name || text === description);
    // An empty table names the language that the mod is written in.
    return texts.length > 0 || Object.keys(table).length === 0 ? [[locale, Object.fromEntries(texts)]] : [];
  });
  const about = { id, name, version, description, authors, icon, homepage, requires, optional, conflicts };
  return { ...about, url: await write("zip", zip), size: zip.length, hash, locales: Object.fromEntries(tables) };
}

async function requireReplaceable(file: string): Promise<void> {
  if (!existsSync(file) || /^\s*\{\s*"format":\s*\d+,\s*"mods":/.test((await readTextFile(file, MAX_INDEX_MIB)).text))
    return;
  throw unreadable(`${file} is there already, and is no index of mods; remove it, or give another --out.`);
}

export async function index(paths: string[], flags: Flags): Promise<number> {
  const [[dir], { out }] = [paths, flags];
  if (paths.length !== 1 || out === undefined)
    throw new UsageError('index takes one folder of mods and --out, as in "hitwire index mods --out site/mods".');
  if (!isFolder(dir)) throw unreadable(`${dir} is not a folder; give the one that holds the mods.`);
  const file = join(out, "index.json");
  await requireReplaceable(file);
  const surroundings = await surroundingsOf(flags);
  const folder = await readFolder(dir);
  if (folder.mods.length + folder.failures.length === 0)
    throw unreadable(`${dir} holds no mod; give the folder that holds the mods' folders or zips.`);
  const unread = folder.failures.map(({ name, error }) => problem("unreadable", error.message, { file: name }));
  let failed = printProblems([...folder.warnings, ...unread]);
  // A zip may lie beside the folder that it was made from.
  const mods = folder.mods
    .filter((mod) => folder.mods.find(({ hash }) => hash === mod.hash) === mod)
    .sort((a, b) => Number(a.id > b.id) - Number(a.id < b.id) || byVersion(a, b));
  const [sound, idle] = [new Set<Mod>(), new Set<Mod>()];
  for (const mod of mods) {
    const problems = await problemsOf(mod, mods, surroundings);
    printProblems(problems);
    if (problems.some(isError)) failed++;
    else sound.add(mod);
    if (surroundings.game && problems.some(({ code }) => code === "idle")) idle.add(mod);
  }
  // A library does nothing by itself, and acts through the mods that require it.
  const wanted = new Set(
    [...sound].flatMap((mod) => {
      const all = [...withRequired(mod, mods).values()];
      return !idle.has(mod) && all.every((one) => sound.has(one)) ? all : [];
    }),
  );
  await createFolder(out);
  const entries: IndexEntry[] = [];
  for (const mod of mods) {
    if (wanted.has(mod)) entries.push(await publish(mod, out));
    else print(["yellow", "left out "], titleOf(mod));
  }
  const bytes = Buffer.from(`${JSON.stringify({ format: INDEX_FORMAT, mods: entries })}\n`);
  if (bytes.length > MAX_INDEX_MIB * MIB)
    throw unreadable(
      `${file} would be over ${MAX_INDEX_MIB} MiB, which no game reads; take old versions out of ${dir}.`,
    );
  await replaceFile(file, bytes);
  print(["green", "wrote "], `${file} (${plural(entries.length, "mod")})`);
  return failed > 0 ? EXIT.failed : EXIT.fine;
}
