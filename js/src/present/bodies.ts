// Where each entity was last drawn, and where the camera puts that on the screen.
import type { Id, Point } from "../types.js";
import type { ViewEntity } from "../view.js";
import { clamp, type Spot } from "./maths.js";
import type { PresentOptions, Sprite } from "./types.js";

const DEFAULT_RADIUS_PX = 16;

/** A point in the game's units, and the size of what stands there. */
export interface Anchor {
  x: number;
  y: number;
  z: number;
  radius?: number | undefined;
  readonly entity?: ViewEntity;
}

export interface Body extends Anchor {
  readonly entity: ViewEntity;
  /** Whether the game gave a point when last asked. */
  isDrawn: boolean;
  sprite?: Sprite | undefined;
}

/** An anchor in CSS pixels. */
export interface Place extends Spot {
  readonly radius: number;
  /** Pixels to one of the game's units. */
  readonly scale: number;
  /** Pixels to one unit of the art. It follows the body's size only so far, or a giant's blood would fill the screen. */
  readonly unit: number;
}

export class Bodies {
  /** Whether any had a sprite when last followed. */
  hasSprites = false;
  readonly #bodies = new Map<Id | null, Body>();
  readonly #game: Pick<PresentOptions, "locate" | "project">;
  readonly #screen: { readonly width: number; readonly height: number };

  constructor(game: Pick<PresentOptions, "locate" | "project">, screen: { width: number; height: number }) {
    this.#game = game;
    this.#screen = screen;
  }

  get all(): Iterable<Body> {
    return this.#bodies.values();
  }

  add(entity: ViewEntity, { x, y, z }: Point): Body {
    const body = { x, y, z, radius: undefined, sprite: undefined, entity, isDrawn: false };
    this.#bodies.set(entity.id, body);
    return body;
  }

  remove(body: Body): void {
    if (this.#bodies.get(body.entity.id) === body) this.#bodies.delete(body.entity.id);
  }

  /** Asks for everyone's point, as a game may drop a sprite before the presenter hears of its last blow. */
  follow(): void {
    this.hasSprites = false;
    for (const body of this.#bodies.values()) {
      this.#locate(body);
      this.hasSprites ||= Boolean(body.sprite ?? body.entity.appearance.sprite);
    }
  }

  /** An entity's body where it is now. */
  find(id: Id | null): Body | undefined {
    const body = this.#bodies.get(id);
    if (body) this.#locate(body);
    return body;
  }

  place({ x, y, z, radius, entity }: Anchor): Place | undefined {
    const { project } = this.#game;
    const seen = project ? project({ x, y, z }) : { x, y, scale: 1 };
    const scale = seen?.scale ?? 1;
    if (!seen || !Number.isFinite(seen.x + seen.y + scale) || scale <= 0) return undefined;
    const wanted = radius === undefined ? DEFAULT_RADIUS_PX * (entity?.appearance.scale ?? 1) : radius * scale;
    const pixels = clamp(wanted, 1, Math.max(this.#screen.height / 2, DEFAULT_RADIUS_PX));
    return { x: seen.x, y: seen.y, radius: pixels, scale, unit: clamp(pixels * 1.4, 18, 52) };
  }

  /** Its place, if that is on the screen or within `reach` of the art's units. */
  inSight(anchor: Anchor, reach: number): Place | undefined {
    const place = this.place(anchor);
    if (!place) return undefined;
    const { width, height } = this.#screen;
    const slack = place.radius + reach * place.unit;
    const isSeen = place.x > -slack && place.x < width + slack && place.y > -slack && place.y < height + slack;
    return isSeen ? place : undefined;
  }

  #locate(body: Body): void {
    const point = this.#game.locate(body.entity.id);
    body.isDrawn = Boolean(point && Number.isFinite(point.x + point.y));
    if (!point || !body.isDrawn) return;
    body.x = point.x;
    body.y = point.y;
    body.z = point.z || 0;
    body.radius = point.radius || undefined;
    body.sprite = point.sprite;
  }
}
