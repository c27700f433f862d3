// A save is the world's snapshot, which has every position too, and the little that only the game knows.
import type { Id } from "hitwire";
import type { Credit } from "./combat";

export interface Shot {
  x: number;
  y: number;
  angle: number;
  amount: number;
  byHero: boolean;
  credit: Credit;
}

export interface Save {
  snapshot: string;
  actors: { id: Id; facing: number; readyAtMs: number }[];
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
    save?.actors?.every((actor) => [actor.facing, actor.readyAtMs].every(Number.isFinite)) &&
    save.arrows?.every((shot) => [shot.x, shot.y, shot.angle, shot.amount].every(Number.isFinite));
  if (!save || !isWhole) throw new Error("the save is damaged. Press S to replace it.");
  return save;
}
