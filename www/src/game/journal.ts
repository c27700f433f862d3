import type { Command, Hit, Id, Output } from "hitwire";
import type { LoggedCall, LoggedHit } from "../types.ts";
import type { Witness } from "./fight.ts";
import type { Fight } from "./model.ts";

const CALLS_KEPT = 200;
/** Enough for one entity's hits to outlast a brawl around it. */
const HITS_KEPT = 500;

function keep<T>(list: T[], item: T, limit: number): void {
  if (list.push(item) > limit) list.shift();
}

/** The latest calls and hits, for the inspector. */
export class Journal implements Witness {
  calls: LoggedCall[] = [];
  hits: LoggedHit[] = [];
  readonly #fight: Fight;
  /** Whether the game's hit that is on its way is listed already. */
  #isExplained = false;

  constructor(fight: Fight) {
    this.#fight = fight;
  }

  called(command: Command, result: unknown): void {
    const { events = [], directives } = result as Partial<Output>;
    if (command.op === "tick" && events.length === 0 && directives?.length === 0) return;
    const { frame } = this.#fight.progress;
    keep(this.calls, { frame, command, result }, CALLS_KEPT);
    for (const event of events) {
      if (event.type !== "damaged" || (event.effect === null && this.#isExplained)) continue;
      const { timeMs, source, entity: target } = event;
      keep(this.hits, { frame, timeMs, source, target, names: this.#namesOf([source, target]), event }, HITS_KEPT);
    }
  }

  /** A hit can be explained only before it lands. */
  willHit(hit: Hit): void {
    const { world, progress, script } = this.#fight;
    const { frame } = progress;
    // Explaining doubles a hit's cost, and one swing through a crowd is hundreds of hits.
    this.#isExplained = !script.crowded || this.hits.at(-1)?.frame !== frame;
    if (!this.#isExplained) return;
    const explanation = world.explain(hit);
    const { source = null, target, amount: asked } = hit;
    const names = this.#namesOf([source, target, ...explanation.steps.map((step) => step.target)]);
    const striker = source !== null && hit.tags?.includes("melee") ? this.#fight.actors.get(source) : undefined;
    const usual = striker?.creature.traits.damage ?? asked;
    keep(this.hits, { frame, timeMs: world.timeMs, source, target, names, usual, asked, explanation }, HITS_KEPT);
  }

  /** Forgets what came after a frame. */
  rewind(frame: number): void {
    this.calls = this.calls.filter((call) => call.frame <= frame);
    this.hits = this.hits.filter((hit) => hit.frame <= frame);
  }

  #namesOf(ids: readonly (Id | null)[]): Map<Id, string> {
    const { entities } = this.#fight.view;
    return new Map(ids.filter((id) => id !== null).map((id) => [id, entities.get(id)?.name ?? String(id)]));
  }
}
