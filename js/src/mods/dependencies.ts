// Which mods can stand together, by their ids and versions alone.
import compare from "semver/functions/compare.js";
import satisfies from "semver/functions/satisfies.js";
import { Field } from "./manifest.js";
import { label } from "./problems.js";
import { textOf } from "./text.js";
import type { Mod, Skipped } from "./types.js";

/** The game's own packs and mechanics: each one's version, by id. */
export type Provided = ReadonlyMap<string, string | null>;
export type Verdicts = Map<Mod, Skipped>;

/** An entry of a mod's `requires`, `optional` or `conflicts` that does not hold. */
interface Objection {
  readonly mod: Mod;
  readonly key: "requires" | "optional" | "conflicts";
  readonly id: string;
}

/** A mod with no version is older than any other. */
const NO_VERSION = "0.0.0";

export const byVersion = (a: Mod, b: Mod): number => compare(b.version ?? NO_VERSION, a.version ?? NO_VERSION);

const fits = (version: string | null | undefined, range: string): boolean =>
  version !== undefined && satisfies(version ?? NO_VERSION, range, { includePrerelease: true });

const titled = (id: string, version: string | null | undefined): string =>
  version && version !== "*" ? `"${id}" ${version}` : `"${id}"`;

function objectionsOf(mod: Mod, present: Provided): Objection[] {
  const where = (key: Objection["key"], isFault: (id: string, range: string) => boolean) =>
    Object.entries(mod[key]).flatMap(([id, range]) => (isFault(id, range) ? [{ mod, key, id }] : []));
  return [
    ...where("requires", (id, range) => !fits(present.get(id), range)),
    ...where("optional", (id, range) => present.has(id) && !fits(present.get(id), range)),
    ...where("conflicts", (id, range) => id !== mod.id && fits(present.get(id), range)),
  ];
}

/** `others` are the reasons for which the mods with that id were skipped. */
function explain({ mod, key, id }: Objection, present: Provided, others: readonly unknown[]): string {
  if (key === "conflicts") return `It cannot be used with ${titled(id, present.get(id))}; turn one of them off.`;
  const needs = `It needs ${titled(id, mod[key][id])}`;
  if (present.has(id))
    return `${needs}, but ${present.get(id) ?? "one with no version"} is loaded; install a version that fits.`;
  if (others.length === 0) return `${needs}, which is not installed; install it.`;
  return `${needs}, which ${others.includes("disabled") ? "is off; turn it on" : "was skipped; fix that mod first"}.`;
}

function verdictOf({ mod, key, id }: Objection, why: string): Skipped {
  const { entries } = Field.parse(textOf(mod.files[mod.file])).at(key);
  const place = label({ file: mod.folder + mod.file, ...entries.find(([other]) => other === id)?.[1].place });
  return { id: mod.id, reason: key === "conflicts" ? key : "requires", message: `${place}: ${why}` };
}

/** Those to act on first. One about a mod that is itself on its way out waits, as it may lapse. */
function firmest(objections: readonly Objection[], standing: readonly Mod[]): readonly Objection[] {
  const leaving = new Set(objections.map(({ mod }) => mod.id));
  for (const id of leaving) for (const mod of standing) if (Object.hasOwn(mod.requires, id)) leaving.add(mod.id);
  const firm = objections.filter(({ id }) => !leaving.has(id));
  if (firm.length > 0) return firm;
  // Of mods that refuse each other, the last goes.
  const mutual = objections.filter(({ mod }) => objections.some(({ id }) => id === mod.id));
  return (mutual.length > 0 ? mutual : objections).slice(-1);
}

/** One mod for each id: the highest version, and of two that are equal, the first. */
function distinct(mods: readonly Mod[], provided: Provided): { standing: Mod[]; duplicates: Verdicts } {
  const chosen = new Map<string, Mod>();
  const duplicates: Verdicts = new Map();
  for (const mod of [...mods].sort(byVersion)) {
    const rival = chosen.get(mod.id);
    const skip = (why: string) =>
      duplicates.set(mod, { id: mod.id, reason: "duplicate", message: `${mod.folder}${mod.file}: ${why}` });
    if (mod.kind === "pack" && provided.has(mod.id))
      skip(`The game has a pack "${mod.id}" of its own; give this mod another id.`);
    else if (rival)
      skip(`${titled(rival.id, rival.version)} loads in its place, from ${rival.folder}${rival.file}; remove one.`);
    else chosen.set(mod.id, mod);
  }
  return { standing: [...chosen.values()].sort((a, b) => (a.id < b.id ? -1 : 1)), duplicates };
}

/** The mods that can load together, by id, of those with no verdict yet. The others get theirs. */
export function compatible(mods: readonly Mod[], provided: Provided, verdicts: Verdicts): Mod[] {
  for (;;) {
    const left = mods.filter((mod) => !verdicts.has(mod));
    const { standing, duplicates } = distinct(left, provided);
    const present = new Map([...provided, ...standing.map(({ id, version }) => [id, version] as const)]);
    const objections = standing.flatMap((mod) => objectionsOf(mod, present));
    if (objections.length === 0) {
      for (const [mod, verdict] of duplicates) verdicts.set(mod, verdict);
      return standing;
    }
    for (const objection of firmest(objections, standing)) {
      if (verdicts.has(objection.mod)) continue;
      const others = mods.filter(({ id }) => id === objection.id).map((other) => verdicts.get(other)?.reason);
      verdicts.set(objection.mod, verdictOf(objection, explain(objection, present, others)));
    }
  }
}
