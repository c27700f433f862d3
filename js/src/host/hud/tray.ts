import { make, setChildren } from "../../element/dom.js";
import type { CatalogEntry } from "../../types.js";
import type { ViewEntity } from "../../view.js";
import type { Labels } from "./labels.js";
import { setPart, Tile } from "./tile.js";
import type { Tip } from "./tip.js";

/** More would hide the game. */
const MOST_ITEMS = 40;

/** An effect with no name, icon or offer is a mod's own bookkeeping. */
const isItem = ({ use, name, icon, offer }: CatalogEntry): boolean => Boolean(use ? use.auto : (name ?? icon ?? offer));

/** What the player holds and does not press: items, statuses and automatic abilities, in the order gained. */
export class Tray {
  readonly element = make("div", { part: "tray", role: "group" });
  readonly #tip: Tip;
  readonly #tiles = new Map<string, Tile>();
  #labels: Labels | undefined;

  constructor(tip: Tip) {
    this.#tip = tip;
  }

  render(player: ViewEntity | undefined, labels: Labels, nowMs: number): void {
    const tiles = this.#tiles;
    const effects = player?.effects ?? {};
    if (labels !== this.#labels) this.element.ariaLabel = labels.words.items;
    for (const effect of tiles.keys()) if (labels !== this.#labels || !(effect in effects)) tiles.delete(effect);
    this.#labels = labels;
    for (const effect in effects) {
      const entry = !tiles.has(effect) && tiles.size < MOST_ITEMS && labels.entry(effect);
      if (!entry || !isItem(entry)) continue;
      const tile = new Tile("item", entry, labels);
      this.#tip.follow(tile.element, entry, labels, 0);
      tiles.set(effect, tile);
    }
    for (const [effect, tile] of tiles) {
      const { stacks, endsMs, readyMs } = effects[effect];
      tile.showStacks(stacks);
      tile.showTime(endsMs ?? readyMs, nowMs);
      setPart(tile.element, "timed", endsMs !== null);
    }
    setPart(this.element, "crowded", tiles.size > 12);
    setChildren(
      this.element,
      Array.from(tiles.values(), ({ element }) => element),
    );
  }
}
