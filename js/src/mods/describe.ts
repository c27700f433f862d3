// Makes a `Mod` of its files. Whatever is in them, this does not throw: faults go into `errors` and `warnings`.
import validVersion from "semver/functions/valid.js";
import validRange from "semver/ranges/valid.js";
import { brief } from "../values.js";
import { assetKey, assetOf, finderAmong, isAssetName, KINDS_OF_ASSET } from "./assets.js";
import { frozen, frozenMap } from "./frozen.js";
import { type Note, readLocales } from "./locales.js";
import { Field } from "./manifest.js";
import { nameOf, tidyPath } from "./paths.js";
import { label } from "./problems.js";
import { schemaOfMechanic, schemaOfParams } from "./schema.js";
import { encodingFault, textOf } from "./text.js";
import type { Asset, Mechanic, Mod, Ranges } from "./types.js";

/** All that is stored of a mod. The rest follows from it. */
export type ModFiles = Pick<Mod, "kind" | "file" | "folder" | "files" | "hash">;

type About = Omit<Mod, keyof ModFiles | "assets" | "locales" | "errors" | "warnings">;

const NAMES = { blackFlash: "Black Flash", digivolution: "Digivolution", shapeChanger: "Shape Changer" };
const MAX_NOTES = 20;
/** As the core has it. A mod that it will refuse is still listed, and must fit in a list. */
const MAX_NAME = 256;
const MAX_TEXT = 4096;

export const idOfMechanic = (mechanic: Mechanic): string => `:${mechanic}`;

function aboutMechanic(mechanic: Mechanic, files: Mod["files"]): About {
  const id = idOfMechanic(mechanic);
  const schema = schemaOfMechanic(mechanic);
  const icon = Object.keys(files).find((path) => /(^|[/_])icon\.(png|webp|jpe?g)$/i.test(path));
  const description = schema.description.replace(/^[^:]*: (.)/, (_, first: string) => first.toUpperCase());
  const people = { name: NAMES[mechanic], version: null, description, authors: [] };
  return { id, ...people, icon: icon ? assetKey(id, icon) : null, requires: {}, optional: {}, conflicts: {}, schema };
}

function rangesOf(pack: Field, key: string, refuse: (field: Field, message: string) => void): Ranges {
  /*! Bundles semver, Copyright (c) Isaac Z. Schlueter and Contributors (ISC). See hitwire's LICENSE. */
  const ranges = pack.at(key).entries.flatMap(([id, field]) => {
    // The core refuses one that is not text, or is long.
    if (field.text === undefined || field.text.length > MAX_NAME) return [];
    if (validRange(field.text) !== null) return [[id, field.text]];
    refuse(field, `${key}.${id} is ${brief(field.text)}, but must be a range of versions, such as "^1.2.0" or "*".`);
    return [];
  });
  return Object.fromEntries(ranges);
}

function aboutPack(pack: Field, { file, folder }: ModFiles, error: Note): About {
  const refuse = (field: Field, message: string) => error(file, message, () => field.place);
  // A broken pack still needs a row in a list, and a colon could pass it for a built-in mechanic.
  const written = pack.at("id").text || nameOf(folder).replace(/\.zip$/i, "") || "unnamed";
  const id = written.replaceAll(":", "-").slice(0, MAX_NAME);
  // Format 1 ignores the keys that came later.
  const later = pack.at("format").scalar === 1 ? Field.parse("") : pack;
  const version = later.at("version").text;
  if (version !== undefined && !validVersion(version))
    refuse(later.at("version"), `version is ${brief(version)}, but must be three numbers, such as "1.0.0".`);
  const icon = later.at("icon").text || null;
  return {
    id,
    name: later.at("name").text?.trim().slice(0, MAX_NAME) || id,
    version: validVersion(version),
    description: later.at("description").text?.slice(0, MAX_TEXT) ?? null,
    authors: later
      .at("authors")
      .items.slice(0, MAX_NAME)
      .flatMap((author) => author.text?.slice(0, MAX_NAME) ?? []),
    icon: icon?.startsWith("./") ? assetKey(id, icon.slice(2)) : icon,
    requires: rangesOf(later, "requires", refuse),
    optional: rangesOf(later, "optional", refuse),
    conflicts: rangesOf(later, "conflicts", refuse),
    schema: schemaOfParams(pack.at("params")),
  };
}

function assetsOf(id: string, files: Mod["files"], warn: Note): Map<string, Asset> {
  const assets = new Map<string, Asset>();
  for (const path of Object.keys(files).filter(isAssetName)) {
    const asset = assetOf(path, files[path]);
    if (typeof asset === "string") warn(path, asset);
    else assets.set(assetKey(id, path), asset);
  }
  return assets;
}

/** Windows zips a name in the computer's own code page, and does not say which that is. */
function fixForMissing(path: string): string {
  const garbled = ". Some zip programs garble letters outside A to Z, so use only those, or zip it with hitwire pack";
  return `add it, or correct its name${/[^ -~]/.test(path) ? garbled : ""}`;
}

/** Lets each file also answer to its key as the pack spells it. */
function link(
  pack: Field,
  { id, file, files }: ModFiles & About,
  assets: Map<string, Asset>,
  error: Note,
  warn: Note,
): void {
  const find = finderAmong(Object.keys(files));
  for (const field of pack.ownAssets()) {
    const typed = field.text?.slice(2) ?? "";
    const [path, shown, place] = [find(typed), brief(field.text), () => field.place];
    const asset = path && assets.get(assetKey(id, path));
    if (asset) assets.set(assetKey(id, typed), asset);
    else if (tidyPath(typed) === undefined) error(file, `${shown} leaves the mod; put the file in its folder.`, place);
    else if (!isAssetName(typed)) warn(file, `${shown} cannot be used; it must be ${KINDS_OF_ASSET}.`, place);
    else if (!path) warn(file, `${shown} is not among the mod's files; ${fixForMissing(typed)}.`, place);
  }
  // Or the file "b/c.png" of the pack "a" would have the key of the file "c.png" of the pack "a/b".
  if (id.includes("/") && assets.size > 0)
    error(
      file,
      `id is ${brief(id)}, but a mod with pictures or sounds can have no "/" in it; rename it.`,
      () => pack.at("id").place,
    );
}

export function describeMod(stored: ModFiles): Mod {
  const { kind, file, folder, files, hash } = stored;
  const [errors, warnings]: string[][] = [[], []];
  const [error, warn] = [errors, warnings].map(
    (notes): Note =>
      (path, message, place) => {
        if (notes.length < MAX_NOTES) notes.push(`${label({ file: folder + path, ...place?.() })}: ${message}`);
      },
  );
  const text = files[file] ? textOf(files[file]) : "";
  const fault = encodingFault(text);
  if (fault) (text.includes("\0") ? error : warn)(file, fault);
  const pack = Field.parse(kind === "pack" ? text : "");
  const about = kind === "pack" ? aboutPack(pack, stored, error) : aboutMechanic(kind, files);
  const assets = assetsOf(about.id, files, warn);
  if (pack.at("format").scalar === 2) link(pack, { ...stored, ...about }, assets, error, warn);
  const locales = readLocales(files, warn);
  return frozen({ ...about, kind, file, folder, files, hash, assets: frozenMap(assets), locales, errors, warnings });
}
