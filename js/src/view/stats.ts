// An entity's `stats` can always be read. It is enumerable only while it holds some, so a game that declares
// none finds no such key when it compares, copies or sends an entity.
import type { EventOf, ViewEntity } from "../view.js";
import type { Entry } from "./changes.js";
import { copy, put } from "./records.js";

type Stats = ViewEntity["stats"];

const NONE: Stats = /* @__PURE__ */ Object.freeze({});
const HIDDEN: PropertyDescriptor = { value: NONE, enumerable: false, writable: true, configurable: true };

export function withNoStats(entity: Omit<ViewEntity, "stats">): ViewEntity {
  return Object.defineProperty(entity, "stats", HIDDEN) as ViewEntity;
}

export function hasStats(entity: ViewEntity): boolean {
  return entity.stats !== NONE;
}

/** Makes a new record, as for effects, so that a UI can tell a change by identity. */
export function foldStats(entity: Entry["entity"], changed: EventOf<"stats">["stats"]): void {
  let stats = copy(entity.stats);
  for (const name of Object.keys(changed)) {
    const value = changed[name];
    stats = value === null ? copy(stats, name) : put(stats, name, value);
  }
  if (Object.keys(stats).length === 0) withNoStats(entity);
  else if (hasStats(entity)) entity.stats = stats;
  else Object.defineProperty(entity, "stats", { value: stats, enumerable: true });
}
