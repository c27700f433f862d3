// What a player reads of an effect: its mod's text in their language, and its icon.
import { make } from "../../element/dom.js";
import { drawIcon } from "../../element/icon.js";
import type { Bundle } from "../../mods.js";
import { iconOf, STAR } from "../../present/icons.js";
import { colorOf } from "../../present/keys.js";
import type { CatalogEntry } from "../../types.js";
import type { HudOptions } from "./types.js";
import type { Words } from "./words.js";

const EMOJI = /^\p{Extended_Pictographic}.{0,10}$/u;

/** `frost_nova` and `frostNova` as "Frost nova", for what its mod has given no name. */
function inWords(key: string): string {
  const words = key.replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2").replace(/[-_.\s]+/g, " ");
  return words.charAt(0).toUpperCase() + words.slice(1).toLowerCase();
}

const modOf = ({ effect }: CatalogEntry): string => effect.slice(0, effect.indexOf(":"));

export function drawing(path: string): SVGElement {
  const [svg, shape] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  shape.setAttribute("d", path);
  svg.append(shape);
  return svg;
}

/** It is made anew when the mods change. */
export class Labels {
  readonly bundle: Bundle;
  readonly words: Words;
  readonly #catalog: ReadonlyMap<string, CatalogEntry>;
  readonly #languages: readonly string[];
  readonly #assets: HudOptions["assets"];
  readonly #numbers = new Intl.NumberFormat(undefined, { notation: "compact", maximumFractionDigits: 1 });

  constructor(bundle: Bundle, words: Words, languages: readonly string[], assets: HudOptions["assets"]) {
    this.bundle = bundle;
    this.words = words;
    this.#catalog = new Map(bundle.catalog.map((entry) => [entry.effect, entry]));
    this.#languages = languages;
    this.#assets = assets;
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
    return iconOf(entry.icon ?? entry.effect).color;
  }

  /** A drawing or a letter, which gives way to its file, if it has one. */
  icon(entry: CatalogEntry): HTMLElement {
    const key = entry.icon ?? entry.effect;
    const { path } = iconOf(key);
    const standIn = EMOJI.test(key) ? key : path === STAR ? ([...this.name(entry)][0] ?? "") : drawing(path);
    const icon = make("span", { part: "icon", "aria-hidden": "true" }, standIn);
    const show = (picture: Element | undefined) => picture && icon.replaceChildren(picture);
    const asset = this.bundle.assets.get(key);
    const own = this.#assets instanceof Map ? this.#assets.get(key) : Reflect.get(this.#assets ?? {}, key);
    if (asset) drawIcon(asset).then(show);
    else if (typeof own === "string" || own instanceof URL) show(make("img", { src: `${own}`, alt: "" }));
    return icon;
  }

  #translate(text: string, entry: CatalogEntry): string {
    return this.bundle.translate(text, this.#languages[0], modOf(entry));
  }
}

const RESOURCE_TONES = new Map([
  ["health", "#ff6b7d"],
  ["stamina", "#7ed957"],
  ["mana", "#5aa9ff"],
  ["energy", "#ffcf4d"],
]);

export const toneOfResource = (name: string): string => RESOURCE_TONES.get(name) ?? colorOf(name);
