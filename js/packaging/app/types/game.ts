import * as hitwire from "hitwire";
import * as harness from "hitwire/harness";
import { type Resolved, readMods, writeMod } from "hitwire/mods";
import { loadMods, openMods } from "hitwire/node";
import * as slim from "hitwire/slim";
import * as view from "hitwire/view";
import { mainJob } from "./job.js";

declare const console: { log(text: string): void };

export async function typed(wasm: Uint8Array): Promise<number> {
  const config: hitwire.Config = await loadMods("mods");
  const world: hitwire.World = slim.createWorldSync(config, { wasm });
  view.createView().follow(world);
  // @ts-expect-error A hit needs an amount.
  world.damage({ target: "ogre" });
  // @ts-expect-error The folder is a path.
  loadMods(7);
  const opened = await openMods("mods", { createWorld: hitwire.createWorld });
  opened.watch({ world, onChange: (mods: Resolved) => readMods(writeMod(mods.loaded[0])) });
  // @ts-expect-error A zip is given as its bytes.
  readMods("venom.zip");
  // @ts-expect-error The harness has types too.
  harness.noSuchExport;
  return world.damage({ target: "ogre", amount: 20 }).dealt;
}

mainJob(hitwire, view).then((result) => console.log(JSON.stringify(result)));
