// Polls, as change events miss renamed folders, links, network drives and container mounts.
import { statSync } from "node:fs";
import { HitwireError } from "../index.js";
import { escaped } from "./escape.js";

export interface Poll {
  readonly everyMs: number;
  /** Text that changes whenever a file that counts does. */
  readonly stampOf: () => string;
  /** The stamp of what is in force. */
  readonly loaded: string;
  /** `isWanted` turns false once the polling is stopped, or the files change again. */
  readonly reload: (isWanted: () => boolean) => Promise<void>;
  readonly onError: (error: HitwireError) => void;
}

export const logError = (error: HitwireError): void => console.error(escaped(error.message));

export function stampOfFile(file: string): unknown[] {
  const { ino, size, mtimeMs, ctimeMs } = statSync(file);
  return [file, ino, size, mtimeMs, ctimeMs];
}

/** What `look` sees, as text. A fault is a state like any other. */
export function stampOrError(look: () => unknown): string {
  try {
    return JSON.stringify(look());
  } catch (error) {
    return String(error);
  }
}

/** Reloads after each change, until a world is disposed. Returns a function that stops it. */
export function poll({ everyMs, stampOf, loaded, reload, onError }: Poll): () => void {
  let seen = loaded;
  let isStopped = false;
  const timer = setInterval(look, everyMs);

  function stop(): void {
    isStopped = true;
    clearInterval(timer);
  }

  async function look(): Promise<void> {
    const stamp = stampOf();
    // In the middle of a save a file is empty or gone, which would read as the defaults.
    const isSettled = stamp === seen;
    seen = stamp;
    if (!isSettled || stamp === loaded) return;
    loaded = stamp;
    const isWanted = () => !isStopped && stampOf() === stamp;
    try {
      await reload(isWanted);
    } catch (error) {
      if (!(error instanceof HitwireError)) throw error;
      if (error.code === "disposed") stop();
      else if (isWanted()) onError(error);
    }
  }

  return stop;
}
