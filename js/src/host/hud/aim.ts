// Where an ability goes when the player only presses it.
import type { CatalogEntry, Id, Point, Position } from "../../types.js";
import type { View } from "../../view.js";
import type { Aim, HudOptions } from "./types.js";

/** In CSS pixels of `over`. */
export interface Cursor {
  readonly x: number;
  readonly y: number;
}

interface Other {
  readonly id: Id;
  readonly at: Point;
  readonly far: number;
  readonly share: number;
}

const whole = ({ x, y, z = 0 }: Position): Point => ({ x, y, z });
const distance = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z);

/** The point at the height of `from` that the camera puts under the cursor, by Newton's method: a game need not invert its camera. */
function under(cursor: Cursor, from: Point, { project, up }: HudOptions): Point | undefined {
  if (!project) return { ...from, ...cursor };
  const depth = up === "y" ? "z" : "y";
  const moved = (at: Point, x: number, deep: number): Point => ({ ...at, x: at.x + x, [depth]: at[depth] + deep });
  let at = from;
  for (let round = 0; round < 12; round++) {
    const seen = project(at);
    if (!seen) return undefined;
    const [missX, missY] = [cursor.x - seen.x, cursor.y - seen.y];
    if (Math.hypot(missX, missY) < 1) return at;
    // Some pixels long, as a camera may round.
    const step = 8 / (seen.scale ?? 1);
    const [across, deep] = [project(moved(at, step, 0)), project(moved(at, 0, step))];
    if (!across || !deep) return undefined;
    const [a, b, c, d] = [across.x - seen.x, deep.x - seen.x, across.y - seen.y, deep.y - seen.y];
    const scale = step / (a * d - b * c);
    if (!Number.isFinite(scale)) return undefined;
    at = moved(at, (d * missX - b * missY) * scale, (a * missY - c * missX) * scale);
  }
  return undefined;
}

function within(point: Point, from: Point, range: number): Point {
  // A hair inside, so that rounding does not put it out of range.
  const share = Math.min(1, (range * 0.999) / distance(point, from));
  const along = (axis: keyof Point): number => from[axis] + (point[axis] - from[axis]) * share;
  return share < 1 ? { x: along("x"), y: along("y"), z: along("z") } : point;
}

/** At the nearest foe, at the most hurt ally in range, or for a point at the cursor. A disguised foe is not given away. */
export function aimOf(ability: CatalogEntry, view: View, options: HudOptions, cursor: Cursor | undefined): Aim {
  const { viewer, locate, teamOf = (id) => view.entities.get(id)?.role } = options;
  const [wanted, range] = [ability.use?.target ?? "foe", ability.terms?.range ?? Infinity];
  if (wanted === "self") return { target: viewer };
  const own = locate?.(viewer);
  if (!own) return wanted === "ally" ? { target: viewer } : {};
  const [from, team] = [whole(own), teamOf(viewer)];
  const others: Other[] = [];
  for (const { id, alive, role, appearance, health, maxHealth } of view.entities.values()) {
    const at = alive && !appearance.prop && (role !== "neutral" || id === viewer) && locate?.(id);
    if (at) others.push({ id, at: whole(at), far: distance(whole(at), from), share: health / maxHealth });
  }
  others.sort((a, b) => a.far - b.far);
  if (wanted === "ally") {
    const allies = others.filter(({ id, far }) => far <= range && teamOf(id) === team);
    return { target: allies.sort((a, b) => a.share - b.share)[0]?.id ?? viewer };
  }
  const foe = others.find(({ id }) => teamOf(id) !== team);
  if (wanted === "foe") return { target: foe?.id };
  return { point: within((cursor && under(cursor, from, options)) ?? foe?.at ?? from, from, range) };
}
