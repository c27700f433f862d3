// The entry with no wasm in it, for hosts that serve hitwire/hitwire.wasm and pass it as options.wasm.
import { asyncCreator, type CreateWorld, type CreateWorldSync, syncCreator } from "./create.js";

export { type ErrorCode, HitwireError, type Refusal } from "./error.js";
export type * from "./types.js";

const ownWasm = (): undefined => undefined;

/** Creates a world, compiling the wasm in the background the first time. */
export const createWorld: CreateWorld = /* @__PURE__ */ asyncCreator(ownWasm);
/** Creates a world at once, compiling the wasm on this thread the first time. */
export const createWorldSync: CreateWorldSync = /* @__PURE__ */ syncCreator(ownWasm);
