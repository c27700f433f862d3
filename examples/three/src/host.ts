// All that joins hitwire to a three.js scene. Y is up, and a unit is a metre.
import type { Config } from "hitwire";
import { createHost, type Host } from "hitwire/host";
import type { PerspectiveCamera, Scene } from "three";
import { Actor } from "./actor.ts";
import { project } from "./camera.ts";
import { HERO } from "./level.ts";
import { Ripple } from "./ripple.ts";
import { slash } from "./slash.ts";

interface Stage {
  scene: Scene;
  camera: PerspectiveCamera;
  canvas: HTMLCanvasElement;
}

export async function hostOf(config: Config, { scene, camera, canvas }: Stage) {
  const ripple = new Ripple();
  scene.add(ripple);
  const host: Host<Actor> = await createHost<Actor>({
    game: { id: "hitwire-three", metre: 1, up: "y", hitTags: ["melee"] },
    config,
    power: 16,
    viewer: HERO,
    over: canvas,
    ui: { keys: ["KeyQ", "KeyE", ..."123456789".split("").map((digit) => `Digit${digit}`)] },
    locate: (actor) => actor.locate(),
    project: (point) => project(point, camera, canvas),
    show: { damageNumbers: true, healthBars: true, statusIcons: true, cues: false },
    styles: { particles: { slash } },
    onSummon: ({ position }) => new Actor(scene, position),
    onPush: (actor, offset, durationMs) => actor.push(offset, durationMs),
    onTeleport: (actor, position) => actor.position.copy(position),
    onDamage: (_, { entity }) => host.presenter.play({ type: "sound", sound: "hit", entity, volume: 0.5 }),
    onRemove: (actor) => actor.release(),
  });
  host.view.bind({
    spin: (_, { entity, degreesPerSecond, durationMs }) => host.bodyOf(entity)?.spin(degreesPerSecond, durationMs),
    flip: (_, { entity }) => host.bodyOf(entity)?.turnAround(),
    cue(_, { entity, data }) {
      const actor = host.bodyOf(entity);
      if (actor) ripple.start(actor.position, data.radius ?? 1);
    },
  });
  return { host, ripple };
}
