import type { Config, HitwireError, World } from "../index.js";
import { describe } from "../mods/problems.js";
import type { Problem } from "../mods.js";
import { requireCallback, requireWorld } from "../values.js";
import { namesIn } from "./files.js";
import { readFolder, requirePath, stampOf } from "./folder.js";
import { type ModsOptions, warnerOf } from "./options.js";
import { logError, poll } from "./poll.js";
import { folderWarnings, patchedBy, skippedOf, strictConfig } from "./strict.js";

const POLL_MS = 100;

/**
 * Configures `world` from a mods folder after each edit, keeping what no file holds, such as `stats` and `budget`.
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
  // Refuses a mistyped folder, which would be watched for ever, in silence.
  namesIn(dir);
  const opened = readFolder(dir);
  const statsNow = () => world.config.stats ?? {};
  // The defaults that mods have patched are in the world's `packParams` too, but are no overrides.
  let patched: Promise<Config["packParams"]> = opened
    .then(async (folder) =>
      patchedBy(folder.mods).length > 0 ? (await strictConfig(folder, statsNow(), () => {})).packParams : {},
    )
    .catch(() => ({}));
  // `loadMods` has told these.
  let told: Promise<string[]> = opened
    .then(({ mods, failures, warnings }) =>
      [...warnings, ...skippedOf(failures), ...mods.flatMap((mod) => mod.problems)].map(describe),
    )
    .catch(() => []);

  async function reload(isWanted: () => boolean): Promise<void> {
    const [before, folder] = [await told, await readFolder(dir)];
    const now: string[] = [];
    told = Promise.resolve(now);
    function tell(problem: Problem): void {
      now.push(describe(problem));
      if (!before.includes(describe(problem))) warn(describe(problem));
    }
    folderWarnings(folder, dir).forEach(tell);
    const config = await strictConfig(folder, statsNow(), tell);
    const old = (await patched) ?? {};
    if (!isWanted()) return;
    // No file holds the host's description, stats, budget, annotations or overrides, so they stay: an override for as long as its pack does.
    const { game, stats, budget, annotate, dormant, pinned, packParams } = world.config;
    const overrides = folder.mods.flatMap(({ id }) => {
      const own = Object.entries(packParams[id] ?? {}).filter(([key, value]) => old[id]?.[key] !== value);
      const values = { ...config.packParams?.[id], ...Object.fromEntries(own) };
      return Object.keys(values).length > 0 ? [[id, values]] : [];
    });
    const kept = { game, stats, budget, annotate, dormant, pinned };
    world.configure({ ...config, ...kept, packParams: Object.fromEntries(overrides) });
    patched = Promise.resolve(config.packParams);
  }
  return poll({ everyMs: POLL_MS, stampOf: () => stampOf(dir), loaded: stampOf(dir), reload, onError });
}
