// The glue between Phaser's sprites and a world. Phaser owns bodies and input; the world owns health, stats and timers.
import type { EntitySpec, Hit, Id, World } from "hitwire";
import type { ModLibrary } from "hitwire/mods";
import type { Presenter } from "hitwire/present";
import { createView } from "hitwire/view";
import Phaser from "phaser";
import { Actor } from "./actor";
import { KINDS, kindOf, MOST_ACTORS } from "./level";
import { presentScene } from "./presenter";
import { whenOver } from "./scene-life";

const { HARD_LIGHT, MULTIPLY } = Phaser.TintModes;

/** Who struck, and in which life. It holds no sprite, so an arrow can keep it after the sprite and id are reused. */
export type Credit = Pick<Hit, "source" | "sourceLife">;

/** One run of a scene. It takes the world over, and disposes of it at the end. */
export class Combat {
  readonly pool: Phaser.Physics.Arcade.Group;
  readonly actors = new Map<Id, Actor>();
  readonly presenter: Presenter;

  constructor(
    scene: Phaser.Scene,
    readonly world: World,
    mods: ModLibrary,
  ) {
    this.pool = scene.physics.add.group({ classType: Actor, collideWorldBounds: true });
    const detach = mods.attach(world);
    const view = createView();
    view.follow(world);
    this.presenter = presentScene(scene, view, mods, this.actors);
    const unbind = view.bind<Actor>({
      add: (entity, { x, y }) => {
        const actor: Actor = this.pool.get(x, y);
        this.actors.set(entity.id, actor.wake(entity, world.get(entity.id).team, x, y));
        return actor;
      },
      remove: (actor, { id }) => {
        this.actors.delete(id);
        // At shutdown, Phaser has destroyed the sprite already.
        if (actor.body) actor.disableBody(true, true);
      },
      appearance(actor, { kind, appearance: { prop, scale, colors } }) {
        actor.setTexture(prop ? "chest" : kindOf(kind)).setScale(scale);
        actor.setTint(colors?.[0] ?? 0xffffff).setTintMode(colors ? HARD_LIGHT : MULTIPLY);
      },
      teleport: (actor, { position }) => actor?.body?.reset(position.x, position.y),
      flip: (actor) => actor?.turnRound(),
      spin: (actor, { degreesPerSecond, durationMs }) => actor?.spin(degreesPerSecond, durationMs),
      events: {
        pushRequested: (actor, { offset, durationMs }) => actor?.push(offset, durationMs),
        summonRequested: (_, { spec }) => this.actors.size < MOST_ACTORS && this.spawn(spec),
        damaged: (_, { entity }) => this.presenter.play({ type: "sound", sound: "hit", entity, volume: 0.5 }),
      },
    });

    // After physics has moved the sprites. A paused scene gets no update, so the world pauses with it.
    const tick = (_time: number, deltaMs: number) => {
      for (const [id, { x, y }] of this.actors) world.move(id, x, y);
      world.tick(deltaMs);
    };
    scene.events.on(Phaser.Scenes.Events.POST_UPDATE, tick);
    whenOver(scene, () => {
      scene.events.off(Phaser.Scenes.Events.POST_UPDATE, tick);
      unbind();
      detach();
      world.dispose();
    });
  }

  /** Spawns under the lowest free id, with its kind's stats unless it has its own. */
  spawn(spec: Omit<EntitySpec, "id">): void {
    let id = 0;
    while (this.world.has(id)) id++;
    this.world.spawn({ ...spec, id, stats: { ...KINDS[kindOf(spec.kind)].stats, ...spec.stats } });
  }

  credit({ entity: { id } }: Actor): Credit {
    return { source: id, sourceLife: this.world.get(id).life };
  }

  /** The game's armour comes off after the attacker's multipliers, and always lets 1 through. */
  hit({ entity }: Actor, hit: Omit<Hit, "target">): void {
    this.world.damage({ ...hit, target: entity.id, reduction: entity.stats.armor, minimum: 1 });
  }

  /** Runs the game's own AI or input for each actor that the world leaves free. */
  steer(deltaMs: number, think: (actor: Actor) => void): void {
    for (const actor of this.actors.values()) {
      const { mode, target } = actor.entity.control;
      actor.setVelocity(0).setPushable(mode !== "hold");
      if (mode === "free") think(actor);
      else if (mode === "walk" && target) actor.walkTo(target);
      actor.advance(deltaMs);
    }
  }

  /** A walk home has no time limit, so the world must hear when something is in the way. */
  bump({ entity }: Actor): void {
    if (entity.control.mode === "walk") this.world.signal({ type: "hitWall", entity: entity.id });
  }
}
