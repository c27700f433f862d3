// A fight's setup in an address: "#fight=", then deflated JSON in URL-safe base64. What is read is untrusted.
import type { Config } from "hitwire";
import { isRecord, refusal } from "../text.ts";

export interface Setup {
  readonly scene: string;
  readonly seed: number;
  readonly config: Config;
  /** The text of each `content.json`, by its pack's id. */
  readonly contents: Readonly<Record<string, string>>;
}

export const PREFIX = "#fight=";
const MAX_BYTES = 1_000_000;
/** A slice inflates whole, by up to a thousand times, so they are small. */
const SLICE_BYTES = 512;

export async function hashOf(setup: Setup): Promise<string> {
  const json = new Blob([JSON.stringify(setup)]);
  if (json.size > MAX_BYTES)
    throw refusal("The mods and settings are over 1 MB, too much for a link; send the mods' zips instead.");
  const bytes = await new Response(json.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join(""));
  return PREFIX + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** Gives `null` as soon as the text passes `MAX_BYTES`. */
async function inflate(base64: string): Promise<string | null> {
  const bytes = Uint8Array.from(atob(base64.replaceAll("-", "+").replaceAll("_", "/")), (one) => one.charCodeAt(0));
  let sent = 0;
  const slices = new ReadableStream<BufferSource>({
    pull(controller) {
      if (sent >= bytes.length) return controller.close();
      controller.enqueue(bytes.slice(sent, sent + SLICE_BYTES));
      sent += SLICE_BYTES;
    },
  });
  const reader = slices.pipeThrough(new DecompressionStream("deflate")).getReader();
  const parts: BlobPart[] = [];
  let size = 0;
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    size += part.value.length;
    if (size > MAX_BYTES) return reader.cancel().then(() => null);
    parts.push(part.value);
  }
  return new Blob(parts).text();
}

export async function setupOf(hash: string): Promise<Setup> {
  const damaged = refusal("It is cut short or damaged; ask for it again.");
  const found: unknown = await inflate(hash.slice(PREFIX.length))
    .then((text) => (text === null ? undefined : JSON.parse(text)))
    .catch(() => Promise.reject(damaged));
  if (found === undefined) throw refusal("It holds over 1 MB, which no link from this page does.");
  if (!isRecord(found)) throw damaged;
  const { scene, seed, config, contents = {} } = found;
  if (typeof scene !== "string" || typeof seed !== "number" || !isRecord(config)) throw damaged;
  if (!isRecord(contents) || Object.values(contents).some((text) => typeof text !== "string")) throw damaged;
  return { scene, seed, config, contents: contents as Setup["contents"] };
}
