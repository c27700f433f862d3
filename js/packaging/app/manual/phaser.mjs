// A Phaser game whose camera has moved and zoomed. The ogre is green.
import Phaser from "phaser";

export { Phaser };
export const canvas = document.querySelector("canvas");
export const scene = await new Promise((resolve) => {
  function create() {
    resolve(this);
  }
  new Phaser.Game({ type: Phaser.CANVAS, canvas, width: 640, height: 400, scene: { create } });
});
export const sprites = new Map([["ogre", scene.add.rectangle(300, 150, 30, 30, 0x00ff00)]]);

scene.cameras.main.setScroll(-60, 20).setZoom(1.5);
scene.game.loop.sleep();

export const render = () => scene.game.step(performance.now(), 16);
