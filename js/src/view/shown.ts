// Remembers what has been shown of late, so that frames which run again after a rollback do not show it twice.
import type { Jump } from "../symbols.js";
import type { Directive, Event } from "../types.js";

/** What tells two happenings of one type and time apart. Amounts and texts do not, as a correction may change them. */
const IDENTITY = [
  ...["type", "timeMs", "entity", "target", "source", "from", "to", "mod"],
  ...["sound", "effect", "style", "layout", "icon", "cue", "name"],
];
/** In a game of turns time may stand still, and then nothing grows old. */
const MOST_SIGHTINGS = 100_000;

interface Sighting {
  readonly timeMs: number;
  shown: number;
  /** How often it has come in one run of its frame. Twins are no repeat: a Black Flash has two bursts of blood. */
  seen: number;
  run: number;
}

export class Shown {
  readonly #spanMs: number;
  readonly #sightings = new Map<string, Sighting>();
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
    for (const [key, sighting] of this.#sightings) {
      if (!this.#isPastSpan(sighting.timeMs, timeMs) && this.#sightings.size < MOST_SIGHTINGS) break;
      this.#sightings.delete(key);
    }
  }

  /** Notes an event or a one-shot, and says whether to show it. */
  admits(happening: Event | Directive): boolean {
    const key = JSON.stringify(IDENTITY.map((field) => Reflect.get(happening, field)));
    const sighting = this.#sightings.get(key) ?? { timeMs: happening.timeMs, shown: 0, seen: 0, run: this.#run };
    this.#sightings.set(key, sighting);
    sighting.seen = sighting.run === this.#run ? sighting.seen + 1 : 1;
    sighting.run = this.#run;
    if (sighting.seen <= sighting.shown) return false;
    sighting.shown = sighting.seen;
    return true;
  }

  #startRun({ fromMs, toMs }: Jump): void {
    this.#run++;
    this.#latestMs = Math.max(this.#latestMs, fromMs);
    if (!this.#isPastSpan(toMs, this.#latestMs)) return;
    // Further back than any rollback is a loaded save, and what follows it happens afresh.
    this.#sightings.clear();
    this.#latestMs = toMs;
  }

  /** With some slack, as seven ticks of 1000 / 60 do not add up to exactly seven times that. */
  #isPastSpan(earlierMs: number, laterMs: number): boolean {
    return laterMs - earlierMs > this.#spanMs + 0.01;
  }
}
