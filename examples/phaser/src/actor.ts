import type { ViewEntity } from "hitwire/view";
import Phaser from "phaser";
import { DASH, KINDS, kindOf } from "./level";

type Point = { x: number; y: number };

/** A push that is a jump would pass through pillars, so it takes this long at least. */
const LEAST_PUSH_MS = 100;
const { HARD_LIGHT, MULTIPLY } = Phaser.TintModes;

/** What the world does not know of an actor, and a save must keep. */
export const FRESH = {
  /** In radians. */
  facing: 0,
  /** In world time, which pauses and is saved. */
  readyAtMs: 0,
  dashAtMs: 0,
  /** A push or a dash: its velocity, and how much of it is left. */
  slideX: 0,
  slideY: 0,
  slideMs: 0,
  deadMs: 0,
};

/** A pooled sprite. Its health and stats are not here: it reads them from `entity`, which the view keeps up to date. */
export class Actor extends Phaser.Physics.Arcade.Sprite {
  entity!: ViewEntity;
  team = "";
  motion = { ...FRESH };
  private twirl = { degreesPerSecond: 0, leftMs: 0 };

  get kind() {
    return KINDS[kindOf(this.entity.kind)];
  }

  get radius(): number {
    return this.displayHeight / 2;
  }

  /** Leaves nothing of the sprite's last use. */
  wake(x: number, y: number): this {
    this.motion = { ...FRESH };
    this.twirl.leftMs = 0;
    return this.setFlipX(false).setCircle(11, 5, 7).enableBody(true, x, y, true, true);
  }

  /** The host draws a mod's picture in place of the sprite. */
  dress(hasPicture: boolean): void {
    const {
      kind,
      alive,
      appearance: { prop, scale, colors },
    } = this.entity;
    this.setTexture(prop ? "chest" : kindOf(kind))
      .setScale(scale)
      .setVisible(!(hasPicture && alive));
    this.setTint(colors?.[0] ?? 0xffffff).setTintMode(colors ? HARD_LIGHT : MULTIPLY);
    this.setAlpha(alive ? 1 : 0.3)
      .setFlipY(!alive)
      .setDepth(alive ? 2 : 1);
    (this.body as Phaser.Physics.Arcade.Body).enable = alive;
  }

  angleTo(point: Point): number {
    return Phaser.Math.Angle.BetweenPoints(this, point);
  }

  /** How far it is from reaching another. Big bodies reach farther, and are easier to reach. */
  gapTo(other: Actor): number {
    const bulk = 11 * (this.scale + other.scale - 1);
    return Phaser.Math.Distance.BetweenPoints(this, other) - this.kind.reach - bulk;
  }

  walk(angle: number): void {
    const speed = this.entity.stats.moveSpeed * this.entity.control.speedMultiplier;
    this.motion.facing = angle;
    this.setVelocity(Math.cos(angle) * speed, Math.sin(angle) * speed);
  }

  walkTo(point: Point): void {
    if (Phaser.Math.Distance.BetweenPoints(this, point) > 1) this.walk(this.angleTo(point));
  }

  turnRound(): void {
    this.motion.facing = Math.PI - this.motion.facing;
  }

  spin(degreesPerSecond: number, durationMs: number): void {
    this.twirl = { degreesPerSecond, leftMs: durationMs };
  }

  /** As a velocity, so that walls and other bodies stop it. */
  push({ x, y }: Point, durationMs: number): void {
    const slideMs = Math.max(durationMs, LEAST_PUSH_MS);
    Object.assign(this.motion, { slideX: (1000 * x) / slideMs, slideY: (1000 * y) / slideMs, slideMs });
  }

  /** Plays out a push and a spin. A flat sprite spins by showing each side in turn. */
  advance(deltaMs: number): void {
    const { motion, twirl } = this;
    if (motion.slideMs > deltaMs / 2) this.setVelocity(motion.slideX, motion.slideY);
    motion.slideMs = Math.max(0, motion.slideMs - deltaMs);
    motion.deadMs = this.entity.alive ? 0 : motion.deadMs + deltaMs;
    twirl.leftMs = Math.max(0, twirl.leftMs - deltaMs);
    const turned = Phaser.Math.DegToRad((twirl.degreesPerSecond * twirl.leftMs) / 1000);
    this.setFlipX(Math.cos(motion.facing + turned) < -0.01);
  }

  /** Starts the cooldown, if it may attack now. */
  tryAttack(nowMs: number): boolean {
    if (this.entity.control.mode !== "free" || nowMs < this.motion.readyAtMs) return false;
    this.motion.readyAtMs = nowMs + this.kind.cooldownMs / this.entity.stats.attackSpeed;
    return true;
  }

  /** Only one whose `dash` has been raised dashes, as Digivolution's Burst form's is. */
  tryDash(nowMs: number, gap: number): boolean {
    const { motion } = this;
    const { dash } = this.entity.stats;
    if (dash <= 1 || gap < DASH.distance / 2 || nowMs < motion.dashAtMs || motion.slideMs > 0) return false;
    motion.dashAtMs = nowMs + DASH.cooldownMs;
    this.push(new Phaser.Math.Vector2().setToPolar(motion.facing, Math.min(gap, DASH.distance * dash)), DASH.ms);
    return true;
  }
}
