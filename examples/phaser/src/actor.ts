import type { ViewEntity } from "hitwire/view";
import Phaser from "phaser";
import { KINDS, type Kind } from "./level";

type Point = { x: number; y: number };

/** A pooled sprite. Its health is not here: it reads that from `entity`, which the view keeps up to date. */
export class Actor extends Phaser.Physics.Arcade.Sprite {
  entity!: ViewEntity;
  /** In radians. */
  facing = 0;
  /** In world time, which pauses and is saved. */
  readyAtMs = 0;
  /** While it spins, the way it faces is not shown. */
  isSpinning = false;

  get stats() {
    return KINDS[this.entity.kind as Kind];
  }

  /** Leaves nothing of the sprite's last use. */
  wake(entity: ViewEntity, x: number, y: number): this {
    this.entity = entity;
    this.facing = 0;
    this.readyAtMs = 0;
    this.isSpinning = false;
    this.setTexture(entity.kind ?? "").setFlipX(false);
    return this.setCircle(11, 5, 7).enableBody(true, x, y, true, true).setDepth(2);
  }

  angleTo(point: Point): number {
    return Phaser.Math.Angle.BetweenPoints(this, point);
  }

  /** Big bodies reach farther, and are easier to reach. */
  reaches(other: Actor): boolean {
    const bulk = 11 * (this.scale + other.scale - 1);
    return Phaser.Math.Distance.BetweenPoints(this, other) <= this.stats.reach + bulk;
  }

  face(angle: number): void {
    this.facing = angle;
    if (!this.isSpinning) this.setFlipX(Math.cos(angle) < -0.01);
  }

  walk(angle: number): void {
    const speed = this.stats.speed * this.entity.control.speedMultiplier;
    this.face(angle);
    this.setVelocity(Math.cos(angle) * speed, Math.sin(angle) * speed);
  }

  walkTo(point: Point): void {
    if (Phaser.Math.Distance.BetweenPoints(this, point) > 1) this.walk(this.angleTo(point));
  }

  /** Starts the cooldown, if it may attack now. */
  tryAttack(nowMs: number): boolean {
    if (this.entity.control.mode !== "free" || nowMs < this.readyAtMs) return false;
    this.readyAtMs = nowMs + this.stats.cooldownMs;
    return true;
  }
}
