import type { PlayedStep } from "../harness/run.js";
import type { AreaResult, DamageResult, Directive, Event, Point, TickResult, UseResult } from "../index.js";
import type { EventOf } from "../view.js";
import { figure, plural, print, type Style, seconds } from "./terminal.js";

type Line = readonly [Style | null, string];

function fields({ type, timeMs: _, ...rest }: Event | Directive): Line {
  const pairs = Object.entries(rest).map(([key, value]) => ` ${key}=${JSON.stringify(value)}`);
  return ["dim", type + pairs.join("")];
}

function tellDamage({ entity, source, amount, health, tags, effect }: EventOf<"damaged">): string {
  const what = source === null || effect !== null ? `${entity} takes` : `${source} hits ${entity} for`;
  const cause = effect === null ? "" : ` from ${effect}`;
  return `${what} ${figure(amount)}${cause}${tags.length > 0 ? ` [${tags.join(", ")}]` : ""}, ${figure(health)} left`;
}

function place({ x, y, z }: Point): string {
  return (z ? [x, y, z] : [x, y]).map((axis) => figure(axis)).join(", ");
}

function tellEffect(event: EventOf<"effectApplied">): string {
  const { entity, effect, stacks, endsMs, remainingTurns, readyMs = 0, readyInTurns } = event;
  return [
    `${entity} gains ${effect}`,
    stacks > 1 ? ` ×${stacks}` : "",
    endsMs === null ? "" : ` until ${seconds(endsMs)}`,
    remainingTurns === undefined ? "" : ` for ${plural(remainingTurns, "turn")}`,
    readyMs > event.timeMs ? `, ready at ${seconds(readyMs)}` : "",
    readyInTurns ? `, ready in ${plural(readyInTurns, "turn")}` : "",
  ].join("");
}

function tellStats({ entity, stats }: EventOf<"stats">): string {
  const told = Object.entries(stats).map(([name, value]) =>
    value === null ? `no ${name}` : `${name} ${figure(value)}`,
  );
  return `${entity} has ${told.join(", ")}`;
}

function tellEvent(event: Event): Line {
  const who = "entity" in event ? String(event.entity) : "";
  switch (event.type) {
    case "spawned":
      return [null, `${who} spawns as ${event.role}`];
    case "despawned":
      return [null, `${who} despawns`];
    case "vitals":
      return ["dim", `${who} has ${figure(event.health)} of ${figure(event.maxHealth)} health`];
    case "damaged":
      return [null, tellDamage(event)];
    case "healed":
      return ["green", `${who} heals ${figure(event.amount)}, to ${figure(event.health)}`];
    case "died":
      return ["red", `${who} dies${event.killer === null ? "" : `, killed by ${event.killer}`}`];
    case "vanished":
      return ["red", `${who} vanishes`];
    case "blackFlash":
      return [
        "magenta",
        `${event.source} lands a Black Flash on ${event.target} (streak ${event.streak}): ${figure(event.base)} becomes ${figure(event.amount)}`,
      ];
    case "streakEnded":
      return ["magenta", `${who} ends a streak of ${event.streak}`];
    case "digivolutionStarted":
      return ["magenta", `${who} starts to evolve into ${event.form}, which takes ${seconds(event.durationMs)}`];
    case "digivolutionFinished":
      return ["magenta", `${who} has evolved into ${event.form}, at ${figure(event.scale)} times the size`];
    case "revealed":
      return ["cyan", `${who} is revealed`];
    case "disguised":
      return ["cyan", `${who} hides in its disguise`];
    case "disguiseDropped":
      return ["cyan", `${who} drops its disguise for good (${event.cause})`];
    case "wanderStarted":
      return ["cyan", `${who} starts to wander`];
    case "shapeChanged":
      return ["cyan", `${who} changes from ${event.from} to ${event.to} (${event.cause})`];
    case "shapeChangeRefused":
      return ["yellow", `${who} cannot change shape (${event.reason})`];
    case "itemDestroyed":
      return ["yellow", `${who} loses ${event.item}, having no ${event.slot} slot for it`];
    case "effectApplied":
      return ["cyan", tellEffect(event)];
    case "effectRemoved":
      return ["cyan", `${who} loses ${event.effect}`];
    case "stats":
      return ["dim", tellStats(event)];
    case "used":
      return ["magenta", `${who} uses ${event.effect}${event.target === null ? "" : ` on ${event.target}`}`];
    case "pushRequested": {
      const over = event.durationMs > 0 ? ` over ${seconds(event.durationMs)}` : "";
      return ["cyan", `the game is asked to push ${who} by ${place(event.offset)}${over}`];
    }
    case "summonRequested": {
      const { kind, position, lifetimeMs } = event.spec;
      const lasting = lifetimeMs === undefined ? "" : ` for ${seconds(lifetimeMs)}`;
      return ["cyan", `the game is asked to summon ${kind} for ${who}, at ${place(position)}${lasting}`];
    }
    case "packEvent":
      return ["magenta", `${who}: ${event.name} ${JSON.stringify(event.data)}`];
    case "packProblem":
      return ["yellow", `problem in ${event.effect}, at ${event.path}: ${event.message}`];
    default:
      return fields(event);
  }
}

/** Of the directives, a designer reads just what players would. */
function tellDirective(directive: Directive): Line | null {
  if (directive.type === "bolt") {
    const { effect, from, fromPosition, entity, position } = directive;
    return ["dim", `bolt "${effect}" from ${from ?? place(fromPosition)} to ${entity ?? place(position)}`];
  }
  if (!("text" in directive && "to" in directive)) return null;
  return ["dim", `${directive.type} to ${directive.to ?? "everyone"}: "${directive.text}"`];
}

/** What a step did that no event tells. */
function tellStep({ command, result, error }: PlayedStep): Line | null {
  if (error) return ["yellow", `${command.op} is refused (${error.code})`];
  if (command.op === "move")
    return ["dim", `${command.id} moves to ${command.x}, ${command.y}${command.z ? `, ${command.z}` : ""}`];
  if (command.op === "signal" && command.type !== "resume") {
    const name = command.type === "custom" ? command.name : command.type;
    return ["dim", `signal ${name} to ${command.entity ?? "everyone"}`];
  }
  if (command.op === "tick") {
    const { pendingMs } = result as TickResult;
    return pendingMs > 0 ? ["yellow", `a tick stops early, with ${seconds(pendingMs)} not played`] : null;
  }
  if (command.op === "use") {
    const { refused } = result as UseResult;
    return refused && ["yellow", `${command.entity} cannot use ${command.effect} (${refused})`];
  }
  if (command.op === "damageAll") {
    const told = (result as AreaResult).hits.flatMap(({ target, blocked }) =>
      blocked ? `${target} (${blocked})` : [],
    );
    return told.length > 0 ? ["dim", `a swing is blocked for ${told.join(", ")}`] : null;
  }
  if (command.op !== "damage") return null;
  const { blocked } = result as DamageResult;
  return blocked && ["dim", `a hit on ${command.target} is blocked (${blocked})`];
}

/** Prints steps as they are played. A line that comes again at once is counted rather than repeated. */
export class Timeline {
  readonly #verbose: boolean;
  #last: { line: Line; fromMs: number; toMs: number; count: number } | null = null;

  constructor(verbose: boolean) {
    this.#verbose = verbose;
  }

  add(step: PlayedStep): void {
    const { events = [], directives = [] } = step.output ?? {};
    const told = [
      { timeMs: step.timeMs, line: tellStep(step) },
      ...events.map((event) => ({ timeMs: event.timeMs, line: this.#verbose ? fields(event) : tellEvent(event) })),
      ...directives.map((one) => ({ timeMs: one.timeMs, line: this.#verbose ? fields(one) : tellDirective(one) })),
    ];
    for (const { timeMs, line } of told.sort((a, b) => a.timeMs - b.timeMs)) {
      if (!line) continue;
      if (this.#last?.line[1] !== line[1]) this.flush();
      this.#last ??= { line, fromMs: timeMs, toMs: timeMs, count: 0 };
      this.#last.toMs = timeMs;
      this.#last.count++;
    }
  }

  flush(): void {
    if (!this.#last) return;
    const { line, fromMs, toMs, count } = this.#last;
    const [style, words] = line;
    const text = count > 1 ? `${words}, ${count} times until ${seconds(toMs)}` : words;
    print(["dim", `${(fromMs / 1000).toFixed(3).padStart(9)} s  `], style ? [style, text] : text);
    this.#last = null;
  }
}
