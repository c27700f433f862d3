// Remembers what has been shown of late, so that frames which run again after a rollback do not show it twice.
import type { Jump } from "../symbols.js";
import type { Directive, Event } from "../types.js";

/** What tells two events or one-shots of one type and time apart. Amounts and texts do not, as a correction may change them. */
const IDENTITY = [
  ...["type", "timeMs", "entity", "target", "source", "from", "to", "mod"],
  ...["sound", "effect", "style", "layout", "icon", "cue", "name"],
];
/** In a game of turns time may stand still, and then nothing grows old. */
const MAX_REMEMBERED = 100_000;

interface Tally {
  readonly timeMs: number;
  shown: number;
  /** How often it has come in one run of its frame. Twins are no repeat: a Black Flash has two bursts of blood. */
  seen: number;
  run: number;
}

export class Shown {
  readonly #spanMs: number;
  readonly #tallies = new Map<string, Tally>();
  #run = 0;
  #latestMs = 0;
  #jump: Jump | undefined;

  constructor(spanMs: number) {
    this.#spanMs = spanMs;
  }

  /** Call it before each Output. With no followed world to tell of its last `jump`, any Output may be a frame run again. */
  begin(timeMs: number, jump: Jump | undefined): void {
    if (!jump || jump !== this.#jump) this.#startRun(jump ?? { fromMs: timeMs, toMs: timeMs });
    this.#jump = jump;
    this.#latestMs = Math.max(this.#latestMs, timeMs);
    for (const [key, tally] of this.#tallies) {
      if (!this.#isPastSpan(tally.timeMs, timeMs) && this.#tallies.size < MAX_REMEMBERED) break;
      this.#tallies.delete(key);
    }
  }

  /** Notes an event or a one-shot, and says whether to show it. */
  admits(item: Event | Directive): boolean {
    const key = JSON.stringify(IDENTITY.map((field) => Reflect.get(item, field)));
    const tally = this.#tallies.get(key) ?? { timeMs: item.timeMs, shown: 0, seen: 0, run: this.#run };
    this.#tallies.set(key, tally);
    tally.seen = tally.run === this.#run ? tally.seen + 1 : 1;
    tally.run = this.#run;
    if (tally.seen <= tally.shown) return false;
    tally.shown = tally.seen;
    return true;
  }

  #startRun({ fromMs, toMs }: Jump): void {
    this.#run++;
    this.#latestMs = Math.max(this.#latestMs, fromMs);
    if (!this.#isPastSpan(toMs, this.#latestMs)) return;
    // Further back than any rollback is a loaded save, and what follows it happens afresh.
    this.#tallies.clear();
    this.#latestMs = toMs;
  }

  /** With some slack, as seven ticks of 1000 / 60 do not add up to exactly seven times that. */
  #isPastSpan(earlierMs: number, laterMs: number): boolean {
    return laterMs - earlierMs > this.#spanMs + 0.01;
  }
}
