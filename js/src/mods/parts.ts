// Puts mods into a config, and traces what the core says of that config back to them.
import { HitwireError, type Refusal } from "../error.js";
import type { Config } from "../types.js";
import type { Game } from "./game.js";
import { Field } from "./manifest.js";
import { describe, type Source, trace } from "./problems.js";
import { textOf } from "./text.js";
import type { Mechanic, Mod, Settings } from "./types.js";

/** A mod as it goes into a config: a pack's text, or a mechanic's settings. */
export interface Part {
  readonly mod: Mod;
  readonly source: Source;
  readonly value: string | Settings;
  readonly warnings: readonly string[];
}

/** What the core found in one file, with its place. */
function told(found: Omit<Refusal, "code">, source: Source): string {
  const origin = found.origin?.file ? { ...found.origin, file: source.kind } : found.origin;
  return describe(trace({ ...found, origin, message: found.message }, "error", [source], source.file));
}

export const refusalsOf = (error: HitwireError): Refusal[] => [error, ...(error.others ?? [])];

/** What a settings file names goes over the game's settings, and the rest of those stay. So do the game's shapes. */
function layered(game: Game, kind: Mechanic, text: string, read: Settings): Settings {
  const own: Settings | undefined = game.resolved[kind];
  if (!own) return read;
  const json = Field.parse(text).entries.map(([key]) => key);
  const cfg = text.match(/^[^\S\r\n]*\w+(?=[^\S\r\n]*=)/gm) ?? [];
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
export async function partOf(game: Game, mod: Mod): Promise<Part | string[]> {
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

export const packsAmong = (parts: readonly Part[]): Part[] => parts.filter(({ mod }) => mod.kind === "pack");

export function configOf(game: Game, parts: readonly Part[]): Config {
  const packs = packsAmong(parts);
  return {
    ...game.given,
    ...Object.fromEntries(parts.filter((part) => !packs.includes(part)).map(({ mod, value }) => [mod.kind, value])),
    ...statsOf(game, packs),
    packs: [...(game.given.packs ?? []), ...packs.map(({ source }) => source.text)],
  };
}

/** The messages of what the core found, for each part that any of it is about. */
export function byPart(
  found: readonly Omit<Refusal, "code">[],
  game: Game,
  parts: readonly Part[],
): Map<Part, string[]> {
  const files = new Map<string | null | undefined, Part>(parts.map((part) => [part.mod.kind, part]));
  for (const [index, part] of packsAmong(parts).entries())
    files.set(`packs[${game.resolved.packs.length + index}]`, part);
  // A player has never seen the config, so another pack goes by its id.
  const ids = [...game.resolved.packs, ...packsAmong(parts).map(({ mod }) => mod)].map(({ id }) => id);
  const named = (message: string) =>
    message.replace(/\bpacks\[(\d+)\]\./g, (whole, index) => (index in ids ? `${ids[index]}'s ` : whole));
  const messages = new Map<Part, string[]>();
  for (const finding of found) {
    const part = files.get(finding.origin?.file);
    if (part) messages.set(part, [...(messages.get(part) ?? []), named(told(finding, part.source))]);
  }
  return messages;
}
