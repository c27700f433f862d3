// Makes problems, and prints them. Nothing reads a message back.
import type { Origin } from "../error.js";
import type { Problem, ProblemCode } from "./types.js";

export interface Spot {
  readonly file: string | null;
  readonly line?: number | null | undefined;
  readonly column?: number | null | undefined;
}

/** Where a problem is, and what its message mentions. */
export type Details = Partial<Spot> & Partial<Omit<Problem, keyof Spot | "code" | "message">>;

/** Notes a problem of one of a mod's files. Its details are worked out only if it is told. */
export type Note = (file: string, code: ProblemCode, message: string, details?: () => Details) => void;

export function problem(code: ProblemCode, message: string, details: Details = {}): Problem {
  const { severity = "error", mod = null, file = null, line = null, column = null, path = null, ...more } = details;
  return { code, severity, mod, file, line, column, path, message, ...more };
}

export const warning = (code: ProblemCode, message: string, details?: Details): Problem =>
  problem(code, message, { ...details, severity: "warning" });

export const isError = ({ severity }: Problem): boolean => severity === "error";
export const isWarning = ({ severity }: Problem): boolean => severity === "warning";

/** The core's words for a problem, as they read beside its own file. */
export const wordsOf = ({ key, reason }: Origin): string => `${key || "The file"} ${reason}`;

/** A place, as editors and terminals link it. */
export function label({ file, line, column }: Spot): string {
  return line ? `${file}:${line}:${column}` : (file ?? "");
}

export function describe(problem: Problem): string {
  return problem.file ? `${label(problem)}: ${problem.message}` : problem.message;
}
