import type { Command, Hit, Output } from "hitwire";
import type { LoggedCall, LoggedHit } from "../types.ts";
import type { Fight, Witness } from "./fight.ts";

const CALLS_KEPT = 200;
const HITS_KEPT = 40;

function keep<T>(list: T[], item: T, limit: number): void {
  if (list.push(item) > limit) list.shift();
}

/** The latest calls and hits, for the inspector. */
export class Journal implements Witness {
  calls: LoggedCall[] = [];
  hits: (LoggedHit & { readonly frame: number })[] = [];
  readonly #fight: Fight;

  constructor(fight: Fight) {
    this.#fight = fight;
  }

  called(command: Command, result: unknown): void {
    const { events, directives } = result as Partial<Output>;
    if (command.op === "tick" && events?.length === 0 && directives?.length === 0) return;
    keep(this.calls, { frame: this.#fight.progress.frame, command, result }, CALLS_KEPT);
  }

  /** A hit can be explained only before it lands. */
  willHit(hit: Hit): void {
    const { world, view, progress, script } = this.#fight;
    const { frame } = progress;
    // One swing through a crowd would push every other hit off the list.
    if (script.crowded && this.hits.at(-1)?.frame === frame) return;
    const explanation = world.explain(hit);
    const ids = [hit.source ?? hit.target, hit.target, ...explanation.steps.map(({ target }) => target)];
    const names = new Map(ids.map((id) => [id, view.entities.get(id)?.name ?? String(id)]));
    keep(this.hits, { frame, timeMs: world.timeMs, hit, explanation, names }, HITS_KEPT);
  }

  /** Forgets what came after a frame. */
  rewind(frame: number): void {
    this.calls = this.calls.filter((call) => call.frame <= frame);
    this.hits = this.hits.filter((hit) => hit.frame <= frame);
  }
}
