// The entry with no wasm in it, for hosts that serve hitwire/hitwire.wasm and pass it as options.wasm.
import { asyncCreator, syncCreator } from "./create.js";
import type { Config, Options, World } from "./types.js";

export { type ErrorCode, type Finding, HitwireError, type Origin, type Refusal, type Warning } from "./error.js";
export type * from "./types.js";

const ownWasm = (): undefined => undefined;

/** Creates a world, compiling the wasm in the background the first time. */
export const createWorld: (config?: Config | string, options?: Options) => Promise<World> =
  /* @__PURE__ */ asyncCreator(ownWasm);
/** Creates a world at once, compiling the wasm on this thread the first time. */
export const createWorldSync: (config?: Config | string, options?: Options) => World =
  /* @__PURE__ */ syncCreator(ownWasm);
