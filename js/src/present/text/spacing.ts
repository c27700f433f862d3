// Finds each text over a body a place where it can be read: whole, below the game's HUD, and clear of the others.
import { clamp, type Spot } from "../maths.js";

/** By its centre. */
export interface Box extends Spot {
  readonly width: number;
  readonly height: number;
}

/** Two numbers that are nearer would read as one. */
const GAP_PX = 8;
const [COLUMNS, ROWS] = [
  [0, 1, -1, 2, -2],
  [0, -1, 1, -2, 2, -3, 3, 4, 5],
];
const costOf = ({ x, y }: Spot): number => Math.hypot(2 * x, y);
/** In a text's own widths and heights, the nearest first. */
const STEPS = COLUMNS.flatMap((x) => ROWS.map((y) => ({ x, y }))).sort((a, b) => costOf(a) - costOf(b));

const overlap = (a: Box, b: Box): boolean =>
  Math.abs(a.x - b.x) < (a.width + b.width) / 2 + GAP_PX - 0.5 && Math.abs(a.y - b.y) < (a.height + b.height) / 2 - 0.5;

/** The room of one frame. */
export class Spacing {
  readonly #taken: Box[] = [];
  readonly #screen: { readonly width: number; readonly height: number };
  readonly #top: number;

  constructor(screen: { readonly width: number; readonly height: number }, top: number) {
    this.#screen = screen;
    this.#top = top;
  }

  /** Takes the free place nearest to `wanted`. Its `last` shift is tried first, so that it does not hop about. */
  take(wanted: Box, last: Spot | undefined): { readonly box: Box; readonly shift: Spot } {
    const home = this.#within(wanted);
    const at = (shift: Spot): Box => this.#within({ ...home, x: home.x + shift.x, y: home.y + shift.y });
    const isFree = (shift: Spot): boolean => {
      const box = at(shift);
      return !this.#taken.some((other) => overlap(box, other));
    };
    const shifts = () => STEPS.map(({ x, y }) => ({ x: x * (home.width + GAP_PX), y: y * home.height }));
    const shift = last && isFree(last) ? last : (shifts().find(isFree) ?? last ?? STEPS[0]);
    const box = at(shift);
    this.#taken.push(box);
    return { box, shift };
  }

  #within({ x, y, width, height }: Box): Box {
    const screen = this.#screen;
    return {
      x: clamp(x, width / 2, screen.width - width / 2),
      y: clamp(y, this.#top + height / 2, screen.height - height / 2),
      width,
      height,
    };
  }
}
