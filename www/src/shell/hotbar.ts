// A button and a number key for each ability that the player holds.
import type { CatalogEntry } from "hitwire";
import type { Bundle } from "hitwire/mods";
import { actionFor } from "../game/abilities.ts";
import type { GameSession } from "../game/session.ts";
import { wordsFor } from "../words.ts";
import { keyed } from "./widgets.ts";

const SLOTS = 9;

export class Hotbar {
  readonly #session: GameSession;
  readonly #row: HTMLElement;
  /** What the buttons' names were read from. */
  #bundle: Bundle | undefined;
  #abilities: CatalogEntry[] = [];
  #slots: { effect: string; button: HTMLButtonElement }[] = [];

  /** Make it after whatever fills `row` on a new scene, as its buttons go at the end. */
  constructor(session: GameSession, row: HTMLElement) {
    this.#session = session;
    this.#row = row;
    for (const event of ["scene", "config", "frame", "seek"] as const) session.on(event, () => this.#update());
    this.#update();
  }

  /** What a number key does, if its slot is filled. */
  commandFor(key: string): (() => void) | undefined {
    const slot = this.#slots[Number(key) - 1];
    return slot && (() => this.#session.act(actionFor(slot.effect)));
  }

  #reload(): void {
    this.#bundle = this.#session.mods.current;
    this.#abilities = this.#bundle.catalog.filter(({ use }) => use);
    this.#fill([]);
  }

  #update(): void {
    const { view, playerId, mods } = this.#session;
    if (mods.current !== this.#bundle) this.#reload();
    const effects = view.entities.get(playerId)?.effects ?? {};
    const held = this.#abilities.filter(({ effect }) => effect in effects).slice(0, SLOTS);
    if (held.length !== this.#slots.length || held.some(({ effect }, at) => effect !== this.#slots[at].effect))
      this.#fill(held);
    for (const { effect, button } of this.#slots) {
      const { readyMs = 0, readyInTurns = 0 } = effects[effect];
      button.ariaDisabled = String(readyMs > view.timeMs || readyInTurns > 0);
    }
  }

  #fill(abilities: CatalogEntry[]): void {
    for (const { button } of this.#slots) button.remove();
    this.#slots = abilities.map(({ effect }, at) => {
      const { name, description } = wordsFor(this.#session, effect);
      const key = String(at + 1);
      const button = keyed(() => this.#session.act(actionFor(effect)), name ?? effect, key);
      button.title = description ?? "";
      return { effect, button: this.#row.appendChild(button) };
    });
  }
}
