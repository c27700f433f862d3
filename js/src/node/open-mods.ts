import { existsSync } from "node:fs";
import { join } from "node:path";
import { createWorld, HitwireError, type World } from "../index.js";
import { kindOfPath } from "../mods/layout.js";
import { isLitter, isZip } from "../mods/paths.js";
import { describe } from "../mods/problems.js";
import { type Mod, type Resolved, type ResolveOptions, resolveMods, type Skipped } from "../mods.js";
import { requireCallback, requireKnownKeys, requireWorld } from "../values.js";
import { isFolder, isLink, namesIn } from "./files.js";
import { listFolder, readModFiles } from "./mod-files.js";
import { requirePath } from "./mods-folder.js";
import { logError, poll, stampOfFile, stampOfSight } from "./poll.js";
import { ARCHIVE } from "./warnings.js";

export interface OpenOptions extends Omit<ResolveOptions, "createWorld"> {
  /** By default, this package's. */
  createWorld?: ResolveOptions["createWorld"] | undefined;
}

export interface WatchOptions {
  /** It is configured first. If it refuses, it stays as it was, and the refusal goes to `onError`. */
  world?: Pick<World, "configure"> | undefined;
  /** Hears of the folder's mods after each change. */
  onChange?: ((mods: Resolved) => void) | undefined;
  /** By default, `console.error`. */
  onError?: ((error: HitwireError) => void) | undefined;
}

/** The mods of a folder, as it was when it was opened. */
export interface OpenedMods extends Resolved {
  /** Reads the folder again after each change since it was opened. Returns a function that stops watching. */
  watch(options: WatchOptions): () => void;
}

/** Each look goes over every picture and sound too. */
const POLL_MS = 250;

const namesOf = (dir: string): string[] => namesIn(dir).filter((name) => !isLitter(`${name}/`));

function stampOf(dir: string): string {
  const filesOf = (path: string) => (isFolder(path) ? listFolder(path).files.map((file) => join(path, file)) : [path]);
  // Each apart, so that one which cannot be read does not hide changes to the rest.
  return stampOfSight(() =>
    namesOf(dir).map((name) => [name, stampOfSight(() => filesOf(join(dir, name)).map(stampOfFile))]),
  );
}

/** Why something that is neither a folder nor a zip does not load, if it looks as though it should. */
function whyNotRead(path: string, name: string): string | undefined {
  if (isLink(path) && !existsSync(path)) return "The link leads nowhere, so it is skipped; fix or remove it.";
  if (ARCHIVE.test(name)) return "The archive is not read, as it is no zip; unpack it here, and then remove it.";
  return kindOfPath(name) && "The file is not read; move it into a folder of its own.";
}

async function resolveFolder(dir: string, options: ResolveOptions): Promise<Resolved> {
  const mods: Mod[] = [];
  const skipped: Skipped[] = [];
  const warnings: string[] = [];
  const isThere = existsSync(dir);
  if (!isThere) warnings.push(`${dir}: The folder does not exist, so no mod is on; make it, and put mods in it.`);
  for (const name of isThere ? namesOf(dir) : []) {
    const path = join(dir, name);
    try {
      if (isZip(name) || isFolder(path)) {
        const found = await readModFiles(path, dir);
        mods.push(...found.mods);
        warnings.push(...found.leftOut.map(describe));
        if (found.mods.length === 0 && name !== "scenarios")
          warnings.push(
            `${name}: The folder holds no mod; it needs a file named pack.json, or a built-in mod's settings file.`,
          );
      } else {
        const why = whyNotRead(path, name);
        if (why) warnings.push(`${name}: ${why}`);
      }
    } catch (error) {
      if (!(error instanceof HitwireError)) throw error;
      skipped.push(Object.freeze({ id: name, reason: "invalid", message: error.message }));
    }
  }
  const resolved = await resolveMods(mods, options);
  return Object.freeze({
    ...resolved,
    skipped: Object.freeze([...skipped, ...resolved.skipped]),
    warnings: Object.freeze([...warnings, ...resolved.warnings]),
  });
}

/** The mods in a folder's folders and zips. A bad one is skipped with its reason, and the rest load. It writes nothing. */
export async function openMods(dir: string, options: OpenOptions = {}): Promise<OpenedMods> {
  requirePath(dir);
  requireKnownKeys("options", options, ["createWorld", "config", "disabled", "settings"]);
  const settled = { ...options, createWorld: options.createWorld ?? createWorld };
  const loaded = stampOf(dir);

  function watch(watching: WatchOptions): () => void {
    requireKnownKeys("options", watching, ["world", "onChange", "onError"]);
    const { world, onChange, onError = logError } = watching;
    if (world !== undefined) requireWorld(world);
    requireCallback("options.onChange", onChange);
    requireCallback("options.onError", onError);
    async function reload(isWanted: () => boolean): Promise<void> {
      const mods = await resolveFolder(dir, settled);
      if (!isWanted()) return;
      try {
        world?.configure(mods.config);
      } catch (error) {
        // With this code, the world has taken the config.
        if (!(error instanceof HitwireError) || error.code !== "listener_failed") throw error;
        onError(error);
      }
      onChange?.(mods);
    }
    return poll({ everyMs: POLL_MS, stampOf: () => stampOf(dir), loaded, reload, onError });
  }

  return Object.freeze({ ...(await resolveFolder(dir, settled)), watch });
}
