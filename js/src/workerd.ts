// The entry for Cloudflare Workers, which run only wasm that was imported as a module.
// @ts-expect-error The bundler or the runtime resolves it, beside the built file.
import module from "../hitwire.wasm";
import { asyncCreator, syncCreator } from "./create.js";
import type { Config, Options, World } from "./types.js";

export { type ErrorCode, HitwireError, type Origin, type Refusal, type Warning } from "./error.js";
export type * from "./types.js";

const ownWasm = (): WebAssembly.Module => module;

/** Creates a world, compiling the wasm in the background the first time. */
export const createWorld: (config?: Config | string, options?: Options) => Promise<World> =
  /* @__PURE__ */ asyncCreator(ownWasm);
/** Creates a world at once, compiling the wasm on this thread the first time. */
export const createWorldSync: (config?: Config | string, options?: Options) => World =
  /* @__PURE__ */ syncCreator(ownWasm);
