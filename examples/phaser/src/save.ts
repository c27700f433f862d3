// A save is the world's snapshot, which has every position too, and the little that only the game knows.
import { type Config, createWorldSync, type Id, type World } from "hitwire";
import { FRESH } from "./actor";
import type { Credit } from "./combat";
import { KINDS, kindOf } from "./level";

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

export interface Loaded {
  world: World;
  save: Save;
}

const KEY = "hitwire-phaser-save";

export function writeSave(save: Save): void {
  localStorage.setItem(KEY, JSON.stringify(save));
}

function readSave(): Save {
  const text = localStorage.getItem(KEY);
  if (text === null) throw new Error("there is no save yet. Press S to make one.");
  const save: Save | null = JSON.parse(text);
  const isWhole =
    save?.actors?.every(({ id: _, ...motion }) => Object.values({ ...FRESH, ...motion }).every(Number.isFinite)) &&
    save.arrows?.every((shot) => [shot.x, shot.y, shot.angle, shot.amount].every(Number.isFinite));
  if (!save || !isWhole) throw new Error("the save is damaged. Press S to replace it.");
  return save;
}

/** Restores into a new world, so that a bad save leaves the game in play untouched. Today's mods hold, not the save's. */
export function loadSave(config: Config): Loaded {
  const save = readSave();
  const world = createWorldSync();
  try {
    world.restore(save.snapshot);
    const hasStats = Object.keys(world.config.stats ?? {}).length > 0;
    world.configure(config);
    // A save from before the game had stats.
    if (!hasStats)
      for (const id of world.ids()) world.update(id, { baseStats: KINDS[kindOf(world.get(id).kind)].stats });
  } catch (error) {
    world.dispose();
    throw error;
  }
  return { world, save };
}
