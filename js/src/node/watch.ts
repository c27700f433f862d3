import { HitwireError, type World } from "../index.js";
import { requireCallback, requireWorld } from "../values.js";
import { entriesOfMods } from "./layout.js";
import { checked, folderWarnings, requirePath } from "./mods-folder.js";
import { type ModsOptions, warnerOf } from "./options.js";
import { logError, poll, stampOfFile, stampOfSight } from "./poll.js";
import { readSources } from "./read-sources.js";
import { configOf, namingFiles } from "./sources.js";

const POLL_MS = 100;

function stampOf(dir: string): string {
  return stampOfSight(() => entriesOfMods(dir).map(({ folder, file }) => (file ? stampOfFile(file) : folder)));
}

async function reload(dir: string, world: World, isWanted: () => boolean): Promise<void> {
  const sources = await readSources(dir, entriesOfMods(dir));
  const config = checked(sources, dir, world.config.stats);
  if (!isWanted()) return;
  // No file holds the host's stats, budget, annotations or overrides, so they stay: an override for as long as its pack does.
  const { stats, budget, annotate, packParams } = world.config;
  const overrides = Object.entries(packParams).filter(([id]) => config.packs.some((pack) => pack.id === id));
  try {
    world.configure({ ...configOf(sources), stats, budget, annotate, packParams: Object.fromEntries(overrides) });
  } catch (error) {
    throw error instanceof HitwireError && error.code !== "listener_failed" ? namingFiles(error, sources, dir) : error;
  }
}

/**
 * Configures `world` from a mods folder after each edit, keeping its `stats`, `budget`, `annotate` and `packParams`.
 * A bad edit goes to `onError`, or else to the console, and the last good config stays.
 * Returns a function that stops watching.
 */
export function watchMods(
  dir: string,
  world: World,
  onError: (error: HitwireError) => void = logError,
  options?: ModsOptions,
): () => void {
  requirePath(dir);
  requireWorld(world);
  requireCallback("onError", onError);
  const warn = warnerOf(options);
  // `loadMods` has told these. Looking also refuses a mistyped folder, which would be watched for ever, in silence.
  let told = folderWarnings(dir);
  async function warnAndReload(isWanted: () => boolean): Promise<void> {
    const before = told;
    told = folderWarnings(dir);
    for (const warning of told) if (!before.includes(warning)) warn(warning);
    await reload(dir, world, isWanted);
  }
  return poll({ everyMs: POLL_MS, stampOf: () => stampOf(dir), loaded: stampOf(dir), reload: warnAndReload, onError });
}
