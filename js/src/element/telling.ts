// Puts problems and plans in a player's words, with mods under the names that the list has for them.
import type { Languages } from "../mods/languages.js";
import { describe, mainFaults } from "../mods/problems.js";
import { lookUp } from "../mods/translate.js";
import type { FetchFault, Mod, ModEntry, Plan, Problem } from "../mods/types.js";
import { messageOf } from "./dom.js";
import { WORDS } from "./words.js";

export function failureOf(error: unknown): string {
  const reason = (error as { reason?: FetchFault } | null)?.reason;
  return reason ? WORDS.notFetched(reason, messageOf(error)) : messageOf(error);
}

export class Teller {
  readonly #entries: readonly ModEntry[];
  readonly #locale: Languages;

  constructor(entries: readonly ModEntry[], locale: Languages) {
    this.#entries = entries;
    this.#locale = locale;
  }

  /** By the mod's own locales, as one that is off or skipped is not in the library's `translate`. */
  translate({ locales }: Pick<Mod, "locales">, text: string): string {
    return lookUp(locales, text, this.#locale) ?? text;
  }

  /** Whether it is a file of settings for a mechanic that the game has anyway. */
  isPreset(mod: Mod): boolean {
    return (
      mod.kind !== "pack" &&
      this.#entries.some((one) => one.source === "game" && one.mod.id === mod.id && one.mod !== mod)
    );
  }

  /** Whether the player's settings for it stay when it is removed. */
  keepsSettings({ id, kind }: Mod): boolean {
    return kind !== "pack" || this.#entries.some(({ source, mod }) => source === "bundled" && mod.id === id);
  }

  name(mod: Mod): string {
    const name = this.translate(mod, mod.name);
    return this.isPreset(mod) ? WORDS.presetName(name) : name;
  }

  /** Why a mod does not load. */
  faults(problems: readonly Problem[]): string {
    const { told, more } = mainFaults(problems);
    const lines = told.map((problem) => this.problem(problem));
    return [...lines, ...(more > 0 ? [WORDS.moreMistakes(more)] : [])].join("\n");
  }

  /** A mistake in a file keeps its place, for the mod's author. What a player can put right has none. */
  problem(problem: Problem): string {
    const { code, other = "", range = "*", version = null, param = "" } = problem;
    const [own, found] = [this.#modOf(problem.mod), this.#modOf(other)];
    const name = found ? this.name(found) : `“${other}”`;
    if (code === "conflict") return WORDS.conflict(name);
    if (code === "needs_absent") return WORDS.needsAbsent(range === "*" ? name : `${name} ${range}`);
    if (code === "needs_disabled") return WORDS.needsDisabled(name);
    if (code === "needs_skipped") return WORDS.needsSkipped(name);
    if (code === "needs_version") return WORDS.needsVersion(name, range, version);
    if (code === "duplicate") return WORDS.duplicate(version);
    if (code === "id_of_game") return WORDS.idOfGame;
    if (code === "set_conflict") return WORDS.setConflict(name, problem.winner === problem.mod);
    if (code !== "setting" || !own) return describe(problem);
    return WORDS.settingLeftOut(this.translate(own, own.schema.properties[param]?.title ?? param));
  }

  /** What to ask before a plan is applied, if anything. `subject` is the mod that the player is turning off or removing. */
  question({ stops, downgrades, retunes }: Plan, subject?: string): string {
    const stopped = stops.filter(({ mod }) => mod.id !== subject).map(({ mod }) => this.name(mod));
    const replaced = retunes.filter(({ old }) => Object.keys(old).length > 0).map(({ mod }) => this.name(mod));
    const costs = [
      ...downgrades.map(({ mod, old }) => WORDS.willGoBack(this.name(old), old.version, mod.version)),
      ...unlessNone(WORDS.willStop, stopped),
      ...unlessNone(WORDS.willRetune, replaced),
    ];
    return costs.length > 0 ? [...costs, WORDS.askGoOn].join(" ") : "";
  }

  /** What a plan that has been applied did, beyond what the switch of `subject` shows. */
  outcome({ installs, updates, downgrades, removes, kept, retunes, starts, stops }: Plan, subject?: string): string {
    const arrivals = [...installs, ...[...updates, ...downgrades].map(({ mod }) => mod)];
    const isOther = ({ id }: Mod) => id !== subject && !arrivals.some((mod) => mod.id === id);
    const names = (mods: readonly Mod[]) => mods.map((mod) => this.name(mod));
    const titles = (mods: readonly Mod[]) => mods.map((mod) => this.#title(mod));
    const entryOf = ({ hash }: Mod) => this.#entries.findLast(({ mod }) => mod.hash === hash);
    const reasonOf = (mod: Mod) => entryOf(mod)?.skipped?.reason;
    const idleness = (mod: Mod) => entryOf(mod)?.idle ?? "";
    const idle = arrivals.filter(idleness);
    const again = updates.filter(({ mod, old }) => mod.version === old.version).map(({ mod }) => mod);
    const raised = updates.map(({ mod }) => mod).filter((mod) => !again.includes(mod));
    return [
      ...unlessNone(WORDS.installed, titles(installs)),
      ...unlessNone(WORDS.reinstalled, titles(again)),
      ...unlessNone(
        WORDS.updated,
        raised.map((mod) => WORDS.toVersion(this.name(mod), mod.version)),
      ),
      ...downgrades.map(({ mod }) => WORDS.wentBack(this.name(mod), mod.version)),
      ...unlessNone(WORDS.removed, titles(removes)),
      ...unlessNone(WORDS.retuned, names(retunes.map(({ mod }) => mod))),
      ...kept.filter(({ reason }) => reason === "newer").map(({ old }) => WORDS.keptNewer(this.#title(old))),
      ...unlessNone(WORDS.areOff, names(arrivals.filter((mod) => reasonOf(mod) === "disabled"))),
      ...unlessNone(WORDS.cannotLoad, names(arrivals.filter((mod) => (reasonOf(mod) ?? "disabled") !== "disabled"))),
      ...unlessNone((idlers) => WORDS.areIdle(idlers, idleness(idle[0])), names(idle)),
      ...unlessNone(WORDS.stopped, names(stops.map(({ mod }) => mod).filter(isOther))),
      ...unlessNone(WORDS.started, names(starts.filter((mod) => isOther(mod) && !idleness(mod)))),
    ].join(" ");
  }

  /** What a plan left out for a fault. */
  failures({ kept, unreadable }: Plan): string {
    const failed = kept.filter(({ reason }) => reason === "fails");
    return [
      ...unreadable.map(describe),
      ...failed.map(({ old, problems }) => `${WORDS.keptWorking(this.#title(old))}\n${this.faults(problems)}`),
    ].join("\n");
  }

  #title(mod: Mod): string {
    return [this.name(mod), mod.version].filter(Boolean).join(" ");
  }

  /** The one that loads, of those with an id. */
  #modOf(id: string | null): Mod | undefined {
    const entries = this.#entries.filter(({ mod }) => mod.id === id);
    return (entries.find(({ skipped }) => !skipped) ?? entries.at(-1))?.mod;
  }
}

const unlessNone = (words: (names: readonly string[]) => string, names: readonly string[]): string[] =>
  names.length > 0 ? [words(names)] : [];
