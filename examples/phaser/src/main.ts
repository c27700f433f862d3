import Phaser from "phaser";
import { Arena } from "./arena";
import { hostOf } from "./host";

const game = await new Promise<Phaser.Game>((postBoot) => {
  const size = innerWidth < innerHeight ? { width: 400, height: 576 } : { width: 800, height: 480 };
  const physics = { default: "arcade" };
  new Phaser.Game({ parent: "game", ...size, pixelArt: true, banner: false, physics, callbacks: { postBoot } });
});
const arena = new Arena("arena");
arena.host = await hostOf(game, arena);
game.scene.add("arena", arena, true);

// For the browser's console, and the tests.
Object.assign(window, { game, arena, host: arena.host });
