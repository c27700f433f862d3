// All that joins a hitwire world to a three.js scene. Y is up, and a unit is a metre.
import type { Id, World } from "hitwire";
import { present } from "hitwire/present";
import { createView } from "hitwire/view";
import { MathUtils, type PerspectiveCamera, type Scene } from "three";
import { Actor } from "./actor.ts";
import { project } from "./camera.ts";
import { Ripple } from "./ripple.ts";
import { slash } from "./slash.ts";

const { degToRad, lerp } = MathUtils;

interface Stage {
  scene: Scene;
  camera: PerspectiveCamera;
  canvas: HTMLCanvasElement;
}

/** Shows a world as `viewer` sees it. Each frame: move the actors, `tick`, render, and `presenter.draw`. */
export function connect(world: World, viewer: Id, { scene, camera, canvas }: Stage) {
  const actors = new Map<Id, Actor>();
  const ripple = new Ripple();
  scene.add(ripple);
  const view = createView({ viewer });
  view.follow(world);

  // The game draws the bodies, and what lies on the floor.
  view.bind<Actor>({
    add({ id }, position) {
      const actor = new Actor();
      actor.position.copy(position);
      actors.set(id, actor);
      scene.add(actor);
      return actor;
    },
    remove(actor, { id }) {
      actors.delete(id);
      actor.release();
    },
    vitals: (actor, { alive }) => actor.setAlive(alive),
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
    spin: (actor, { degreesPerSecond, durationMs }) => actor?.spin(degreesPerSecond, durationMs),
    flip: (actor) => actor?.turnAround(),
    teleport: (actor, { position }) => actor?.position.copy(position),
    cue: (actor, { data }) => actor && ripple.start(actor.position, data.radius ?? 1),
  });

  // The presenter draws and plays all the rest.
  const presenter = present(view, {
    over: canvas,
    locate: (id) => actors.get(id)?.locate(),
    project: (point) => project(point, camera, canvas),
    show: { damageNumbers: true, healthBars: true, cues: false },
    styles: { particles: { slash } },
  });

  function tick(dtMs: number): void {
    for (const [id, actor] of actors) {
      actor.advanceSpin(dtMs);
      world.move(id, actor.position.x, actor.position.y, actor.position.z);
    }
    world.tick(dtMs);
    ripple.advance(dtMs);
    // A tenth of the way in each 1/60 s, whatever the display's rate.
    const share = 1 - 0.9 ** (dtMs * 0.06);
    for (const [id, { lift }] of actors) {
      lift.position.y = lerp(lift.position.y, view.entities.get(id)?.appearance.height ?? 0, share);
    }
  }

  return { view, actors, presenter, tick };
}

export type Connection = ReturnType<typeof connect>;
