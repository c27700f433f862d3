// What the art of all shots has in common.
import type { Shot, ShotPlace } from "../../view.js";
import type { Place } from "../bodies.js";
import { lightOf } from "../colors.js";
import { seedOf } from "../keys.js";
import type { Frame } from "./frame.js";

export const RADIANS = Math.PI / 180;

export type Form = "missile" | "blade" | "zone" | "beam" | "cone";

/** A shot at one moment. */
export interface Sighting {
  readonly shot: Shot;
  readonly form: Form;
  readonly at: ShotPlace;
  readonly ageMs: number;
  /** The time of its strip of frames. */
  spriteMs: number;
}

export function formOf({ length, arc, orbit, speed }: Shot): Form {
  if (length > 0) return arc > 0 ? "cone" : "beam";
  if (orbit) return "blade";
  return speed === 0 || orbit === 0 ? "zone" : "missile";
}

/** Its body, and its lighter core. */
export type Tints = readonly [body: number, core: number];

const TINTS: readonly Tints[] = [
  [0x2f8cff, 0xd6f1ff],
  [0xff7a1a, 0xfff0b8],
  [0xa455ff, 0xf3dcff],
  [0x14b87a, 0xd9ffe6],
  [0xf5427e, 0xffdfe9],
];

export function tintsOf({ colors, effect }: Shot): Tints {
  if (!colors) return TINTS[seedOf(effect) % TINTS.length];
  return lightOf(colors[0]) > lightOf(colors[1]) ? [colors[1], colors[0]] : colors;
}

export const faint = (color: number, opacity: number): string =>
  `rgb(${color >> 16} ${(color >> 8) & 255} ${color & 255} / ${opacity})`;

/** Where a point of the ground is on the screen, given as so far along a shot's heading and so far across it. */
export function beside({ bodies }: Frame, { shot, at }: Sighting, along: number, across: number): Place | undefined {
  const [cos, sin] = [Math.cos(at.angle * RADIANS), Math.sin(at.angle * RADIANS)];
  const [x, other] = [at.x + along * cos - across * sin, along * sin + across * cos];
  return bodies.place(shot.up === "y" ? { x, y: at.y, z: at.z + other } : { x, y: at.y + other, z: at.z });
}
