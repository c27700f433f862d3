// How things look. Nothing here changes the game.
import Phaser from "phaser";
import type { Actor } from "./actor";
import { WIDTH } from "./level";

const FONT = { fontFamily: "monospace", fontStyle: "bold", stroke: "#000000", strokeThickness: 4 };

/** Calls `draw` with the share of the time that has passed, on the scene's clock, until `object` or the time is gone. */
function animate(object: Phaser.GameObjects.GameObject, durationMs: number, draw: (share: number) => void): void {
  const { events } = object.scene;
  let elapsedMs = 0;
  const step = (_time: number, deltaMs: number) => {
    elapsedMs += deltaMs;
    if (elapsedMs < durationMs) draw(elapsedMs / durationMs);
    else object.destroy();
  };
  events.on(Phaser.Scenes.Events.UPDATE, step);
  object.once(Phaser.GameObjects.Events.DESTROY, () => events.off(Phaser.Scenes.Events.UPDATE, step));
}

function rise({ scene, x, y }: Actor, text: string, color: string, fontSize: number, durationMs: number): void {
  const label = scene.add.text(x, y - 24, text, { ...FONT, color, fontSize });
  label.setOrigin(0.5).setDepth(6);
  animate(label, durationMs, (share) => label.setY(y - 24 - 24 * share).setAlpha(1 - share ** 3));
}

export function number(actor: Actor, amount: number): void {
  rise(actor, String(Math.round(amount)), actor.entity.role === "player" ? "#ff9c8a" : "#ffffff", 14, 600);
}

export function splat(actor: Actor, text: string, durationMs: number): void {
  rise(actor, text, "#ff3048", 22, durationMs);
}

export function banner(scene: Phaser.Scene, text: string, durationMs: number): void {
  scene.children.getByName("banner")?.destroy();
  const style = { ...FONT, color: "#ff3048", fontSize: 24, align: "center", wordWrap: { width: WIDTH - 40 } };
  const label = scene.add.text(WIDTH / 2, 12, text, style);
  label.setName("banner").setOrigin(0.5, 0).setDepth(7);
  animate(label, durationMs, (share) => label.setAlpha(1 - share ** 4));
}

export function say(text: string): void {
  const status = document.getElementById("status");
  if (status) status.textContent = text;
}

export function burst({ scene, x, y }: Actor, { color, count }: { color: number; count: number }): void {
  const config = { tint: color, lifespan: 500, speed: { min: 30, max: 150 }, scale: { start: 1.2, end: 0 } };
  const emitter = scene.add.particles(x, y, "spark", { ...config, emitting: false }).setDepth(5);
  emitter.explode(count);
  scene.time.delayedCall(config.lifespan, () => emitter.destroy());
}

export function slash({ scene, x, y, facing, stats }: Actor, halfAngle: number): void {
  const blade = scene.add.graphics({ x, y }).setDepth(3).setRotation(facing);
  blade.fillStyle(0xdff4ff, 0.22).slice(0, 0, stats.reach, -halfAngle, halfAngle).fillPath();
  blade.lineStyle(3, 0xffffff).beginPath().arc(0, 0, stats.reach, -halfAngle, halfAngle).strokePath();
  animate(blade, 220, (share) => blade.setAlpha(1 - share));
}

/** A flat sprite turns about the vertical by showing each side in turn. */
export function spin(actor: Actor, turn: { degreesPerSecond: number; durationMs: number }): void {
  const { entity, scene } = actor;
  const halfTurnMs = 180_000 / turn.degreesPerSecond;
  for (let atMs = halfTurnMs / 2; atMs < turn.durationMs; atMs += halfTurnMs) {
    // The sprite may have gone back to the pool by then.
    scene.time.delayedCall(atMs, () => actor.entity === entity && actor.toggleFlipX());
  }
  actor.isSpinning = true;
  scene.time.delayedCall(turn.durationMs, () => {
    if (actor.entity === entity) actor.isSpinning = false;
  });
}

/** Returns its clean-up. */
export function aura(actor: Actor, colors: readonly number[]): () => void {
  const rings = actor.scene.add.graphics().setName("aura").setDepth(1).setBlendMode(Phaser.BlendModes.ADD);
  animate(rings, Number.POSITIVE_INFINITY, () => {
    rings.clear().setPosition(actor.x, actor.y);
    colors.forEach((color, index) => {
      const radius = (28 + 8 * Math.sin(actor.scene.time.now / 130 + index * Math.PI)) * actor.scale;
      rings.fillStyle(color, 0.25).fillCircle(0, 0, radius).lineStyle(2, color).strokeCircle(0, 0, radius);
    });
  });
  return () => rings.destroy();
}

export function drawBars(bars: Phaser.GameObjects.Graphics, actors: Iterable<Actor>): void {
  bars.clear();
  for (const { x, y, scale, entity } of actors) {
    // A health bar would give a mimic away.
    if (entity.appearance.prop) continue;
    const top = y - 16 * scale - 6;
    bars.fillStyle(0x000000, 0.7).fillRect(x - 15, top, 30, 5);
    bars.fillStyle(entity.role === "player" ? 0x6fe08a : 0xf0605a);
    bars.fillRect(x - 14, top + 1, (28 * entity.health) / entity.maxHealth, 3);
  }
}
