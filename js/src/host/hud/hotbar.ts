import { make, setChildren, setText } from "../../element/dom.js";
import type { CatalogEntry, UseRefusal } from "../../types.js";
import type { ViewEntity } from "../../view.js";
import { type Labels, toneOfResource } from "./labels.js";
import { lackOf, Resources } from "./resources.js";
import { setPart, Tile } from "./tile.js";
import type { Tip } from "./tip.js";

export const DIGITS = [..."1234567890"].map((digit) => `Digit${digit}`);
/** Two rows on a phone, and a few to spare. */
const MOST_SLOTS = 20;
const REFUSAL_MS = 1800;
const LONG_PRESS_MS = 450;

interface Slot {
  readonly tile: Tile;
  readonly wait: HTMLElement;
}

/** Uses an ability, and gives what `send` did. */
type Cast = (ability: CatalogEntry, byKey: boolean) => unknown;

/** The abilities that the player presses. Each keeps its key for as long as it is held, and has it again if that is still free. */
export class Hotbar {
  readonly #refusal = make("p", { part: "refusal", role: "status", dir: "auto" });
  readonly #resources = new Resources();
  readonly #row = make("div", { part: "slots", role: "group" });
  readonly element = make("div", { part: "hotbar" }, this.#refusal, this.#resources.element, this.#row);
  readonly #keys: readonly string[];
  readonly #tip: Tip;
  readonly #cast: Cast;
  /** By key: the ability that has it, or had it last. */
  #places: (string | null)[] = [];
  #slots = new Map<string, Slot>();
  #shown: { readonly player: ViewEntity | undefined; readonly labels: Labels; readonly nowMs: number } | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(keys: readonly string[], tip: Tip, cast: Cast) {
    this.#keys = keys;
    this.#tip = tip;
    this.#cast = cast;
  }

  get isEmpty(): boolean {
    return this.#slots.size === 0;
  }

  get places(): readonly (string | null)[] {
    return [...this.#places];
  }

  set places(places: readonly (string | null)[]) {
    this.#places = places.slice(0, MOST_SLOTS);
    this.#shown = undefined;
  }

  /** Returns whether the key is an ability's. */
  press(code: string): boolean {
    const slot = this.#slots.get(this.#places[this.#keys.indexOf(code)] ?? "");
    if (slot) this.#use(slot, true);
    return slot !== undefined;
  }

  render(player: ViewEntity | undefined, labels: Labels, nowMs: number): void {
    const held = Object.keys(player?.effects ?? {})
      .flatMap((effect) => labels.entry(effect) ?? [])
      .filter(({ use }) => use && !use.auto)
      .slice(0, MOST_SLOTS);
    const isSame = held.length === this.#slots.size && held.every(({ effect }) => this.#slots.has(effect));
    if (!isSame || labels !== this.#shown?.labels) this.#arrange(held, labels);
    this.#shown = { player, labels, nowMs };
    if (!player) return;
    for (const [effect, { tile, wait }] of this.#slots) {
      const { stacks, readyMs, readyInTurns = 0 } = player.effects[effect];
      const seconds = tile.showTime(readyMs, nowMs) / 1000;
      const left = readyInTurns || (seconds < 1 ? Math.ceil(seconds * 10) / 10 : Math.ceil(seconds));
      tile.showStacks(stacks);
      setText(wait, left > 0 ? labels.number(left) : "");
      setPart(tile.element, "waiting", left > 0);
      setPart(tile.element, "lacking", lackOf(player, tile.entry) !== undefined);
    }
    this.#resources.render(player, labels);
  }

  #arrange(held: readonly CatalogEntry[], labels: Labels): void {
    const [places, names] = [this.#places, held.map(({ effect }) => effect)];
    const isHeld = (effect: string | null): boolean => effect !== null && names.includes(effect);
    for (const effect of names.filter((name) => !places.includes(name))) {
      const free = places.findIndex((other) => !isHeld(other));
      places[free < 0 ? places.length : free] = effect;
    }
    const kept = labels === this.#shown?.labels ? this.#slots : undefined;
    this.#slots = new Map(held.map((entry) => [entry.effect, kept?.get(entry.effect) ?? this.#slotOf(entry, labels)]));
    const row = places.map((effect) => this.#slots.get(effect ?? "")?.tile.element);
    while (row.length > 0 && !row.at(-1)) row.pop();
    setChildren(
      this.#row,
      row.map((element) => element ?? make("span", { part: "tile slot empty" })),
    );
    this.#row.ariaLabel = labels.words.abilities;
    this.#resources.list(held, labels);
  }

  #slotOf(entry: CatalogEntry, labels: Labels): Slot {
    const slot = { tile: new Tile("slot", entry, labels), wait: make("span", { part: "wait" }) };
    const { element } = slot.tile;
    const key = this.#keys[this.#places.indexOf(entry.effect)]?.replace(/^(Digit|Key|Numpad)/, "");
    const [resource, amount] = Object.entries(entry.terms?.cost ?? {}).find(([, cost]) => cost) ?? [];
    element.append(slot.wait, make("kbd", { part: "key" }, key ?? ""));
    if (key) element.ariaKeyShortcuts = key;
    if (resource && amount) {
      const cost = make("span", { part: "cost" }, labels.number(amount));
      cost.style.setProperty("--tone", toneOfResource(resource));
      element.append(cost);
    }
    // A second finger gets no click while the first one steers. A click with no press is the keyboard's.
    element.addEventListener("pointerdown", ({ button }) => button === 0 && this.#use(slot, false));
    element.addEventListener("click", (event) => (event as PointerEvent).pointerType || this.#use(slot, false));
    this.#tip.follow(element, entry, labels, LONG_PRESS_MS);
    return slot;
  }

  async #use({ tile }: Slot, byKey: boolean): Promise<void> {
    const guess = this.#guess(tile.entry);
    const result = (await this.#cast(tile.entry, byKey)) as { refused?: UseRefusal | null } | undefined;
    const refused = result?.refused === undefined ? guess : result.refused;
    setText(this.#refusal, refused ? this.#inWords(refused, tile.entry) : "");
    clearTimeout(this.#timer);
    if (refused) this.#timer = setTimeout(() => setText(this.#refusal, ""), REFUSAL_MS);
  }

  /** For a client that hears no answer. */
  #guess(entry: CatalogEntry): UseRefusal | null {
    const { player, nowMs = 0 } = this.#shown ?? {};
    const { readyMs = 0, readyInTurns } = player?.effects[entry.effect] ?? {};
    if (!player?.alive) return "dead";
    if (player.control.mode === "hold" && !entry.use?.whileHeld) return "held";
    if (readyMs > nowMs || readyInTurns) return "cooldown";
    return lackOf(player, entry) ? "cost" : null;
  }

  #inWords(refused: UseRefusal, entry: CatalogEntry): string {
    if (!this.#shown) return "";
    const { player, labels } = this.#shown;
    const [{ words }, name] = [labels, labels.name(entry)];
    const costs = Object.keys(entry.terms?.cost ?? {});
    const lack = costs.length === 1 ? costs[0] : player && lackOf(player, entry);
    if (refused === "cost") return lack ? words.notEnough(labels.resource(lack, entry)) : words.cannotPay(name);
    if (refused === "cooldown") return words.notReady(name);
    if (refused === "target") return words.noTarget;
    return refused === "held" || refused === "dead" ? words[refused] : words.cannotUse(name);
  }
}
