import type { EntityState, Point } from "hitwire";
import type { ViewEntity } from "hitwire/view";
import type { Body } from "../types.ts";
import { lookOf } from "./art/looks.ts";
import type { Look } from "./art/pen.ts";
import type { Sheet } from "./art/sprites.ts";
import { Eased } from "./eased.ts";
import { clamp, type Spot, seedOf } from "./maths.ts";

/** Feet are drawn this far below a body's centre. */
export const FEET = 0.3;
/** A pack may ask for any size or lift; these still fit on a stage. */
const MOST_SCALE = 8;
const MOST_LIFT = 6;

/** The stage's object for an entity. */
export class Actor {
  readonly entity: ViewEntity;
  readonly seed: number;
  readonly scale: Eased;
  readonly lift: Eased;
  /** The share of health that a bar's pale trail has fallen to. */
  readonly trail: Eased;
  /** How many it has. */
  auras = 0;
  x: number;
  y: number;
  body: Body | undefined;
  look: Look;
  sheet: Sheet | undefined;
  /** Read only for the few whose stun or items may show. */
  state: EntityState | undefined;
  hitMs = -Infinity;
  diedMs = -Infinity;
  changedMs = -Infinity;
  spin = { startMs: 0, durationMs: 0, degreesPerSecond: 0 };

  constructor(entity: ViewEntity, position: Point) {
    this.entity = entity;
    this.seed = seedOf(String(entity.id)) % 9973;
    this.x = position.x;
    this.y = position.y;
    this.look = lookOf(entity);
    this.scale = new Eased(Math.min(entity.appearance.scale, MOST_SCALE));
    this.lift = new Eased(clamp(entity.appearance.height, 0, MOST_LIFT));
    this.trail = new Eased(this.healthShare);
  }

  get healthShare(): number {
    return clamp(this.entity.health / this.entity.maxHealth || 0, 0, 1);
  }

  get isBoss(): boolean {
    return this.entity.kind === "warlord";
  }

  /** 1 for right and -1 for left. */
  get facing(): number {
    return Math.cos(this.body?.aim ?? 0) < -0.01 ? -1 : 1;
  }

  follow(body: Body | undefined): void {
    if (body?.look && !this.body) this.look = lookOf(this.entity, body.look.color);
    this.body = body;
    if (!body) return;
    this.x = body.x;
    this.y = body.y;
  }

  dress(nowMs: number): void {
    const look = lookOf(this.entity, this.body?.look?.color);
    if (look !== this.look) this.changedMs = nowMs;
    this.look = look;
    this.sheet = undefined;
    this.scale.aim(Math.min(this.entity.appearance.scale, MOST_SCALE), nowMs);
    this.lift.aim(clamp(this.entity.appearance.height, 0, MOST_LIFT), nowMs);
  }

  /** Its centre and half its height, with an evolution's crest. */
  located(nowMs: number): Spot & { readonly radius: number; readonly sprite: string | undefined } {
    const half = this.entity.appearance.evolution ? 0.65 : 0.5;
    const { x, y } = this.at(half, nowMs);
    return { x, y, radius: this.look.height * this.scale.at(nowMs) * half, sprite: this.body?.look?.sprite };
  }

  /** A place on the figure: 0 is its feet and 1 the top of its head. */
  at(share: number, nowMs: number): Spot {
    return { x: this.x, y: this.y + FEET - this.lift.at(nowMs) - this.look.height * this.scale.at(nowMs) * share };
  }
}
