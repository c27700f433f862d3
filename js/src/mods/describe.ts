// Makes a `Mod` of its files. Whatever is in them, this does not fail: faults go into `problems`.
import validRange from "semver/ranges/valid.js";
import { brief } from "../values.js";
import { assetKey, finderAmong, isAssetName, KINDS_OF_ASSET } from "./assets.js";
import { frozen, frozenMap } from "./frozen.js";
import { homepageOf } from "./homepage.js";
import { idOfMechanic } from "./layout.js";
import { MIB, notFetched } from "./limits.js";
import { readLocales } from "./locales.js";
import { Field } from "./manifest.js";
import { nameOf, tidyPath, withoutEnding } from "./paths.js";
import { describe, isError, isWarning, type Note, problem } from "./problems.js";
import { schemaOfMechanic, schemaOfParams } from "./schema.js";
import { readText } from "./text.js";
import { titleOf } from "./title.js";
import type { Asset, Mechanic, Mod, Problem, Ranges } from "./types.js";
import { upgrade } from "./upgrade.js";
import { versionOf } from "./versions.js";

/** All that is stored of a mod. The rest follows from it. */
export type ModFiles = Pick<Mod, "kind" | "file" | "folder" | "files" | "hash" | "leftOut">;

type About = Omit<Mod, keyof ModFiles | "assets" | "locales" | "problems" | "errors" | "warnings">;

const NAMES = { blackFlash: "Black Flash", digivolution: "Digivolution", shapeChanger: "Shape Changer" };
const FOR_PEOPLE = /^\s*(name|description|label|text)\s*$/i;
const MAX_NOTES = 20;
/** As the core has it. A mod that it will refuse is still listed, and must fit in a list. */
const MAX_NAME = 256;
const MAX_TEXT = 4096;
/** The core takes no more, so a longer file need not be sent to it. */
const MAX_FILE_MIB = 16;

function aboutMechanic(mechanic: Mechanic, files: Mod["files"]): About {
  const id = idOfMechanic(mechanic);
  const schema = schemaOfMechanic(mechanic);
  const icon = Object.keys(files).find((path) => /(^|[/_])icon\.(png|webp|jpe?g)$/i.test(path));
  const description = schema.description.replace(/^[^:]*: (.)/, (_, first: string) => first.toUpperCase());
  const people = { name: NAMES[mechanic], version: null, description, authors: [], homepage: null };
  return { id, ...people, icon: icon ? assetKey(id, icon) : null, requires: {}, optional: {}, conflicts: {}, schema };
}

function rangesOf(pack: Field, key: string, refuse: (field: Field, path: string, wanted: string) => void): Ranges {
  /*! Bundles semver, Copyright (c) Isaac Z. Schlueter and Contributors (ISC). See hitwire's dist/NOTICES.md. */
  const ranges = pack.at(key).entries.flatMap(([id, field]) => {
    // The core refuses one that is not text, or is long.
    if (field.text === undefined || field.text.length > MAX_NAME) return [];
    if (validRange(field.text) !== null) return [[id, field.text]];
    refuse(field, `${key}.${id}`, 'a range of versions, such as "^1.2.0" or "*"');
    return [];
  });
  return Object.fromEntries(ranges);
}

function aboutPack(pack: Field, { file, folder }: ModFiles, error: Note): About {
  const refuse = ({ text, place }: Field, path: string, wanted: string) =>
    error(file, "invalid", `${path} is ${brief(text)}, but must be ${wanted}.`, () => ({
      ...place,
      path,
      value: text,
    }));
  // A broken pack still needs a row in a list, and a colon could pass it for a built-in mechanic.
  const written = pack.at("id").text || nameOf(folder).replace(/\.zip$/i, "") || "unnamed";
  const id = written.replaceAll(":", "-").slice(0, MAX_NAME);
  const version = pack.at("version").text;
  if (version !== undefined && !versionOf(version))
    refuse(pack.at("version"), "version", 'three numbers, such as "1.0.0"');
  const icon = pack.at("icon").text || null;
  return {
    id,
    name: pack.at("name").text?.trim().slice(0, MAX_NAME) || id,
    version: versionOf(version),
    description: pack.at("description").text?.slice(0, MAX_TEXT) ?? null,
    authors: pack
      .at("authors")
      .items.slice(0, MAX_NAME)
      .flatMap((author) => author.text?.slice(0, MAX_NAME) ?? []),
    icon: icon?.startsWith("./") ? assetKey(id, icon.slice(2)) : icon,
    homepage: homepageOf(pack.at("homepage").text),
    requires: rangesOf(pack, "requires", refuse),
    optional: rangesOf(pack, "optional", refuse),
    conflicts: rangesOf(pack, "conflicts", refuse),
    schema: schemaOfParams(pack.at("params")),
  };
}

type AssetOf = (path: string, bytes: Uint8Array) => Asset | string;

function assetsOf(id: string, { files, leftOut = {} }: ModFiles, assetOf: AssetOf, warn: Note): Map<string, Asset> {
  const assets = new Map<string, Asset>();
  for (const [path, why] of Object.entries(leftOut)) warn(path, isAssetName(path) ? "asset" : "duplicate", why);
  for (const path of Object.keys(files).filter((name) => isAssetName(name) && !Object.hasOwn(leftOut, name))) {
    const asset = assetOf(path, files[path]);
    if (typeof asset === "string") warn(path, "asset", asset);
    else assets.set(assetKey(id, path), asset);
  }
  return assets;
}

/** Windows zips a name in the computer's own code page, and does not say which that is. */
function fixForMissing(path: string): string {
  const garbled = ". Some zip programs garble letters outside A to Z, so use only those, or zip it with hitwire pack";
  return `add it, or correct its name${/[^ -~]/.test(path) ? garbled : ""}`;
}

/** The file that a key without "./" may have meant, by its name. A bare word is the game's if the file has another use. */
function meaningsOf(paths: readonly string[], named: ReadonlySet<string | undefined>): Map<string, string> {
  return new Map(
    paths.flatMap((path) => {
      const name = nameOf(path).toLowerCase();
      return (named.has(path) ? [name] : [name, withoutEnding(name)]).map((key) => [key, path] as const);
    }),
  );
}

/** Lets each file also answer to its key as the pack spells it. */
function findAssets(
  pack: Field,
  { id, file, files }: ModFiles & About,
  assets: Map<string, Asset>,
  error: Note,
  warn: Note,
): void {
  const find = finderAmong(Object.keys(files));
  const keys = pack.assetKeys();
  const named = new Set<string | undefined>();
  for (const field of keys.filter(({ text }) => text?.startsWith("./"))) {
    const typed = field.text?.slice(2) ?? "";
    const [path, shown, place] = [find(typed), brief(field.text), () => ({ ...field.place, value: field.text })];
    named.add(path);
    const asset = path && assets.get(assetKey(id, path));
    if (asset) assets.set(assetKey(id, typed), asset);
    else if (tidyPath(typed) === undefined)
      error(file, "asset", `${shown} leaves the mod; put the file in its folder.`, place);
    else if (!isAssetName(typed)) warn(file, "asset", `${shown} cannot be used; it must be ${KINDS_OF_ASSET}.`, place);
    else if (!path) warn(file, "asset", `${shown} is not among the mod's files; ${fixForMissing(typed)}.`, place);
  }
  const meant = meaningsOf(Object.keys(files).filter(isAssetName), named);
  for (const field of keys.filter(({ text }) => !/^(\.\/|mod:)/.test(text ?? ""))) {
    const path = meant.get(nameOf(field.text?.replaceAll("\\", "/") ?? "").toLowerCase());
    const fix = `for the mod's own file, write ${brief(`./${path}`)}`;
    if (path)
      warn(file, "asset", `${brief(field.text)} names something of the game's; ${fix}.`, () => ({
        ...field.place,
        value: field.text,
      }));
  }
  // Or the file "b/c.png" of the pack "a" would have the key of the file "c.png" of the pack "a/b".
  if (id.includes("/") && assets.size > 0)
    error(
      file,
      "invalid",
      `id is ${brief(id)}, but a mod with pictures or sounds can have no "/" in it; rename it.`,
      () => ({ ...pack.at("id").place, path: "id", value: id }),
    );
}

/** All that a mod's translations could be of. Nothing for a mechanic, whose texts the game and the player set too. */
function textsOf({ kind, file, files }: ModFiles): Set<string> | undefined {
  if (kind !== "pack") return undefined;
  const textsIn = (path: string) => [...Field.parse(readText(files[path] ?? new Uint8Array()).text).texts()];
  const pack = textsIn(file);
  const rows = Object.keys(files)
    .filter((path) => path.toLowerCase() === "content.json")
    .flatMap(textsIn);
  const shown = [...pack.filter(([key]) => FOR_PEOPLE.test(key)), ...rows].flatMap(([, text]) => text ?? []);
  // A label is by default made from a key, and "Immune" is the presenter's word.
  return new Set([...shown, ...pack.map(([key]) => titleOf(key)), "Immune"]);
}

/** It rejects only if the code that knows pictures and sounds cannot be fetched. */
export async function describeMod(stored: ModFiles): Promise<Mod> {
  if (!Object.keys(stored.files).some(isAssetName)) return describeWith(stored);
  const { assetOf } = await import("../file-types.js").catch(notFetched("pictures and sounds"));
  return describeWith(stored, assetOf);
}

export const emptyMod = (kind: Mod["kind"]): Mod => describeWith({ kind, file: "", folder: "", files: {}, hash: "" });

/** `assetOf` is asked only of pictures and sounds. */
function describeWith(stored: ModFiles, assetOf: AssetOf = () => ""): Mod {
  const { kind, file, folder, files, hash, leftOut } = stored;
  const notes: Record<Problem["severity"], Problem[]> = { error: [], warning: [] };
  const noter =
    (severity: Problem["severity"]): Note =>
    (path, code, message, details) => {
      if (notes[severity].length < MAX_NOTES)
        notes[severity].push(problem(code, message, { ...details?.(), severity, file: folder + path }));
    };
  const read = readText(files[file] ?? new Uint8Array(), folder + file);
  if (read.text.length > MAX_FILE_MIB * MIB)
    noter("error")(file, "limit_exceeded", `The file is over ${MAX_FILE_MIB} MiB; shorten it.`);
  const written = Field.parse(kind === "pack" ? read.text : "");
  const { pack, locales, badKeys } = upgrade(
    written,
    readLocales(files, noter("warning"), () => textsOf(stored)),
  );
  const about = kind === "pack" ? aboutPack(pack, stored, noter("error")) : aboutMechanic(kind, files);
  const assets = assetsOf(about.id, stored, assetOf, noter("warning"));
  findAssets(pack, { ...stored, ...about }, assets, noter(badKeys), noter("warning"));
  const problems = [...read.problems, ...notes.error, ...notes.warning].map((found) => ({ ...found, mod: about.id }));
  const [errors, warnings] = [isError, isWarning].map((isOne) => problems.filter(isOne).map(describe));
  const found = { assets: frozenMap(assets), locales, problems, errors, warnings };
  return frozen({ ...about, kind, file, folder, files, hash, leftOut, ...found });
}
