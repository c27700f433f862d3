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

/** A player reads these in a list of mods. */
const MAX_FAULTS_TOLD = 5;

/** The first reasons why a mod does not load, and how many more there are. Letters that were lost may be the cause. */
export function mainFaults(problems: readonly Problem[]): { told: Problem[]; more: number } {
  const errors = problems.filter(isError);
  const isMistake = errors.some(({ other }) => other === undefined);
  const lost = isMistake ? problems.filter((one) => one.code === "encoding" && isWarning(one)) : [];
  const told = [...lost.slice(0, 1), ...errors];
  return { more: told.splice(MAX_FAULTS_TOLD).length, told };
}

/** The core's words for a problem, as they read beside its own file. */
export const wordsOf = ({ key, reason }: Origin): string => `${key || "The file"} ${reason}`;

/** A place, as editors and terminals link it. */
export function label({ file, line, column }: Spot): string {
  return line ? `${file}:${line}:${column}` : (file ?? "");
}

export function describe(problem: Problem): string {
  return problem.file ? `${label(problem)}: ${problem.message}` : problem.message;
}
