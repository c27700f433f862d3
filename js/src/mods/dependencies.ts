// Which mods can stand together, by their ids and versions alone.
import compare from "semver/functions/compare.js";
import satisfies from "semver/functions/satisfies.js";
import { outlineOf } from "./outline.js";
import { problem } from "./problems.js";
import type { Mod, Problem, ProblemCode, Skipped } from "./types.js";

/** Versions by id. */
type Versions = ReadonlyMap<string, string | null>;

/** Why a mod does not load. */
export interface Skip {
  readonly reason: Skipped["reason"];
  readonly problems: readonly Problem[];
}

/** An entry of a mod's `requires`, `optional` or `conflicts` that does not hold. */
interface Unmet {
  readonly mod: Mod;
  readonly key: "requires" | "optional" | "conflicts";
  readonly id: string;
}

/** A mod with no version is older than any other. */
const NO_VERSION = "0.0.0";

type Versioned = Pick<Mod, "version">;

export const byVersion = (a: Versioned, b: Versioned): number =>
  compare(b.version ?? NO_VERSION, a.version ?? NO_VERSION);

/**
 * A pre-release counts as its release, unless the range names one. semver alone lets `1.0.0-beta` fit `^1` and not
 * `^1.0.0`.
 */
export function fits(version: string | null | undefined, range: string): boolean {
  if (version === undefined) return false;
  const whole = version ?? NO_VERSION;
  const release = whole.split("-")[0];
  return range
    .split("||")
    .some((part) => satisfies(/\d-\w/.test(part) ? whole : release, part, { includePrerelease: true }));
}

const titled = (id: string, version: string | null | undefined): string =>
  version && version !== "*" ? `"${id}" ${version}` : `"${id}"`;

function unmetOf(mod: Mod, present: Versions): Unmet[] {
  const where = (key: Unmet["key"], isFault: (id: string, range: string) => boolean) =>
    Object.entries(mod[key]).flatMap(([id, range]) => (isFault(id, range) ? [{ mod, key, id }] : []));
  return [
    ...where("requires", (id, range) => !fits(present.get(id), range)),
    ...where("optional", (id, range) => present.has(id) && !fits(present.get(id), range)),
    ...where("conflicts", (id, range) => id !== mod.id && fits(present.get(id), range)),
  ];
}

/** `reasons` are those for which the mods with that id were skipped. */
function explain({ mod, key, id }: Unmet, present: Versions, reasons: readonly unknown[]): [ProblemCode, string] {
  const version = present.get(id);
  if (key === "conflicts") return ["conflict", `It cannot be used with ${titled(id, version)}; turn one of them off.`];
  const needs = `It needs ${titled(id, mod[key][id])}`;
  if (present.has(id))
    return [
      "needs_version",
      `${needs}, but ${version ?? "one with no version"} is loaded; install a version that fits.`,
    ];
  if (reasons.length === 0) return ["needs_absent", `${needs}, which is not installed; install it.`];
  if (reasons.includes("disabled")) return ["needs_disabled", `${needs}, which is off; turn it on.`];
  return ["needs_skipped", `${needs}, which was skipped; fix that mod first.`];
}

function skipFor(unmet: Unmet, present: Versions, reasons: readonly unknown[]): Skip {
  const { mod, key, id } = unmet;
  const place = { file: mod.folder + mod.file, ...outlineOf(mod).fields.get(`${key}.${id}`)?.place };
  const about = { other: id, range: mod[key][id], version: present.get(id) ?? null };
  const found = problem(...explain(unmet, present, reasons), { mod: mod.id, ...place, path: `${key}.${id}`, ...about });
  return { reason: key === "conflicts" ? key : "requires", problems: [found] };
}

/** Those to act on first. One about a mod that is itself on its way out waits, as it may lapse. */
function certain(unmet: readonly Unmet[], standing: readonly Mod[]): readonly Unmet[] {
  const leaving = new Set(unmet.map(({ mod }) => mod.id));
  for (const id of leaving) for (const mod of standing) if (Object.hasOwn(mod.requires, id)) leaving.add(mod.id);
  const lasting = unmet.filter(({ id }) => !leaving.has(id));
  if (lasting.length > 0) return lasting;
  // Of mods that refuse each other, the last goes.
  const mutual = unmet.filter(({ mod }) => unmet.some(({ id }) => id === mod.id));
  return (mutual.length > 0 ? mutual : unmet).slice(-1);
}

/** `rival` loads in its place. Without one, the game's own pack does. */
function duplicate(mod: Mod, rival: Mod | undefined, version: string | null): Skip {
  const message = rival
    ? `${titled(mod.id, version)} loads in its place, from ${rival.folder}${rival.file}; remove one.`
    : `The game has a pack "${mod.id}" of its own; give this mod another id.`;
  const id = mod.kind === "pack" && { path: "id", ...outlineOf(mod).fields.get("id")?.place };
  const details = { mod: mod.id, file: mod.folder + mod.file, ...id, other: mod.id, version };
  return { reason: "duplicate", problems: [problem(rival ? "duplicate" : "id_of_game", message, details)] };
}

/** One mod for each id: the highest version, and of two that are equal, the first. */
function highest(mods: readonly Mod[], provided: Versions): Map<string, Mod> {
  const chosen = new Map<string, Mod>();
  for (const mod of [...mods].sort(byVersion))
    if (!chosen.has(mod.id) && !(mod.kind === "pack" && provided.has(mod.id))) chosen.set(mod.id, mod);
  return chosen;
}

/** The mods that can load together, by id, beside what the game provides; and why each of the rest cannot. */
export function resolveDependencies(
  mods: readonly Mod[],
  provided: Versions,
  known: ReadonlyMap<Mod, Skip>,
): { standing: Mod[]; skips: Map<Mod, Skip> } {
  const skips = new Map(known);
  for (;;) {
    const left = mods.filter((mod) => !skips.has(mod));
    const chosen = highest(left, provided);
    const standing = [...chosen.values()].sort((a, b) => (a.id < b.id ? -1 : 1));
    const present = new Map([...provided, ...standing.map(({ id, version }) => [id, version] as const)]);
    const unmet = standing.flatMap((mod) => unmetOf(mod, present));
    if (unmet.length === 0) {
      for (const mod of left.filter((mod) => chosen.get(mod.id) !== mod))
        skips.set(mod, duplicate(mod, chosen.get(mod.id), present.get(mod.id) ?? null));
      return { standing, skips };
    }
    for (const entry of certain(unmet, standing)) {
      if (skips.has(entry.mod)) continue;
      const reasons = mods.filter(({ id }) => id === entry.id).map((other) => skips.get(other)?.reason);
      skips.set(entry.mod, skipFor(entry, present, reasons));
    }
  }
}
