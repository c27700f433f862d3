// A host's save: a snapshot, and the little that the host keeps beside the world.
import { isRecord, refuse } from "../encode.js";
import type { Sprite } from "../present.js";
import type { Id } from "../types.js";

const FORMAT = 1;

export interface Save {
  readonly snapshot: string;
  /** Those of the bodies' rows. */
  readonly sprites: readonly (readonly [Id, Sprite])[];
  /** The hotbar's. */
  readonly slots: readonly (string | null)[];
}

export const writeSave = (save: Save): string => JSON.stringify({ host: FORMAT, ...save });

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** A world's own snapshot opens too, so a game that moves to the host keeps its players' saves. */
export function readSave(text: string): Save {
  const save = typeof text === "string" && parsed(text);
  if (isRecord(save) && save.host === undefined) return { snapshot: text, sprites: [], slots: [] };
  const { host, snapshot, sprites, slots } = isRecord(save) ? save : ({} as Record<string, unknown>);
  const hasLists = Array.isArray(slots) && Array.isArray(sprites) && sprites.every(Array.isArray);
  if (host === FORMAT && typeof snapshot === "string" && hasLists) return save as unknown as Save;
  throw refuse("save", text, "the whole text of host.save(), from this release of hitwire or an earlier one");
}
