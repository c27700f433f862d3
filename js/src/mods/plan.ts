// What a change to a library would do, worked out before anything is stored.
import { HitwireError } from "../error.js";
import { byVersion, fits } from "./dependencies.js";
import { frozen } from "./frozen.js";
import { areNamesakes } from "./namesakes.js";
import { outlineOf } from "./outline.js";
import { describe, isError, mainFaults } from "./problems.js";
import type { Shelf } from "./shelf.js";
import type { Change } from "./storage.js";
import type { Kept, Mod, Plan, Problem } from "./types.js";

/** A change whose files have been read. */
export interface Request extends Change {
  readonly force?: boolean;
  readonly unreadable?: readonly Problem[];
}

export interface Planned {
  readonly request: Request;
  readonly plan: Plan;
  /** What is left of the request, to be stored. */
  readonly change: Change;
  readonly before: Shelf;
  readonly after: Shelf;
}

const errorsOf = (shelf: Shelf, mod: Mod): Problem[] => shelf.problems.get(mod)?.filter(isError) ?? [];

const rangeOf = ({ requires, optional }: Mod, id: string): string | undefined =>
  [requires, optional].find((ranges) => Object.hasOwn(ranges, id))?.[id];

/** The newer version that stays in place of `mod`, if that came only for others' sake and the newer one fits them. */
function newerThan(mod: Mod, arrivals: readonly Mod[], before: Shelf): Mod | undefined {
  const ranges = arrivals.flatMap((user) => (rangeOf(mod, user.id) === undefined ? (rangeOf(user, mod.id) ?? []) : []));
  if (ranges.length === 0) return undefined;
  return before.mods.find(
    (old) =>
      old.id === mod.id &&
      byVersion(old, mod) < 0 &&
      ranges.every((range) => fits(old.version, range)) &&
      before.turnedOn([old.id]).skipped.get(old)?.reason !== "invalid",
  );
}

/** The installed mod that `mod` is a version of. */
function oldOf(mod: Mod, { stored }: Shelf): Mod | undefined {
  return stored.mods.get(mod.id) ?? [...stored.mods.values()].find((old) => areNamesakes(old, mod));
}

/** The updates that fail where their old versions do not. */
function failing(install: readonly Mod[], before: Shelf, after: Shelf): Kept[] {
  const updates = install.flatMap((mod) => [oldOf(mod, before) ?? []].flat().map((old) => ({ mod, old })));
  const ids = updates.flatMap(({ mod, old }) => [mod.id, old.id]);
  const allOn = [before.turnedOn(ids), after.turnedOn(ids)];
  return updates.flatMap(({ mod, old }): Kept[] => {
    // One that does not load now may only be off, so it is tried as if it were on.
    const [was, next] = before.skipped.has(old) ? allOn : [before, after];
    const [oldFault, fault] = [was.skipped.get(old)?.reason, next.skipped.get(mod)?.reason];
    const isLoss = fault && (!oldFault || (fault === "invalid" && oldFault !== "invalid"));
    return isLoss ? [{ mod, old, reason: "fails", problems: errorsOf(next, mod) }] : [];
  });
}

function retuned(before: Shelf, after: Shelf): Plan["retunes"] {
  const entries = new Map(after.entries.map((entry) => [entry.mod.id, entry]));
  return [...entries].flatMap(([id, { mod }]) => {
    const [old = {}, settings] = [before, after].map(({ stored }) => stored.choices.get(id)?.settings);
    return settings && JSON.stringify(settings) !== JSON.stringify(old) ? { mod, old, settings } : [];
  });
}

function planOf(before: Shelf, after: Shelf, change: Change, kept: readonly Kept[], request: Request): Plan {
  const arrivals = (change.install ?? []).map((mod) => ({ mod, old: oldOf(mod, before) }));
  const replaced = arrivals.flatMap(({ mod, old }) => (old ? [{ mod, old }] : []));
  const onlyIn = (one: Shelf, other: Shelf) => {
    const ids = new Set(other.resolved.loaded.map(({ id }) => id));
    return one.resolved.loaded.filter(({ id }) => !ids.has(id));
  };
  return frozen({
    installs: arrivals.flatMap(({ mod, old }) => (old ? [] : [mod])),
    updates: replaced.filter(({ mod, old }) => byVersion(mod, old) <= 0),
    downgrades: replaced.filter(({ mod, old }) => byVersion(mod, old) > 0),
    removes: (request.remove ?? []).flatMap((id) => before.stored.mods.get(id) ?? []),
    kept,
    retunes: retuned(before, after),
    unreadable: request.unreadable ?? [],
    starts: onlyIn(after, before),
    stops: onlyIn(before, after).map((mod) => ({ mod, problems: errorsOf(after, mod) })),
  });
}

export function planned(before: Shelf, request: Request): Planned {
  const found = [...(request.install ?? [])].sort(byVersion);
  const arrivals = found.filter((mod) => found.find(({ id }) => id === mod.id) === mod);
  const kept = arrivals.flatMap((mod): Kept[] => {
    const old = !request.force && newerThan(mod, arrivals, before);
    return old ? [{ mod, old, reason: "newer", problems: [] }] : [];
  });
  // An update that is left out can take with it another that needs it.
  for (;;) {
    const install = arrivals.filter((mod) => !kept.some((one) => one.mod === mod));
    const renamed = install.flatMap((mod) => {
      const old = oldOf(mod, before);
      return old && old.id !== mod.id && !(request.force && outlineOf(old).hasId) ? old.id : [];
    });
    const ids = new Set([...install, ...before.entries.map(({ mod }) => mod)].map(({ id }) => id));
    // A profile may come from a game with other mods of its own.
    const choose = (request.choose ?? []).filter(([id]) => ids.has(id));
    const change = { install, remove: [...(request.remove ?? []), ...renamed], choose };
    const after = before.with(change);
    // An update has not failed because a profile turns it off.
    const ons = choose.filter(([, choice]) => choice?.enabled !== false);
    const tried = install.length > 0 && ons.length < choose.length ? before.with({ ...change, choose: ons }) : after;
    const failed = request.force ? [] : failing(install, before, tried);
    if (failed.length === 0)
      return { request, plan: planOf(before, after, change, kept, request), change, before, after };
    kept.push(...failed);
  }
}

/** What a plan leaves out for a fault, in words. */
export function faultsOf({ kept, unreadable }: Plan): string[] {
  const lost = kept
    .filter(({ reason }) => reason === "fails")
    .map(({ old, problems }) =>
      [`The update of ${old.name} cannot load, so the version that you have stays.`]
        .concat(mainFaults(problems).told.map(describe))
        .join("\n"),
    );
  return [...unreadable.map(describe), ...lost];
}

/** Refuses a plan that costs more than the one that was agreed to. */
export function requireNoWorse(agreed: Plan, plan: Plan): void {
  const costsOf = ({ stops, downgrades, retunes }: Plan) => [
    ...retunes.map(({ mod, old }) => `retune ${mod.id} ${JSON.stringify(old)}`),
    ...stops.map(({ mod }) => `stop ${mod.id}`),
    ...downgrades.map(({ old }) => `downgrade ${old.hash}`),
  ];
  if (costsOf(plan).every((cost) => costsOf(agreed).includes(cost))) return;
  const message = "The mods have changed meanwhile, so that would now stop or take back others; try it again.";
  throw new HitwireError({ code: "invalid_input", path: "plan", message });
}
