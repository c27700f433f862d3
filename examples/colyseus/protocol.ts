// What the server and the page agree on.
import type { Id, Output } from "hitwire";

export const WIDTH = 720;
export const HEIGHT = 440;
export const TICK_MS = 50;
export const REACH = 40;

/** Which way a player steers, each axis from -1 to 1, and whether it swings. */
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

/** What a client gets for each tick. */
export type Tick = [timeMs: number, outputs: Output[], places: Uint8Array | null];

/** Places are in quarters of a pixel, so that each axis fits in 12 bits. */
const GRAIN = 4;

/** Three bytes for each of these entities, in the order of their ids, which both ends know. */
export function packPlaces(ids: Iterable<Id>, placeOf: (id: Id) => Point): Uint8Array {
  const sorted = [...ids].sort();
  const bytes = new Uint8Array(sorted.length * 3);
  for (const [n, id] of sorted.entries()) {
    const place = placeOf(id);
    const [x, y] = [Math.round(place.x * GRAIN), Math.round(place.y * GRAIN)];
    bytes[n * 3] = x >> 4;
    bytes[n * 3 + 1] = (x << 4) | (y >> 8);
    bytes[n * 3 + 2] = y;
  }
  return bytes;
}

export function unpackPlaces(ids: Iterable<Id>, bytes: Uint8Array): Map<Id, Point> {
  return new Map(
    [...ids].sort().map((id, n) => {
      const [a, b, c] = bytes.subarray(n * 3);
      return [id, { x: ((a << 4) | (b >> 4)) / GRAIN, y: (((b & 15) << 8) | c) / GRAIN }];
    }),
  );
}
