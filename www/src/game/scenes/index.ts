import type { Script } from "../model.ts";
import { arena } from "./arena.ts";
import { blackFlash } from "./black-flash.ts";
import { boss } from "./boss.ts";
import { crowd } from "./crowd.ts";
import { digivolution } from "./digivolution.ts";
import { disguise } from "./disguise.ts";
import { relics } from "./relics.ts";
import { shapeChanger } from "./shape-changer.ts";

export const scripts: readonly Script[] = [
  arena,
  blackFlash,
  digivolution,
  disguise,
  shapeChanger,
  relics,
  boss,
  crowd,
];
