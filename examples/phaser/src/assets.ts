// The game's sprites, made in code.
import Phaser from "phaser";
import { HEIGHT, WIDTH } from "./level";

const PALETTE: Record<string, number> = {
  k: 0x15131f,
  w: 0xf4f1e8,
  s: 0xa9b2c6,
  d: 0x5d6180,
  b: 0x4f8fe8,
  c: 0xa8e4ff,
  g: 0x8fe6a0,
  G: 0x4fb070,
  p: 0xb58ae8,
  r: 0xe0484e,
  o: 0x9a5f30,
  y: 0xf2c64e,
};

/** Rows of four-pixel squares. */
const SPRITES = {
  hero: "...rr... ..ssss.w ..sksk.w ..ssss.w .bbbbbyy .sbyyb.o ..bbbb.. ..d..d..",
  slime: "........ ........ ..gggg.. .gwgggg. gggkgkgg gggggggg GggggggG .GGGGGG.",
  beetle: "........ .......w ..sss..w .swsssdw ssssssdr sdsdsddd .dddddd. .k.k.k..",
  archer: "..ppp.o. .pwwww.o .pwkwk.o .pwwww.o ..pppwwo .ppppp.o .ppppp.o ..w.w.o.",
  spirit: "........ ..cccc.. .cwcccc. .cckckc. .cccccc. .cccccc. .cccccc. .c.cc.c.",
  chest: "........ ........ .oooooo. yooooooy yyyyyyyy yookkooy yooooooy yyyyyyyy",
  mimic: ".oooooo. yorooroy yyyyyyyy kwkwkwkw kkkrrrkk wkwkrrwk yoooroyy yyyyyyyy",
  pillar: "ssssssss swsssssd ssssssss dddddddd .dsdsdd. .dsdsdd. .dsdsdd. dddddddd",
  arrow: "roooow",
};

export function makeTextures(scene: Phaser.Scene): void {
  const pen = scene.make.graphics({}, false);
  for (const [key, art] of Object.entries(SPRITES)) {
    const rows = art.split(" ");
    pen.clear();
    for (const [y, row] of rows.entries()) {
      for (const [x, letter] of [...row].entries()) {
        if (letter !== ".") pen.fillStyle(PALETTE[letter]).fillRect(x * 4, y * 4, 4, 4);
      }
    }
    pen.generateTexture(key, rows[0].length * 4, rows.length * 4);
  }

  const random = new Phaser.Math.RandomDataGenerator(["floor"]);
  pen.clear().fillStyle(0x232134).fillRect(0, 0, WIDTH, HEIGHT);
  for (let y = 0; y < HEIGHT; y += 32) {
    for (let x = 0; x < WIDTH; x += 32) {
      pen.fillStyle(random.pick([0x2d2a42, 0x302d46, 0x2a283e])).fillRect(x + 1, y + 1, 30, 30);
    }
  }
  pen.generateTexture("floor", WIDTH, HEIGHT).destroy();
}
