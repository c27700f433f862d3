// The bars of what the player's abilities spend.
import { make, setChildren, setText } from "../../element/dom.js";
import type { CatalogEntry } from "../../types.js";
import type { ViewEntity } from "../../view.js";
import { type Labels, toneOfResource } from "./labels.js";
import { setStyle } from "./tile.js";

const MOST_BARS = 4;

interface Bar {
  readonly element: HTMLElement;
  readonly amount: HTMLElement;
  /** Stands for the most of a stat that has no `max…` beside it. */
  highest: number;
}

const amountOf = (player: ViewEntity, name: string): number | undefined =>
  name === "health" || name === "stamina" ? player[name] : player.stats[name];

/** The first thing that the player has too little of, as far as the catalog tells. */
export function lackOf(player: ViewEntity, { terms }: CatalogEntry): string | undefined {
  return Object.entries(terms?.cost ?? {}).find(([name, cost]) => {
    const amount = amountOf(player, name) ?? Infinity;
    return cost !== null && (name === "health" ? amount <= cost : amount < cost);
  })?.[0];
}

export class Resources {
  readonly element = make("div", { part: "resources" });
  #bars = new Map<string, Bar>();

  /** Health has none, as every game shows it already. */
  list(abilities: readonly CatalogEntry[], labels: Labels): void {
    const bars = new Map<string, Bar>();
    for (const entry of abilities) {
      for (const name of Object.keys(entry.terms?.cost ?? {})) {
        if (name === "health" || bars.has(name) || bars.size === MOST_BARS) continue;
        const [label, amount] = [labels.resource(name, entry), make("span")];
        const attributes = { part: "resource", role: "meter", "aria-label": label };
        const element = make("div", attributes, make("span", {}, label), amount);
        element.style.setProperty("--tone", toneOfResource(name));
        bars.set(name, { element, amount, highest: this.#bars.get(name)?.highest ?? 0 });
      }
    }
    this.#bars = bars;
    setChildren(
      this.element,
      Array.from(bars.values(), ({ element }) => element),
    );
  }

  render(player: ViewEntity, labels: Labels): void {
    for (const [name, bar] of this.#bars) {
      const amount = amountOf(player, name) ?? 0;
      const most = name === "stamina" ? player.maxStamina : player.stats[`max${name[0].toUpperCase()}${name.slice(1)}`];
      bar.highest = Math.max(bar.highest, amount);
      const [now, full] = [Math.floor(amount), most ?? bar.highest];
      setText(bar.amount, [now, ...(most ? [most] : [])].map((value) => labels.number(value)).join(" / "));
      setStyle(bar.element, "--full", full > 0 ? (amount / full).toFixed(3) : "0");
      if (bar.element.ariaValueNow !== `${now}`)
        Object.assign(bar.element, { ariaValueNow: `${now}`, ariaValueMax: `${full}` });
    }
  }
}
