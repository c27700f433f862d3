// A PixiJS game whose level has moved and zoomed. The ogre is green.
import { Application, Container, Sprite, Texture } from "pixi.js";

export { UPDATE_PRIORITY } from "pixi.js";
export const canvas = document.querySelector("canvas");
export const app = new Application();
await app.init({ canvas, width: 640, height: 400, autoStart: false });
export const level = app.stage.addChild(new Container({ x: -90, y: 40, scale: 1.5 }));
const ogre = new Sprite({ texture: Texture.WHITE, tint: 0x00ff00, anchor: 0.5, x: 300, y: 150, width: 30, height: 30 });
export const sprites = new Map([["ogre", level.addChild(ogre)]]);

export const render = () => app.ticker.update(app.ticker.lastTime + 16);
