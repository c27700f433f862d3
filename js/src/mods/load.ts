// Finds the mods that the core accepts together, and the config that they make.
import { HitwireError, type Refusal } from "../error.js";
import type { Config } from "../types.js";
import { compatible, type Verdicts } from "./dependencies.js";
import type { Accepted, Game } from "./game.js";
import { Field } from "./manifest.js";
import { describe, type Source, trace } from "./problems.js";
import { textOf } from "./text.js";
import type { Mechanic, Mod, Settings } from "./types.js";

export interface Loaded {
  readonly mods: readonly Mod[];
  readonly config: Config;
  readonly accepted: Accepted;
  readonly verdicts: Verdicts;
  readonly warnings: ReadonlyMap<Mod, readonly string[]>;
}

/** A mod as it goes into a config: a pack's text, or a mechanic's settings. */
interface Part {
  readonly mod: Mod;
  readonly source: Source;
  readonly value: string | Settings;
  readonly warnings: readonly string[];
}

/** A player reads these in a list of mods. */
const MAX_ERRORS_TOLD = 5;

function invalid({ id }: Mod, messages: readonly string[]) {
  const more = messages.length - MAX_ERRORS_TOLD;
  const lines = more > 0 ? [...messages.slice(0, MAX_ERRORS_TOLD), `There are ${more} more.`] : messages;
  return { id, reason: "invalid", message: lines.join("\n") } as const;
}

/** What the core found in one file, with its place. */
function told(found: Omit<Refusal, "code">, source: Source): string {
  const origin = found.origin?.file ? { ...found.origin, file: source.kind } : found.origin;
  return describe(trace({ ...found, origin, message: found.message }, "error", [source], source.file));
}

const refusalsOf = (error: HitwireError): Refusal[] => [error, ...(error.others ?? [])];

/** What a settings file names goes over the game's settings, and the rest of those stay. So do the game's shapes. */
function layered(game: Game, kind: Mechanic, text: string, read: Settings): Settings {
  const own: Settings | undefined = game.resolved[kind];
  if (!own) return read;
  const json = Field.parse(text).entries.map(([key]) => key);
  const cfg = text.match(/^\s*\w+(?=\s*=)/gm) ?? [];
  const named = new Set([...json, ...cfg].map((key) => key.trim().toLowerCase()));
  const settings = {
    ...own,
    ...Object.fromEntries(Object.entries(read).filter(([key]) => named.has(key.toLowerCase()))),
  };
  return kind === "shapeChanger"
    ? { ...settings, forms: { ...(read.forms as object), ...(own.forms as object) } }
    : settings;
}

/** A mod's part, or else the errors of its settings file. */
async function partOf(game: Game, mod: Mod): Promise<Part | string[]> {
  const source = { kind: mod.kind, file: mod.folder + mod.file, text: textOf(mod.files[mod.file]) };
  if (mod.kind === "pack") return { mod, source, value: source.text, warnings: [] };
  const verdict = await game.judge({ [mod.kind]: source.text });
  if (verdict instanceof HitwireError) return refusalsOf(verdict).map((refusal) => told(refusal, source));
  const value = layered(game, mod.kind, source.text, verdict.config[mod.kind] ?? {});
  return { mod, source, value, warnings: verdict.warnings.map((warning) => told(warning, source)) };
}

/** Of two packs that declare a stat, the first by id wins. So a stat of the game's pack that a mod declares is made the game's. */
function statsOf({ given, resolved }: Game, packs: readonly Part[]): Pick<Config, "stats"> {
  const declared = [...resolved.packs]
    .sort((a, b) => (a.id < b.id ? 1 : -1))
    .flatMap(({ stats }) => Object.entries(stats ?? {}));
  if (declared.length === 0) return {};
  const ofMods = new Set(
    packs.flatMap(({ source }) =>
      Field.parse(source.text)
        .at("stats")
        .entries.map(([name]) => name),
    ),
  );
  const contested = declared.filter(([name]) => ofMods.has(name));
  return contested.length > 0 ? { stats: { ...Object.fromEntries(contested), ...given.stats } } : {};
}

const packsAmong = (parts: readonly Part[]): Part[] => parts.filter(({ mod }) => mod.kind === "pack");

function configOf(game: Game, parts: readonly Part[]): Config {
  const packs = packsAmong(parts);
  return {
    ...game.given,
    ...Object.fromEntries(parts.filter((part) => !packs.includes(part)).map(({ mod, value }) => [mod.kind, value])),
    ...statsOf(game, packs),
    packs: [...(game.given.packs ?? []), ...packs.map(({ source }) => source.text)],
  };
}

/** The messages of what the core found, for each part that any of it is about. */
function byPart(found: readonly Omit<Refusal, "code">[], game: Game, parts: readonly Part[]): Map<Part, string[]> {
  const files = new Map<string | null | undefined, Part>(parts.map((part) => [part.mod.kind, part]));
  for (const [index, part] of packsAmong(parts).entries())
    files.set(`packs[${game.resolved.packs.length + index}]`, part);
  const messages = new Map<Part, string[]>();
  for (const finding of found) {
    const part = files.get(finding.origin?.file);
    if (part) messages.set(part, [...(messages.get(part) ?? []), told(finding, part.source)]);
  }
  return messages;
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
    const verdict = await game.judge(configOf(game, some));
    const isUnexplained = verdict instanceof HitwireError && byPart(refusalsOf(verdict), game, some).size === 0;
    [fine, failing] = isUnexplained ? [fine, middle] : [middle, failing];
  }
  const part = bySize[fine];
  if (!part) throw error;
  return new Map([[part, [`${part.source.file}: It does not fit with the rest. ${error.message}`]]]);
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
  // Setting one aside can bring back its older version, or a mod that it was in conflict with.
  for (;;) {
    const verdicts = new Map(aside);
    const parts = compatible(mods, game.provided, verdicts).map((mod) => known.get(mod) as Part);
    const config = configOf(game, parts);
    const accepted = await game.judge(config);
    if (accepted instanceof HitwireError) {
      const named = byPart(refusalsOf(accepted), game, parts);
      for (const [{ mod }, messages] of named.size > 0 ? named : await culprit(game, parts, accepted))
        aside.set(mod, invalid(mod, messages));
      continue;
    }
    const found = byPart(accepted.warnings, game, packsAmong(parts));
    const warnings = new Map(
      parts.map((part) => [part.mod, [...part.mod.warnings, ...part.warnings, ...(found.get(part) ?? [])]]),
    );
    return { mods: parts.map(({ mod }) => mod), config, accepted, verdicts, warnings };
  }
}
