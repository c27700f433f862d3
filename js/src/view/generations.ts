// Takes an Output's changes apart, so that an id's old holder is gone before its new one comes.
import type { Id } from "../types.js";
import { Changes, type Entry } from "./changes.js";

/** The changes of each id's first holders, then its second's, and so on; all the rest come last. */
export function inGenerations(changes: Changes): Changes[] {
  const newest = new Map<Id, Entry>();
  for (const entry of changes.added) newest.set(entry.entity.id, entry);

  const generations: Changes[] = [];
  const counts = new Map<Id, number>();
  const early = new Map<Entry | undefined, Changes>();
  for (const entry of changes.removed) {
    const { id } = entry.entity;
    if ((newest.get(id) ?? entry) === entry) continue;
    const generation = counts.get(id) ?? 0;
    counts.set(id, generation + 1);
    generations[generation] ??= new Changes();
    early.set(entry, generations[generation]);
  }
  if (early.size === 0) return [changes];

  const rest = new Changes();
  const partOf = (entry: Entry | undefined): Changes => early.get(entry) ?? rest;
  for (const list of ["added", "vitals", "stats", "removed"] as const) {
    for (const entry of changes[list]) partOf(entry)[list].push(entry);
  }
  for (const [at, entry] of [...changes.eventEntries].entries()) partOf(entry).addEvent(changes.events.at(at), entry);
  for (const [at, entry] of [...changes.directiveEntries].entries()) {
    partOf(entry).addDirective(changes.directives.at(at), entry);
  }
  return [...generations, rest];
}
