// Hands files to the core as one config, and traces what it says back to them.
import {
  type Config,
  createWorldSync,
  HitwireError,
  type Refusal,
  type ResolvedConfig,
  type Warning,
} from "../index.js";
import { describe, type Problem, type Source, trace } from "../mods/problems.js";
import type { Mechanic } from "../mods/types.js";

export function configOf(sources: readonly Source[]): Config {
  const config: { [Key in Mechanic]?: string } & { packs?: string[] } = {};
  for (const { kind, text } of sources) {
    if (kind === "pack") config.packs = [...(config.packs ?? []), text];
    else if (kind !== "config") config[kind] = text;
  }
  return config;
}

/** The errors of settings files that come after another for the same mod. */
export function rivals(sources: readonly Source[]): Problem[] {
  return sources.flatMap((source) => {
    const first = sources.find(({ kind }) => kind === source.kind) ?? source;
    if (source.kind === "pack" || first === source) return [];
    const message = `The file sets the same mod as ${first.file}; keep one of them.`;
    return [{ file: source.file, severity: "error", message }];
  });
}

/** The game's declarations, which a mod may use without declaring them itself. */
export type GameStats = Config["stats"];

/** What the core says of these files together: the config with its warnings, or else a refusal. */
export function judge(
  sources: readonly Source[],
  stats?: GameStats,
): { config: ResolvedConfig; warnings: Warning[] } | HitwireError {
  try {
    const whole = sources.find(({ kind }) => kind === "config")?.text;
    const world = createWorldSync(whole ?? { ...configOf(sources), stats });
    const { config, warningDetails: warnings } = world;
    world.dispose();
    return { config, warnings };
  } catch (error) {
    if (error instanceof HitwireError && error.code !== "wasm_unavailable") return error;
    throw error;
  }
}

/** The part of a refusal that would stand whatever stats the game declares, if any. */
export function apartFromStats(error: HitwireError): HitwireError | undefined {
  const [first, ...others] = [error, ...(error.others ?? [])].filter(
    ({ message }) => !message.includes("is not a declared stat"),
  );
  return (
    first && new HitwireError({ ...first, message: first.message, others: others.length > 0 ? others : undefined })
  );
}

/** The same error, with the file at the start of each message. */
export function namingFiles(error: HitwireError, sources: readonly Source[], dir: string): HitwireError {
  const named = (refusal: Refusal): Refusal => ({
    code: refusal.code,
    path: refusal.path,
    message: describe(trace(refusal, "error", sources, dir)),
    ...(refusal.line ? { line: refusal.line, column: refusal.column } : {}),
  });
  return new HitwireError({ ...named(error), ...(error.others ? { others: error.others.map(named) } : {}) });
}
