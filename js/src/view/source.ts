// What all the streams of one world share: one subscription, and one fold of its Outputs.
import type { Directive, Id, Output } from "../types.js";
import { State } from "./fold.js";
import { Turns } from "./turns.js";
import type { StreamWorld, ViewEntity } from "./types.js";

/** An Output, with what every stream must know of it. */
export interface News {
  readonly output: Output;
  /** The entities that may have come, gone, hidden or been revealed. */
  readonly changed: ReadonlySet<Id>;
  /** For each id that it spawns, the index of the last event that does. */
  readonly births: ReadonlyMap<Id, number>;
  /** For each name in a directive's text, the entities that go by it. */
  mentions(directive: Directive): Id[][];
}

interface Reader {
  read(news: News): void;
}

const sources = /* @__PURE__ */ new WeakMap<StreamWorld, Source>();

export class Source {
  readonly world: StreamWorld;
  readonly state = new State(undefined, undefined);
  readonly turns = new Turns();
  /** The entities that have had an effect from another. */
  readonly afflicted = new Set<Id>();
  readonly disguised = new Set<Id>();
  readonly #readers = new Set<Reader>();
  readonly #unsubscribe: () => void;
  readonly #teams = new Map<Id, string | undefined>();
  readonly #round = new Set<Reader>();
  #roundMs = 0;
  #users = 0;

  /** Each call needs a `leave`. */
  static of(world: StreamWorld): Source {
    const source = sources.get(world) ?? new Source(world);
    sources.set(world, source);
    source.#users++;
    return source;
  }

  private constructor(world: StreamWorld) {
    this.world = world;
    this.#fold(world.sync());
    const tell = (output: Output): void => this.#tell(output);
    this.#unsubscribe = world.subscribe((output) => this.turns.run(tell, output));
  }

  join(reader: Reader): void {
    this.#readers.add(reader);
    this.#endRound();
  }

  leave(reader: Reader): void {
    this.#readers.delete(reader);
    if (--this.#users > 0) return;
    this.#unsubscribe();
    sources.delete(this.world);
  }

  /** No event tells of a change of team, so teams are read again for each round of refreshes. */
  beginRefresh(reader: Reader): void {
    if (this.#round.has(reader) || this.#round.size === 0 || this.#roundMs !== this.world.timeMs) this.#endRound();
    this.#round.add(reader);
    this.#roundMs = this.world.timeMs;
  }

  teamOf(id: Id): string | undefined {
    if (!this.#teams.has(id)) this.#teams.set(id, this.world.has(id) ? this.world.get(id).team : undefined);
    return this.#teams.get(id);
  }

  #endRound(): void {
    if (this.#round.size > 0) this.#round.clear();
    if (this.#teams.size > 0) this.#teams.clear();
  }

  #tell(output: Output): void {
    this.#endRound();
    const news = this.#fold(output);
    for (const reader of this.#readers) {
      try {
        reader.read(news);
      } catch (error) {
        this.turns.fail(error);
      }
    }
  }

  #fold(output: Output): News {
    const { removed } = this.state.fold(output);
    const [changed, births] = [new Set<Id>(), new Map<Id, number>()];
    for (const [at, event] of output.events.entries()) {
      if (event.type === "spawned") {
        births.set(event.entity, at);
        changed.add(event.entity);
      } else if (event.type === "despawned") {
        changed.add(event.entity);
        this.afflicted.delete(event.entity);
        this.disguised.delete(event.entity);
      } else if (event.type === "effectApplied" && event.source !== null && event.source !== event.entity) {
        this.afflicted.add(event.entity);
      }
    }
    for (const directive of output.directives) {
      if (directive.type === "appearance") {
        if (this.disguised.delete(directive.entity) || directive.prop) changed.add(directive.entity);
        if (directive.prop) this.disguised.add(directive.entity);
      }
    }
    let named: Map<Directive, Id[][]> | undefined;
    const mentions = (directive: Directive): Id[][] => {
      if (!("text" in directive)) return [];
      named ??= new Map();
      if (!named.has(directive)) {
        const all = [...this.state.entities.values(), ...[...removed].map(({ entity }) => entity)];
        // Only a mod's text comes with what filled its placeholders.
        named.set(directive, namedIn(directive.args ? Object.values(directive.args) : [directive.text], all));
      }
      return named.get(directive) as Id[][];
    };
    return { output, changed, births, mentions };
  }
}

/** Only Latin letters and digits join a word, as other scripts may have no spaces. */
function hasWord(text: string, word: string): boolean {
  for (let at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + 1))
    if (!/\w/.test(text.charAt(at - 1) + text.charAt(at + word.length))) return true;
  return false;
}

/** A number is taken for an amount, though it may be a name too. */
function namedIn(texts: string[], entities: ViewEntity[]): Id[][] {
  const text = texts.join("\n");
  const named = new Map<string, Id[]>();
  for (const { id, name, kind } of entities) {
    for (const word of [name, kind]) {
      if (named.has(word as string)) named.get(word as string)?.push(id);
      else if (word && hasWord(text, word) && Number.isNaN(Number(word))) named.set(word, [id]);
    }
  }
  return [...named.values()];
}
