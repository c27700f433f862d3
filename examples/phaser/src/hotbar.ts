// The hero's abilities, on the number keys. Those of mods join the game's own, with no code for any one of them.
import type { CatalogEntry } from "hitwire";
import type { ModLibrary } from "hitwire/mods";
import type { ViewEntity } from "hitwire/view";

const bar = document.getElementById("hotbar") as HTMLElement;

export function abilitiesOf(mods: ModLibrary, { effects }: ViewEntity): CatalogEntry[] {
  return mods.current.catalog.filter(({ effect, use }) => use && effect in effects).slice(0, 9);
}

export function drawHotbar(mods: ModLibrary, hero: ViewEntity, nowMs: number): void {
  const labels = abilitiesOf(mods, hero).map(({ effect, name }) => {
    const seconds = Math.ceil(((hero.effects[effect].readyMs ?? 0) - nowMs) / 1000);
    return mods.current.translate(name ?? effect, navigator.language) + (seconds > 0 ? ` (${seconds} s)` : "");
  });
  if (bar.textContent === labels.join("")) return;
  // As text, since a name may be a stranger's.
  bar.replaceChildren(...labels.map((textContent) => Object.assign(document.createElement("li"), { textContent })));
}
