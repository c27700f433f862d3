// Polls, as change events miss renamed folders, links, network drives and container mounts.
import { statSync } from "node:fs";
import { HitwireError, type World } from "../index.js";
import { requireCallback, requireWorld } from "../values.js";
import { escaped } from "./escape.js";
import { entriesOfMods } from "./layout.js";
import { folderWarnings, readChecked, requirePath } from "./mods-folder.js";
import { type ModsOptions, warnerOf } from "./options.js";
import { configOf, namingFiles } from "./sources.js";

const POLL_MS = 100;

/** Text that changes whenever a file that counts does. */
function stampOf(dir: string): string {
  try {
    const stamps = entriesOfMods(dir).map(({ folder, file }) => {
      if (!file) return folder;
      const { ino, size, mtimeMs, ctimeMs } = statSync(file);
      return [file, ino, size, mtimeMs, ctimeMs];
    });
    return JSON.stringify(stamps);
  } catch (error) {
    return String(error);
  }
}

async function reload(dir: string, world: World, isWanted: () => boolean): Promise<void> {
  const { sources, config } = await readChecked(dir, world.config.stats);
  if (!isWanted()) return;
  // No file holds the host's stats, budget or overrides, so they stay: an override for as long as its pack does.
  const { stats, budget, packParams } = world.config;
  const overrides = Object.entries(packParams).filter(([id]) => config.packs.some((pack) => pack.id === id));
  try {
    world.configure({ ...configOf(sources), stats, budget, packParams: Object.fromEntries(overrides) });
  } catch (error) {
    throw error instanceof HitwireError && error.code !== "listener_failed" ? namingFiles(error, sources, dir) : error;
  }
}

/**
 * Configures `world` from a mods folder after each edit, keeping its `stats`, `budget` and `packParams`. A bad edit
 * goes to `onError`, or else to the console, and the last good config stays. Returns a function that stops watching.
 */
export function watchMods(
  dir: string,
  world: World,
  onError: (error: HitwireError) => void = (error) => console.error(escaped(error.message)),
  options?: ModsOptions,
): () => void {
  requirePath(dir);
  requireWorld(world);
  requireCallback("onError", onError);
  const warn = warnerOf(options);
  // `loadMods` has told these. Looking also refuses a mistyped folder, which would be watched for ever, in silence.
  let told = folderWarnings(dir);
  let loaded = stampOf(dir);
  let seen = loaded;
  let isStopped = false;
  const timer = setInterval(poll, POLL_MS);

  function stop(): void {
    isStopped = true;
    clearInterval(timer);
  }

  async function poll(): Promise<void> {
    const stamp = stampOf(dir);
    // In the middle of a save a file is empty or gone, which would read as the defaults.
    const isSettled = stamp === seen;
    seen = stamp;
    if (!isSettled || stamp === loaded) return;
    loaded = stamp;
    const isWanted = () => !isStopped && stampOf(dir) === stamp;
    try {
      const before = told;
      told = folderWarnings(dir);
      for (const warning of told) if (!before.includes(warning)) warn(warning);
      await reload(dir, world, isWanted);
    } catch (error) {
      if (!(error instanceof HitwireError)) throw error;
      if (error.code === "disposed") stop();
      else if (isWanted()) onError(error);
    }
  }

  return stop;
}
