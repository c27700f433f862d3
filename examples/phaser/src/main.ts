import Phaser from "phaser";
import { Arena } from "./arena";
import { HEIGHT, WIDTH } from "./level";

const game = new Phaser.Game({
  parent: "game",
  width: WIDTH,
  height: HEIGHT,
  pixelArt: true,
  banner: false,
  physics: { default: "arcade" },
  scene: Arena,
});

// For the browser's console, and the tests.
Object.assign(window, { game });
