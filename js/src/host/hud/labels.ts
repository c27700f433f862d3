// What a player reads of an effect: its mod's text in their language, and its icon.
import { colorOf } from "../../present/keys.js";
import type { CatalogEntry } from "../../types.js";
import { Icons } from "./icons.js";
import type { HudOptions, Looks } from "./types.js";
import type { Words } from "./words.js";

/** `frost_nova` and `frostNova` as "Frost nova", for what its mod has given no name. */
function inWords(key: string): string {
  const words = key.replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2").replace(/[-_.\s]+/g, " ");
  return words.charAt(0).toUpperCase() + words.slice(1).toLowerCase();
}

const modOf = ({ effect }: CatalogEntry): string => effect.slice(0, effect.indexOf(":"));

/** It is made anew when the mods change. */
export class Labels {
  readonly bundle: Looks;
  readonly words: Words;
  readonly #catalog: ReadonlyMap<string, CatalogEntry>;
  readonly #languages: readonly string[];
  readonly #icons: Icons;
  readonly #numbers = new Intl.NumberFormat(undefined, { notation: "compact", maximumFractionDigits: 1 });

  constructor(bundle: Looks, words: Words, languages: readonly string[], assets: HudOptions["assets"]) {
    this.bundle = bundle;
    this.words = words;
    this.#catalog = new Map(bundle.catalog.map((entry) => [entry.effect, entry]));
    this.#languages = languages;
    this.#icons = new Icons(bundle, assets);
  }

  entry(effect: string): CatalogEntry | undefined {
    return this.#catalog.get(effect);
  }

  name(entry: CatalogEntry): string {
    return this.#translate(entry.name || inWords(entry.effect.slice(modOf(entry).length + 1)), entry);
  }

  description(entry: CatalogEntry): string {
    return entry.description ? this.#translate(entry.description, entry) : "";
  }

  /** The name of its mod, if that has one. */
  origin(entry: CatalogEntry): string {
    const name = this.bundle.names?.get(modOf(entry));
    return name && name !== modOf(entry) ? this.#translate(name, entry) : "";
  }

  resource(name: string, entry: CatalogEntry): string {
    return name === "health" || name === "stamina" ? this.words[name] : this.#translate(inWords(name), entry);
  }

  number(value: number): string {
    return this.#numbers.format(value);
  }

  /** What using it takes. */
  terms(entry: CatalogEntry): string[] {
    const { words } = this;
    const { cost = {}, cooldown = null } = entry.terms ?? {};
    return [
      ...(entry.use?.auto ? [words.automatic] : []),
      ...Object.entries(cost).map(([name, amount]) =>
        words.cost(amount === null ? "?" : this.number(amount), this.resource(name, entry)),
      ),
      ...(cooldown ? [words.cooldown(this.number(cooldown))] : []),
    ];
  }

  tone(entry: CatalogEntry): string {
    return this.#icons.tone(entry.icon ?? entry.effect);
  }

  addIcon(parent: HTMLElement, entry: CatalogEntry): void {
    this.#icons.addTo(parent, entry.icon ?? entry.effect, this.name(entry));
  }

  #translate(text: string, entry: CatalogEntry): string {
    return this.bundle.translate(text, this.#languages, modOf(entry));
  }
}

const RESOURCE_TONES = new Map([
  ["health", "#ff6b7d"],
  ["stamina", "#7ed957"],
  ["mana", "#5aa9ff"],
  ["energy", "#ffcf4d"],
]);

export const toneOfResource = (name: string): string => RESOURCE_TONES.get(name) ?? colorOf(name);
