// All the glue between Phaser and hitwire. Phaser owns bodies, input and drawing; the world owns health and timers.
import type { EntitySpec, Hit, Id, World } from "hitwire";
import { createView } from "hitwire/view";
import Phaser from "phaser";
import { Actor } from "./actor";
import * as effects from "./effects";

/** Who struck, and in which life. It holds no sprite, so an arrow can keep it after the sprite and id are reused. */
export type Credit = Pick<Hit, "source" | "sourceLife">;

/** One run of a scene. It takes the world over, and disposes of it when the scene shuts down. */
export class Combat {
  readonly pool: Phaser.Physics.Arcade.Group;
  readonly actors = new Map<Id, Actor>();

  constructor(
    scene: Phaser.Scene,
    readonly world: World,
  ) {
    this.pool = scene.physics.add.group({ classType: Actor, collideWorldBounds: true });
    const view = createView();
    view.follow(world);
    const unbind = view.bind<Actor>({
      add: (entity, { x, y }) => {
        const actor: Actor = this.pool.get(x, y);
        this.actors.set(entity.id, actor.wake(entity, x, y));
        return actor;
      },
      remove: (actor, { id }) => {
        if (this.actors.get(id) === actor) this.actors.delete(id);
        // At shutdown, Phaser has destroyed the sprite already.
        if (actor.body) actor.disableBody(true, true);
      },
      appearance(actor, { kind, appearance: { prop, scale, colors } }) {
        actor.setTexture(prop?.name ?? kind ?? "").setScale(scale);
        actor.setTint(colors?.[0] ?? 0xffffff);
      },
      teleport: (actor, { position }) => actor?.body?.reset(position.x, position.y),
      flip: (actor) => actor?.toggleFlipX(),
      spin: (actor, spin) => actor && effects.spin(actor, spin),
      particles: (actor, particles) => actor && effects.burst(actor, particles),
      hitSplat: (actor, { text, durationMs }) => actor && effects.splat(actor, text, durationMs),
      hud: (_, { text, durationMs }) => effects.banner(scene, text, durationMs),
      chat: (_, { text }) => effects.say(text),
      sound: (_, { sound, volume }) => scene.cache.audio.has(sound) && scene.sound.play(sound, { volume }),
      aura: (actor, { colors }) => effects.aura(actor, colors),
      music(_, { sound, volume }, elapsedMs) {
        if (!scene.cache.audio.has(sound)) return;
        const track = scene.sound.add(sound);
        track.play({ volume, loop: true, seek: (elapsedMs / 1000) % track.duration });
        // Phaser's sounds belong to the game, not the scene: without this they would outlast a restart.
        return () => track.destroy();
      },
      // The scene hears these as Phaser events.
      events: {
        damaged: (actor, event) => scene.events.emit("damaged", actor, event),
        died: (actor, event) => scene.events.emit("died", actor, event),
      },
    });

    // After physics has moved the sprites. A paused scene gets no update, so the world pauses with it.
    const tick = (_time: number, deltaMs: number) => {
      for (const [id, { x, y }] of this.actors) world.move(id, x, y);
      world.tick(deltaMs);
    };
    scene.events.on(Phaser.Scenes.Events.POST_UPDATE, tick);
    scene.events.once(Phaser.Scenes.Events.SHUTDOWN, () => {
      scene.events.off(Phaser.Scenes.Events.POST_UPDATE, tick);
      unbind();
      world.dispose();
    });
  }

  /** Spawns under the lowest free id. */
  spawn(entity: Omit<EntitySpec, "id">): void {
    let id = 0;
    while (this.world.has(id)) id++;
    this.world.spawn({ ...entity, id });
  }

  credit({ entity: { id } }: Actor): Credit {
    return { source: id, sourceLife: this.world.get(id).life };
  }

  /** The game's armour comes off after the attacker's multipliers, and always lets 1 through. */
  hit(target: Actor, hit: Omit<Hit, "target">): void {
    this.world.damage({ ...hit, target: target.entity.id, reduction: target.stats.armour, minimum: 1 });
  }

  /** Runs the game's own AI or input for each actor that the world leaves free. */
  steer(think: (actor: Actor) => void): void {
    for (const actor of this.actors.values()) {
      const { mode, target } = actor.entity.control;
      actor.setVelocity(0).setPushable(mode !== "hold");
      if (mode === "free") think(actor);
      else if (mode === "walk" && target) actor.walkTo(target);
    }
  }

  /** A walk home has no time limit, so the world must hear when something is in the way. */
  bump({ entity }: Actor): void {
    if (entity.control.mode === "walk") this.world.signal({ type: "hitWall", entity: entity.id });
  }
}
