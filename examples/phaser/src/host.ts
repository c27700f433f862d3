// Joins hitwire to the game. Phaser owns bodies and input; the host owns health, stats, mods and their interface.
import { createHost, type Host } from "hitwire/host";
import Phaser from "phaser";
import type { Actor } from "./actor";
import type { Arena } from "./arena";
import { gust } from "./gust";
import { CONFIG, HERO, KINDS } from "./level";

export async function hostOf(game: Phaser.Game, arena: Arena): Promise<Host<Actor>> {
  const { canvas, sound, events } = game;
  const hasWebAudio = sound instanceof Phaser.Sound.WebAudioSoundManager;
  const host: Host<Actor> = await createHost<Actor>({
    game: { id: "hitwire-phaser", metre: 32, kinds: Object.keys(KINDS), hitTags: ["melee", "ranged"] },
    config: CONFIG,
    index: "mods/index.json",
    viewer: HERO,
    over: canvas,
    styles: { particles: { gust } },
    show: { damageNumbers: true, healthBars: true, statusIcons: true, sound: hasWebAudio, music: hasWebAudio },
    // Through Phaser's mixer, so that its volume and mute hold for mods too.
    audio: hasWebAudio ? { context: sound.context, destination: sound.destination } : undefined,
    project(point) {
      const camera = arena.cameras?.main;
      if (!camera) return undefined;
      const { x, y } = camera.matrixCombined.transformPoint(point.x, point.y);
      const stretch = canvas.clientWidth / canvas.width;
      return { x: x * stretch, y: y * stretch, scale: camera.zoom * stretch };
    },
    onSummon: (spec) => arena.summon(spec),
    onPush: (actor, offset, durationMs) => actor.push(offset, durationMs),
    onTeleport: (actor, { x, y }) => actor.body?.reset(x, y),
    onDamage: (_, { entity }) => host.presenter.play({ type: "sound", sound: "hit", entity, volume: 0.5 }),
    // At shutdown, Phaser has destroyed the sprite already.
    onRemove: (actor) => actor.body && actor.disableBody(true, true),
    onPause: (paused) => (paused ? arena.sys.pause() : arena.sys.resume()),
  });
  host.view.bind({
    flip: (_, { entity }) => host.bodyOf(entity)?.turnRound(),
    spin: (_, { entity, degreesPerSecond, durationMs }) => host.bodyOf(entity)?.spin(degreesPerSecond, durationMs),
  });
  // A camera moves as it renders, so effects that were drawn in `update` would trail by a frame.
  events.on(Phaser.Core.Events.POST_RENDER, (_: unknown, _time: number, deltaMs: number) => host.draw(deltaMs));
  events.once(Phaser.Core.Events.DESTROY, host.dispose);
  return host;
}
