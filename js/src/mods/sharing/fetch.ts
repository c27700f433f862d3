// Every request for an index or its files: to its own origin, with no credentials, and within limits.
import { HitwireError } from "../../error.js";
import type { FetchFault } from "../types.js";

/** How long a server may send nothing. */
const PATIENCE_MS = 15_000;

const FAULTS: Record<FetchFault, string> = {
  unreachable: "cannot be reached; check your connection, and try again",
  missing: "is not on the server; try again later",
  slow: "takes too long to arrive; check your connection, and try again",
  elsewhere: "has moved or is on another site, so it is not fetched; tell the game's makers",
  malformed: "is damaged; tell the game's makers",
  large: "is too large; tell the game's makers",
  later: "is for a newer version of this game; update the game",
  short: "was cut short; check your connection, and try again",
  long: "is longer than the list of mods says; try again later",
  changed: "is not the file that the list of mods names; try again later",
  unfit: "needs a version of this game or of another mod that is not to be had",
};

export function fault(subject: string, reason: FetchFault, cause?: unknown): HitwireError {
  const code = reason === "large" ? "limit_exceeded" : "invalid_input";
  const message = `${subject} ${FAULTS[reason]}.`;
  return Object.assign(new HitwireError({ code, path: null, message }, { cause }), { reason });
}

export interface Wanted {
  /** Starts its messages. */
  readonly subject: string;
  readonly most: number;
  /** What more than `most` bytes are. */
  readonly excess: FetchFault;
  /** For the whole of it. */
  readonly deadlineMs?: number;
  readonly signal?: AbortSignal | undefined;
  onBytes?(received: number): void;
}

export async function fetchBytes(address: string, index: string, wanted: Wanted): Promise<Uint8Array> {
  const { subject, most, excess, deadlineMs, signal, onBytes } = wanted;
  const [url, home] = [new URL(address, index), new URL(index)];
  if (url.protocol !== home.protocol || url.host !== home.host || url.username || url.password)
    throw fault(subject, "elsewhere");
  signal?.throwIfAborted();
  const request = new AbortController();
  const stop = () => request.abort();
  signal?.addEventListener("abort", stop);
  const deadline = deadlineMs === undefined ? undefined : setTimeout(stop, deadlineMs);
  let silence = setTimeout(stop, PATIENCE_MS);
  const failing = (reason: FetchFault) => (cause: unknown) => {
    signal?.throwIfAborted();
    throw fault(subject, request.signal.aborted ? "slow" : reason, cause);
  };
  try {
    // A browser does not tell where a redirect leads before it follows it, so none is followed.
    const options = {
      credentials: "omit",
      redirect: "manual",
      referrerPolicy: "no-referrer",
      cache: "no-cache",
    } as const;
    const { ok, status, type, body } = await fetch(url, { ...options, signal: request.signal }).catch(
      failing("unreachable"),
    );
    if (type === "opaqueredirect" || (status >= 300 && status < 400)) throw fault(subject, "elsewhere");
    if (!ok || !body) throw fault(subject, "missing", new Error(`${url} answered ${status}.`));
    const [reader, chunks] = [body.getReader(), [] as Uint8Array<ArrayBuffer>[]];
    for (let received = 0; ; ) {
      clearTimeout(silence);
      silence = setTimeout(stop, PATIENCE_MS);
      const { done, value } = await reader.read().catch(failing("short"));
      if (done) return new Uint8Array(await new Blob(chunks).arrayBuffer());
      received += value.length;
      if (received > most) throw fault(subject, excess);
      chunks.push(value as Uint8Array<ArrayBuffer>);
      onBytes?.(received);
    }
  } finally {
    for (const timer of [silence, deadline]) clearTimeout(timer);
    signal?.removeEventListener("abort", stop);
    stop();
  }
}
