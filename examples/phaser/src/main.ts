import { createWorld } from "hitwire";
import { openModLibrary } from "hitwire/mods";
import { defineModsElement } from "hitwire/mods/element";
import Phaser from "phaser";
import { Arena } from "./arena";
import { CONFIG } from "./level";

const mods = await openModLibrary({ name: "hitwire-phaser", createWorld, config: CONFIG, index: "mods/index.json" });
defineModsElement();
for (const manager of document.querySelectorAll("hitwire-mods")) manager.library = mods;

const game = new Phaser.Game({
  parent: "game",
  width: 800,
  height: 480,
  pixelArt: true,
  banner: false,
  physics: { default: "arcade" },
  scene: new Arena(mods),
});

// For the browser's console, and the tests.
Object.assign(window, { game, mods });
