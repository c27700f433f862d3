// Lays hitwire's presenter over a scene. It draws and plays what the mechanics and mods ask for.
import type { Id } from "hitwire";
import type { ModLibrary } from "hitwire/mods";
import { type Presenter, present, type Styles } from "hitwire/present";
import { cssColor, type View } from "hitwire/view";
import Phaser from "phaser";
import { GUST_RADIUS } from "./level";
import { whenOver } from "./scene-life";

/** The game's own art for one key: the particles of its Gust are a ring of square pixels. */
const styles: Styles = {
  particles: {
    gust(pen, { directive: { color, count }, progress, scale }) {
      const [radius, size] = [GUST_RADIUS * scale * (1 - (1 - progress) ** 6), 8 * scale * (1 - progress) ** 2];
      pen.fillStyle = cssColor(color);
      for (let index = 0; index < count; index++) {
        const angle = (2 * Math.PI * index) / count + progress;
        pen.fillRect(radius * Math.cos(angle) - size / 2, radius * Math.sin(angle) - size / 2, size, size);
      }
    },
  },
};

export function presentScene(
  scene: Phaser.Scene,
  view: View,
  mods: ModLibrary,
  sprites: ReadonlyMap<Id, Phaser.GameObjects.Sprite>,
): Presenter {
  const { game, sound } = scene;
  const hasWebAudio = sound instanceof Phaser.Sound.WebAudioSoundManager;
  const presenter = present(view, {
    over: game.canvas,
    mods,
    styles,
    show: { damageNumbers: true, healthBars: true, statusIcons: true, sound: hasWebAudio, music: hasWebAudio },
    // Through Phaser's mixer, so that its volume and mute hold for mods too.
    audio: hasWebAudio ? { context: sound.context, destination: sound.destination } : undefined,
    locate(id) {
      const sprite = sprites.get(id);
      return sprite && { x: sprite.x, y: sprite.y, radius: sprite.displayHeight / 2 };
    },
    project(point) {
      const camera = scene.cameras.main;
      const { x, y } = camera.matrixCombined.transformPoint(point.x, point.y);
      const stretch = game.canvas.clientWidth / game.canvas.width;
      return { x: x * stretch, y: y * stretch, scale: camera.zoom * stretch };
    },
  });

  // A camera moves as it renders, so effects that were drawn in `update` would trail by a frame.
  const draw = (_renderer: unknown, _time: number, deltaMs: number) => {
    presenter.paused = !scene.sys.isActive();
    presenter.draw(deltaMs);
  };
  game.events.on(Phaser.Core.Events.POST_RENDER, draw);
  whenOver(scene, () => {
    game.events.off(Phaser.Core.Events.POST_RENDER, draw);
    presenter.dispose();
  });
  return presenter;
}
