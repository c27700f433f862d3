import Phaser from "phaser";

const { SHUTDOWN, DESTROY } = Phaser.Scenes.Events;

/** Calls `end` once, when this run of the scene is over. A scene that is destroyed gets no `SHUTDOWN`. */
export function whenOver({ events }: Phaser.Scene, end: () => void): void {
  const once = () => {
    events.off(SHUTDOWN, once).off(DESTROY, once);
    end();
  };
  events.on(SHUTDOWN, once).on(DESTROY, once);
}
