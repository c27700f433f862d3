// Hands files to the core as one config, and traces what it says back to them.
import { type Config, createWorldSync, HitwireError, type Refusal, type ResolvedConfig } from "../index.js";
import { readText } from "./files.js";
import type { Entry, Mod } from "./layout.js";

/** A file's text, and what it is meant as. */
export interface Source {
  readonly kind: Mod | "pack" | "config";
  readonly file: string;
  readonly text: string;
}

export interface Spot {
  readonly file: string;
  readonly line?: number | undefined;
  readonly column?: number | undefined;
}

export interface Problem extends Spot {
  readonly severity: "error" | "warning";
  readonly message: string;
}

export function readSources(entries: readonly Entry[]): Promise<Source[]> {
  const read = async ({ kind, folder, file }: Entry) => ({
    kind,
    file: file ?? folder,
    text: file ? await readText(file) : "",
  });
  return Promise.all(entries.map(read));
}

export function configOf(sources: readonly Source[]): Config {
  const config: { [Key in Mod]?: string } & { packs?: string[] } = {};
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

/** What the core says of these files together: the config with its warnings, or else a refusal. */
export function judge(sources: readonly Source[]): { config: ResolvedConfig; warnings: string[] } | HitwireError {
  try {
    const world = createWorldSync(sources.find(({ kind }) => kind === "config")?.text ?? configOf(sources));
    const { config, warnings } = world;
    world.dispose();
    return { config, warnings };
  } catch (error) {
    if (error instanceof HitwireError && error.code !== "wasm_unavailable") return error;
    throw error;
  }
}

/**
 * A sentence of the core, such as `packs[1].id (line 3, column 9) is…`, as a problem of its file.
 * One that is about no single file is laid to `whole`.
 */
export function trace(
  sentence: string,
  severity: Problem["severity"],
  sources: readonly Source[],
  whole: string,
): Problem {
  const [place = "", line, column] = / \(line (\d+), column (\d+)\)/.exec(sentence) ?? [];
  const [part = "", kind, index = 0] =
    /^(?:(blackFlash|digivolution|shapeChanger)|packs\[(\d+)\])/.exec(sentence) ?? [];
  const source = part ? sources.filter((source) => source.kind === (kind ?? "pack"))[Number(index)] : undefined;
  const said = sentence.replace(place, "");
  const rest = said.slice(part.length);
  const message = !source ? said : rest.startsWith(".") ? rest.slice(1) : `The file${rest}`;
  const where = line ? { line: Number(line), column: Number(column) } : {};
  return { file: source?.file ?? whole, ...where, severity, message };
}

/** A place, as editors and terminals link it. */
export function label({ file, line, column }: Spot): string {
  return line ? `${file}:${line}:${column}` : file;
}

export function describe(problem: Problem): string {
  return `${label(problem)}: ${problem.message}`;
}

/** The same error, with the file at the start of each message. */
export function namingFiles(error: HitwireError, sources: readonly Source[], dir: string): HitwireError {
  const named = ({ code, path, message, line, column }: Refusal): Refusal => ({
    code,
    path,
    message: describe(trace(message, "error", sources, dir)),
    ...(line ? { line, column } : {}),
  });
  return new HitwireError({ ...named(error), ...(error.others ? { others: error.others.map(named) } : {}) });
}
