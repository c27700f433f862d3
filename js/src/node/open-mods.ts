import { existsSync } from "node:fs";
import { basename } from "node:path";
import { createWorld, HitwireError, type World } from "../index.js";
import { frozen } from "../mods/frozen.js";
import { describe, problem, warning } from "../mods/problems.js";
import { type Resolved, type ResolveOptions, resolveMods, type Skipped } from "../mods.js";
import { requireCallback, requireKnownKeys, requireWorld } from "../values.js";
import { type Folder, readFolder, requirePath, stampOf } from "./folder.js";
import { logError, poll } from "./poll.js";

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

function missing(dir: string): Folder {
  const message = "The folder does not exist, so no mod is on; make it, and put mods in it.";
  return { mods: [], bare: [], failures: [], warnings: [warning("not_read", message, { file: dir })] };
}

async function resolveFolder(dir: string, options: ResolveOptions): Promise<Resolved> {
  const { mods, bare, failures, warnings } = existsSync(dir) ? await readFolder(dir, false) : missing(dir);
  const resolved = await resolveMods(mods, options);
  const off = "The folder holds no mod; put the mechanic's settings file in it.";
  const notRead = [...warnings, ...bare.map(({ path }) => warning("not_read", off, { file: basename(path) }))];
  const unread = failures.map(({ name, error }) => problem("unreadable", error.message, { mod: name, file: name }));
  const skipped = unread.map(({ mod, message }): Skipped => ({ id: mod ?? "", reason: "invalid", message }));
  return Object.freeze({
    ...resolved,
    skipped: frozen([...skipped, ...resolved.skipped]),
    warnings: frozen([...notRead.map(describe), ...resolved.warnings]),
    problems: frozen([...unread, ...notRead, ...resolved.problems]),
  });
}

/** The mods in a folder's folders and zips. A bad one is skipped with its reason, and the rest load. It writes nothing. */
export async function openMods(dir: string, options: OpenOptions = {}): Promise<OpenedMods> {
  requirePath(dir);
  requireKnownKeys("options", options, ["createWorld", "config", "tables", "disabled", "settings"]);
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
