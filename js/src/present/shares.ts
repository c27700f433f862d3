// Room that mods share. One that floods it loses its own things, and never crowds out one that asks for little.

export interface Owned {
  /** Whose it is: a mod's id, as a rule. */
  readonly owner: string | undefined;
  /** How much of the room it takes. By default, 1. */
  readonly weight?: number;
}

const claimOf = (owner: string | undefined): number => (owner === ":blackFlash" ? 0.5 : 1);

export class Shares<Item extends Owned> {
  /** Oldest first. */
  readonly items = new Set<Item>();
  readonly #room: number;
  readonly #owners = new Map<string | undefined, { weight: number; items: Set<Item> }>();
  #weight = 0;

  constructor(room: number) {
    this.#room = room;
  }

  /**
   * What must go before this fits: the oldest of the owner that has most, counting this too, or two floods would
   * take each other's room in turn. Black Flash's counts for half, so that it wins a tie.
   */
  inTheWayOf({ owner, weight = 1 }: Owned): Item | undefined {
    if (this.#weight + weight <= this.#room) return undefined;
    let largest = this.#owners.get(owner);
    let most = largest ? (largest.weight + weight) * claimOf(owner) : 0;
    for (const [other, share] of this.#owners) {
      if (share.weight * claimOf(other) > most) [largest, most] = [share, share.weight * claimOf(other)];
    }
    return largest?.items.values().next().value;
  }

  add(item: Item): void {
    const share = this.#owners.get(item.owner) ?? { weight: 0, items: new Set() };
    this.#owners.set(item.owner, share);
    this.items.add(item);
    share.items.add(item);
    share.weight += item.weight ?? 1;
    this.#weight += item.weight ?? 1;
  }

  delete(item: Item): void {
    const share = this.#owners.get(item.owner);
    if (!share?.items.delete(item)) return;
    this.items.delete(item);
    share.weight -= item.weight ?? 1;
    this.#weight -= item.weight ?? 1;
    if (share.items.size === 0) this.#owners.delete(item.owner);
  }
}
