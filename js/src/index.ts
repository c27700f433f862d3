// The default entry. It embeds the wasm, as any way of loading a file breaks under some bundler.
import { asyncCreator, syncCreator } from "./create.js";
import { WASM_BASE64 } from "./generated/embedded.js";
import type { Config, Options, World } from "./types.js";

export { type ErrorCode, type Finding, HitwireError, type Origin, type Refusal, type Warning } from "./error.js";
export type * from "./types.js";

function ownWasm(): Uint8Array {
  const { Buffer } = globalThis as Partial<typeof globalThis>;
  if (Buffer) return Buffer.from(WASM_BASE64, "base64");
  const binary = atob(WASM_BASE64);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}

// The signatures are spelt out, as create.ts's declarations would need the DOM's types.

/**
 * Creates a world, compiling the wasm in the background the first time.
 * @param config Its settings, or the text of a config file.
 * @example
 * const world = await createWorld({ seed: 7, blackFlash: { chancePercent: 5 }, digivolution: {} });
 */
export const createWorld: (config?: Config | string, options?: Options) => Promise<World> =
  /* @__PURE__ */ asyncCreator(ownWasm);
/** Creates a world at once, compiling the wasm on this thread the first time. */
export const createWorldSync: (config?: Config | string, options?: Options) => World =
  /* @__PURE__ */ syncCreator(ownWasm);
