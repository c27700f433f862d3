// What the server and the page agree on.
export const WIDTH = 720;
export const HEIGHT = 440;
export const TICK_MS = 50;
export const REACH = 40;

/** All that a client may say: which way it steers, each axis from -1 to 1, and whether it swings. */
export interface Intent {
  x: number;
  y: number;
  attack: boolean;
}

export interface Point {
  x: number;
  y: number;
}

export const around = ({ x, y }: Point, angle: number, radius: number): Point => ({
  x: x + Math.cos(angle) * radius,
  y: y + Math.sin(angle) * radius,
});
