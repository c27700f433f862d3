// What several workloads share. Nothing here calls a world, as this module is not copied for each contender.

export const FRAME_MS = 1000 / 60;
/** So that nobody dies or evolves while the clock runs. */
export const HEALTH = 1e14;
export const PLAYERS = Array.from({ length: 8 }, (_, index) => `player-${index}`);
export const ENEMIES = Array.from({ length: 10_000 }, (_, index) => `enemy-${index}`);

/**
 * Enemies stand on a grid, 4 apart.
 * @type {(index: number) => {x: number, y: number}}
 */
export const spot = (index) => ({ x: (index % 100) * 4 + 0.5, y: Math.floor(index / 100) * 4 + 0.5 });

/**
 * One of the first `enemies`, in a scattered order.
 * @type {(turn: number, enemies: number) => string}
 */
export const targetOf = (turn, enemies) => ENEMIES[((turn & 0xffff) * 7919) % enemies];

/** @type {(turn: number, enemies: number) => {source: string, target: string, amount: number}} */
export const hitOf = (turn, enemies) => ({ source: PLAYERS[turn & 7], target: targetOf(turn, enemies), amount: 20 });
