import { createWorld } from "hitwire";
import { openModLibrary } from "hitwire/mods";
import { defineModsElement } from "hitwire/mods/element";
import { present } from "hitwire/present";
import { createView } from "hitwire/view";

export async function typed(canvas: HTMLCanvasElement): Promise<void> {
  const mods = await openModLibrary({ name: "game", createWorld });
  defineModsElement();
  const manager = document.createElement("hitwire-mods");
  manager.library = mods;
  // @ts-expect-error It takes the library, not what is in force.
  manager.library = mods.current;
  const presenter = present(createView(), { over: canvas, mods, locate: () => ({ x: 0, y: 0 }) });
  // @ts-expect-error Time is a number.
  presenter.draw("16");
}
