// All that joins a hitwire world to a three.js scene. Y is up, and a unit is a metre.
import type { Id, World } from "hitwire";
import { createView, cssColor } from "hitwire/view";
import { MathUtils, type Scene } from "three";
import { Actor } from "./actor.ts";
import type { Effects } from "./effects.ts";
import type { Overlay } from "./overlay.ts";
import type { Sounds } from "./sounds.ts";

const { degToRad, lerp } = MathUtils;

export interface Stage {
  scene: Scene;
  effects: Effects;
  overlay: Overlay;
  sounds: Sounds;
}

/** Shows a world as `viewer` sees it. Call `tick` once a frame, after moving the actors. */
export function connect(world: World, viewer: Id, { scene, effects, overlay, sounds }: Stage) {
  const actors = new Map<Id, Actor>();
  const view = createView({ viewer });
  view.follow(world);

  view.bind<Actor>({
    add({ id }, position) {
      const actor = new Actor();
      actor.position.copy(position);
      actors.set(id, actor);
      scene.add(actor);
      return actor;
    },
    remove(actor, { id }) {
      // One Output can despawn an id and spawn it again, and `add` runs first.
      if (actors.get(id) === actor) actors.delete(id);
      actor.release();
    },
    vitals: (actor, { health, maxHealth }) => actor.setHealth(health / maxHealth),
    appearance(actor, { kind, appearance: { shape, scale, colors, prop } }) {
      actor.dress(shape ?? kind, prop?.name ?? null, colors?.[0] ?? 0x000000);
      actor.lift.scale.setScalar(scale);
      if (!prop) return;
      const { x, y, z } = prop.rotation;
      actor.prop.scale.copy(prop.scale);
      actor.prop.position.copy(prop.offset);
      // Degrees, turning about Z, then X, then Y.
      actor.prop.rotation.set(degToRad(x), degToRad(y), degToRad(z), "YXZ");
    },

    // These two return their clean-ups, which the view runs however they end.
    music: (actor, { sound, volume }, elapsedMs) => sounds.loop(actor, sound, volume, elapsedMs / 1000),
    aura: (actor, { colors }) => effects.aura(actor.lift, colors),

    sound: (actor, { sound, volume }) => actor && sounds.play(actor.center(), sound, volume),
    particles: (actor, { color, count }) => actor && effects.burst(actor.center(), color, count),
    hitSplat: (actor, { text, style, durationMs }) => actor && overlay.splat(actor.center(), text, style, durationMs),
    spin: (actor, spin) => actor && effects.spin(actor.lift, degToRad(spin.degreesPerSecond), spin.durationMs),
    flip: (actor) => actor?.turnAround(),
    teleport: (actor, { position }) => actor?.position.copy(position),
    cue(actor, { cue, data }) {
      if (actor && cue === "shockwave") effects.ring(actor.position, data.radius ?? 1, 0xffd27a);
    },
    hud: (_, { text, durationMs }) => overlay.banner(text, durationMs),
    notification: (_, { text }) => overlay.log(text, "#ffd27a"),
    chat: (_, { text, color }) => overlay.log(text, cssColor(color)),
    events: {
      damaged(actor, { amount, tags }) {
        // A Black Flash brings its own splat and sound.
        if (!actor || tags.includes("blackFlash")) return;
        overlay.splat(actor.center(), String(Math.round(amount)), "default", 600);
        sounds.play(actor.center(), "hit", 0.5);
      },
    },
  });

  function tick(dtMs: number): void {
    for (const [id, { position }] of actors) world.move(id, position.x, position.y, position.z);
    world.tick(dtMs);
    // A tenth of the way in each 1/60 s, whatever the display's rate.
    const share = 1 - 0.9 ** (dtMs * 0.06);
    for (const [id, { lift }] of actors) {
      lift.position.y = lerp(lift.position.y, view.entities.get(id)?.appearance.height ?? 0, share);
    }
  }

  return { view, actors, tick };
}

export type Connection = ReturnType<typeof connect>;
