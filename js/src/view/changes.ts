// What a renderer must hear of one Output. The lists are reused, as a game makes thousands of Outputs a second.
import type { Directive, Event, Point } from "../types.js";
import type { Lasting, ViewEntity } from "./types.js";

/** An entity, with what the view keeps about it and does not show. */
export interface Entry {
  readonly entity: { -readonly [Key in keyof ViewEntity]: ViewEntity[Key] };
  /** Viewers that joined at different times know different ones. */
  position: Point;
  /** The last fold that changed its vitals, so that a fold tells of them once. */
  vitalsFold: number;
  /** Likewise for its stats. */
  statsFold: number;
  /** The last fold that made a new record of its effects. */
  effectsFold: number;
}

/** Keeps its room when cleared, which an array does not. */
export class List<Item> {
  size = 0;
  readonly #items: (Item | undefined)[] = [];

  at(index: number): Item {
    return this.#items[index] as Item;
  }

  push(item: Item): void {
    this.#items[this.size++] = item;
  }

  *[Symbol.iterator](): Iterator<Item> {
    for (let at = 0; at < this.size; at++) yield this.at(at);
  }

  clear(): void {
    while (this.size > 0) this.#items[--this.size] = undefined;
  }
}

export class Changes {
  readonly added = new List<Entry>();
  readonly directives = new List<Directive | Lasting>();
  /** Whom each directive concerned at the time, as one Output may reuse an id. */
  readonly directiveEntries = new List<Entry | undefined>();
  readonly vitals = new List<Entry>();
  readonly stats = new List<Entry>();
  readonly events = new List<Event>();
  /** Likewise for each event. */
  readonly eventEntries = new List<Entry | undefined>();
  readonly removed = new List<Entry>();

  addDirective(directive: Directive | Lasting, entry: Entry | undefined): void {
    this.directives.push(directive);
    this.directiveEntries.push(entry);
  }

  addEvent(event: Event, entry: Entry | undefined): void {
    this.events.push(event);
    this.eventEntries.push(entry);
  }

  clear(): void {
    this.added.clear();
    this.directives.clear();
    this.directiveEntries.clear();
    this.vitals.clear();
    this.stats.clear();
    this.events.clear();
    this.eventEntries.clear();
    this.removed.clear();
  }
}
