// Which mods can stand together, by their ids and versions alone.
import compare from "semver/functions/compare.js";
import satisfies from "semver/functions/satisfies.js";
import type { Mod, Skipped } from "./types.js";

/** The game's own packs and mechanics: each one's version, by id. */
export type Provided = ReadonlyMap<string, string | null>;
export type Verdicts = Map<Mod, Skipped>;

/** A mod with no version is older than any other. */
const NO_VERSION = "0.0.0";

export const byVersion = (a: Mod, b: Mod): number => compare(b.version ?? NO_VERSION, a.version ?? NO_VERSION);

const fits = (version: string | null | undefined, range: string): boolean =>
  version !== undefined && satisfies(version ?? NO_VERSION, range, { includePrerelease: true });

const titled = (id: string, version: string | null | undefined): string =>
  version && version !== "*" ? `"${id}" ${version}` : `"${id}"`;

function skip(mod: Mod, reason: Skipped["reason"], why: string): Skipped {
  return { id: mod.id, reason, message: `${mod.folder}${mod.file}: ${why}` };
}

function unmet(mod: Mod, present: Provided, known: readonly Mod[], verdicts: Verdicts): Skipped | undefined {
  const wanted = [...Object.entries(mod.requires), ...Object.entries(mod.optional).filter(([id]) => present.has(id))];
  const [id, range] = wanted.find(([id, range]) => !fits(present.get(id), range)) ?? [];
  if (id === undefined) return undefined;
  const needs = `It needs ${titled(id, range)}`;
  if (present.has(id)) {
    const found = present.get(id) ?? "one with no version";
    return skip(mod, "requires", `${needs}, but ${found} is loaded; install a version that fits.`);
  }
  const reasons = known.filter((other) => other.id === id).map((other) => verdicts.get(other)?.reason);
  if (reasons.length === 0) return skip(mod, "requires", `${needs}, which is not installed; install it.`);
  const state = reasons.includes("disabled") ? "is off; turn it on" : "was skipped; fix that mod first";
  return skip(mod, "requires", `${needs}, which ${state}.`);
}

function clash(mod: Mod, present: Provided): Skipped | undefined {
  const [id] = Object.entries(mod.conflicts).find(([id, range]) => id !== mod.id && fits(present.get(id), range)) ?? [];
  if (id === undefined) return undefined;
  return skip(mod, "conflicts", `It cannot be used with ${titled(id, present.get(id))}; turn one of them off.`);
}

/** One mod for each id: the highest version, and of two that are equal, the first. */
function distinct(mods: readonly Mod[], provided: Provided, verdicts: Verdicts): Mod[] {
  const chosen = new Map<string, Mod>();
  for (const mod of [...mods].sort(byVersion)) {
    const rival = chosen.get(mod.id);
    if (mod.kind === "pack" && provided.has(mod.id)) {
      verdicts.set(
        mod,
        skip(mod, "duplicate", `The game has a pack "${mod.id}" of its own; give this mod another id.`),
      );
    } else if (rival) {
      const why = `${titled(rival.id, rival.version)} loads in its place, from ${rival.folder}${rival.file}; remove one.`;
      verdicts.set(mod, skip(mod, "duplicate", why));
    } else chosen.set(mod.id, mod);
  }
  return [...chosen.values()].sort((a, b) => (a.id < b.id ? -1 : 1));
}

/** The mods that can load together, by id, of those with no verdict yet. The others get theirs. */
export function compatible(mods: readonly Mod[], provided: Provided, verdicts: Verdicts): Mod[] {
  let standing = distinct(
    mods.filter((mod) => !verdicts.has(mod)),
    provided,
    verdicts,
  );
  for (;;) {
    const present = new Map([...provided, ...standing.map(({ id, version }) => [id, version] as const)]);
    const needy = standing.flatMap((mod) => {
      const verdict = unmet(mod, present, mods, verdicts);
      return verdict ? [[mod, verdict] as const] : [];
    });
    // One at a time, so that of two which refuse each other, the first stays.
    const clashing = standing.findLast((mod) => clash(mod, present));
    if (needy.length > 0) for (const [mod, verdict] of needy) verdicts.set(mod, verdict);
    else if (clashing) verdicts.set(clashing, clash(clashing, present) as Skipped);
    else return standing;
    standing = standing.filter((mod) => !verdicts.has(mod));
  }
}
