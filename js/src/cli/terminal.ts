// All that the command prints goes through here, so that no file's text can steer the terminal.
import { label } from "../mods/problems.js";
import type { Problem } from "../mods.js";
import { escaped } from "../node/escape.js";

const STYLES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33, magenta: 35, cyan: 36 } as const;
export type Style = keyof typeof STYLES;
export type Span = string | readonly [Style, string];

export const EXIT = { fine: 0, failed: 1, unusable: 2 } as const;

export function isInteractive(stream: NodeJS.WriteStream): boolean {
  return Boolean(stream.isTTY) && process.env.TERM !== "dumb";
}

function hasColor(stream: NodeJS.WriteStream): boolean {
  const { NO_COLOR, FORCE_COLOR } = process.env;
  if (NO_COLOR) return false;
  return FORCE_COLOR ? FORCE_COLOR !== "0" : isInteractive(stream);
}

function writeLine(stream: NodeJS.WriteStream, spans: readonly Span[]): void {
  if (!stream.writable) return;
  const parts = spans.map((span) => {
    if (typeof span === "string") return escaped(span);
    return hasColor(stream) ? `\x1b[${STYLES[span[0]]}m${escaped(span[1])}\x1b[0m` : escaped(span[1]);
  });
  stream.write(`${parts.join("")}\n`);
}

export function print(...spans: Span[]): void {
  writeLine(process.stdout, spans);
}

export function complain(...spans: Span[]): void {
  writeLine(process.stderr, spans);
}

export function printLines(text: string): void {
  for (const line of text.split("\n")) print(line);
}

/** The escapes are JSON's own, so it parses to the same data. */
export function printJson(value: unknown): void {
  printLines(JSON.stringify(value, null, 2));
}

export function printWarnings(warnings: readonly string[]): void {
  for (const warning of warnings) complain(["yellow", "warning: "], warning);
}

/** Returns how many are errors. */
export function printProblems(problems: readonly Problem[]): number {
  for (const { severity, message, ...spot } of problems)
    print(["bold", `${label(spot)}: `], [severity === "error" ? "red" : "yellow", `${severity}: `], message);
  return problems.filter(({ severity }) => severity === "error").length;
}

export function printTable([header, ...rows]: string[][]): void {
  const cells = [header, ...rows].map((row) => row.map(escaped));
  const widths = header.map((_, column) => cells.reduce((most, row) => Math.max(most, row[column].length), 0));
  for (const [index, row] of cells.entries()) {
    const line = `  ${row.map((cell, column) => cell.padEnd(widths[column])).join("  ")}`.trimEnd();
    print(index === 0 ? ["dim", line] : line);
  }
}

/** A reader that leaves early, as `head` does, is no fault, and the exit code still tells the result. */
export function tolerateClosedPipes(): void {
  for (const stream of [process.stdout, process.stderr]) {
    stream.on("error", ({ code, message }: NodeJS.ErrnoException) => {
      if (code === "EPIPE" || code === "EOF") return;
      if (stream === process.stdout) complain(`Cannot write the output: ${message}`);
      process.exit(EXIT.unusable);
    });
  }
}

export function figure(value: number, decimals = 2): string {
  return String(Number(value.toFixed(decimals)));
}

export function seconds(ms: number): string {
  return `${figure(ms / 1000, 3)} s`;
}

export function plural(count: number, noun: string): string {
  return `${count.toLocaleString("en-US")} ${noun}${count === 1 ? "" : "s"}`;
}
