// Finds the mods that the core accepts together, and the config that they make.
import { HitwireError } from "../error.js";
import type { Config } from "../types.js";
import { compatible, type Verdicts } from "./dependencies.js";
import type { Accepted, Game } from "./game.js";
import { byPart, configOf, type Part, packsAmong, partOf, refusalsOf } from "./parts.js";
import type { Mod } from "./types.js";

export interface Loaded {
  readonly mods: readonly Mod[];
  readonly config: Config;
  readonly accepted: Accepted;
  readonly verdicts: Verdicts;
  readonly warnings: ReadonlyMap<Mod, readonly string[]>;
}

/** A player reads these in a list of mods. */
const MAX_ERRORS_TOLD = 5;

function invalid({ id }: Mod, messages: readonly string[]) {
  const more = messages.length - MAX_ERRORS_TOLD;
  const lines = more > 0 ? [...messages.slice(0, MAX_ERRORS_TOLD), `There are ${more} more.`] : messages;
  return { id, reason: "invalid", message: lines.join("\n") } as const;
}

/** Whether the core refuses these for a reason that names none of them. Those that it names may lack a mod that is not among them. */
async function failUnexplained(game: Game, parts: readonly Part[]): Promise<boolean> {
  const verdict = await game.judge(configOf(game, parts));
  if (!(verdict instanceof HitwireError)) return false;
  const named = byPart(refusalsOf(verdict), game, parts);
  const rest = parts.filter((part) => !named.has(part));
  return named.size === 0 || failUnexplained(game, rest);
}

/**
 * For a refusal that names no mod, such as a total that is too large or a loop through the game's stats: the mod that
 * first causes one, with the smaller mods going in before the larger.
 */
async function culprit(game: Game, parts: readonly Part[], error: HitwireError): Promise<Map<Part, string[]>> {
  const bySize = [...parts].sort((a, b) => a.source.text.length - b.source.text.length);
  let [fine, failing] = [0, bySize.length];
  while (failing - fine > 1) {
    const middle = (fine + failing) >> 1;
    const some = parts.filter((part) => bySize.indexOf(part) < middle);
    [fine, failing] = (await failUnexplained(game, some)) ? [fine, middle] : [middle, failing];
  }
  const part = bySize[fine];
  if (!part) throw error;
  return new Map([[part, [`${part.source.file}: It does not fit with the rest. ${error.message}`]]]);
}

interface Settled extends Omit<Loaded, "mods" | "warnings"> {
  readonly parts: readonly Part[];
  /** The verdicts that hold whatever the other mods depend on. */
  readonly aside: Verdicts;
}

/** Sets more mods aside until the core accepts the rest. */
async function settle(game: Game, mods: readonly Mod[], known: Map<Mod, Part>, start: Verdicts): Promise<Settled> {
  const aside = new Map(start);
  // Setting one aside can bring back its older version, or a mod that it was in conflict with.
  for (;;) {
    const verdicts = new Map(aside);
    const parts = compatible(mods, game.provided, verdicts).map((mod) => known.get(mod) as Part);
    const config = configOf(game, parts);
    const accepted = await game.judge(config);
    if (!(accepted instanceof HitwireError)) return { parts, config, accepted, verdicts, aside };
    const named = byPart(refusalsOf(accepted), game, parts);
    for (const [{ mod }, messages] of named.size > 0 ? named : await culprit(game, parts, accepted))
      aside.set(mod, invalid(mod, messages));
  }
}

/** The core can name a good mod for a bad one's fault, as with a stat that both declare. So each is tried once more. */
async function retry(game: Game, mods: readonly Mod[], known: Map<Mod, Part>, first: Settled): Promise<Settled> {
  const suspects = [...first.aside.keys()].filter((mod) => known.has(mod));
  let best = first;
  for (const suspect of suspects.length > 1 ? suspects : []) {
    const next = await settle(game, mods, known, new Map([...best.aside].filter(([mod]) => mod !== suspect)));
    if (!next.aside.has(suspect) && !best.parts.some(({ mod }) => next.aside.has(mod))) best = next;
  }
  return best;
}

export async function load(game: Game, mods: readonly Mod[], disabled: readonly string[]): Promise<Loaded> {
  const aside: Verdicts = new Map();
  const known = new Map<Mod, Part>();
  for (const mod of mods) {
    if (disabled.includes(mod.id)) {
      aside.set(mod, { id: mod.id, reason: "disabled", message: `${mod.name} is off.` });
      continue;
    }
    const part = mod.errors.length > 0 ? [...mod.errors] : await partOf(game, mod);
    if (Array.isArray(part)) aside.set(mod, invalid(mod, part));
    else known.set(mod, part);
  }
  const { parts, config, accepted, verdicts } = await retry(game, mods, known, await settle(game, mods, known, aside));
  const found = byPart(accepted.warnings, game, packsAmong(parts));
  const warnings = new Map(
    parts.map((part) => [part.mod, [...part.mod.warnings, ...part.warnings, ...(found.get(part) ?? [])]]),
  );
  return { mods: parts.map(({ mod }) => mod), config, accepted, verdicts, warnings };
}
