// Traces what the core says of a config back to the files that it was made of.
import type { Refusal } from "../error.js";
import type { Mechanic } from "./types.js";

/** A file's text, and what it is meant as. */
export interface Source {
  readonly kind: Mechanic | "pack" | "config";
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

/** What the core found, as a problem of its file. One that is about no single file is laid to `whole`. */
export function trace(
  { origin, message, line, column }: Omit<Refusal, "code">,
  severity: Problem["severity"],
  sources: readonly Source[],
  whole: string,
): Problem {
  const where = line ? { line, column } : {};
  if (!origin) return { file: whole, ...where, severity, message };
  const packs = sources.filter(({ kind }) => kind === "pack");
  const source =
    sources.find(({ kind }) => kind === origin.file) ?? packs.find((_, index) => `packs[${index}]` === origin.file);
  const subject = source
    ? origin.key || "The file"
    : [origin.file, origin.key].filter(Boolean).join(".") || "The config";
  return { file: source?.file ?? whole, ...where, severity, message: `${subject} ${origin.reason}` };
}

/** A place, as editors and terminals link it. */
export function label({ file, line, column }: Spot): string {
  return line ? `${file}:${line}:${column}` : file;
}

export function describe(problem: Problem): string {
  return `${label(problem)}: ${problem.message}`;
}
