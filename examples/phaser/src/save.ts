// A save is the host's, which has every position too, and the little that only the game knows.
import type { Hit, Id } from "hitwire";
import { FRESH } from "./actor";

/** Who struck, and in which life. It holds no sprite, so an arrow can keep it after the sprite and id are reused. */
export type Credit = Pick<Hit, "source" | "sourceLife">;

export interface Shot {
  x: number;
  y: number;
  angle: number;
  amount: number;
  /** Or by one on the hero's side. */
  byHero: boolean;
  credit: Credit;
}

export interface Save {
  snapshot: string;
  actors: ({ id: Id } & Partial<typeof FRESH>)[];
  arrows: Shot[];
}

const KEY = "hitwire-phaser-save";

export function writeSave(save: Save): void {
  localStorage.setItem(KEY, JSON.stringify(save));
}

export function readSave(): Save {
  const text = localStorage.getItem(KEY);
  if (text === null) throw new Error("there is no save yet. Press S to make one.");
  const save: Save | null = JSON.parse(text);
  const isWhole =
    save?.actors?.every(({ id: _, ...motion }) => Object.values({ ...FRESH, ...motion }).every(Number.isFinite)) &&
    save.arrows?.every((shot) => [shot.x, shot.y, shot.angle, shot.amount].every(Number.isFinite));
  if (!save || !isWhole) throw new Error("the save is damaged. Press S to replace it.");
  return save;
}
