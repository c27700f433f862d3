import { encodeConfig, isRecord, refuse } from "./encode.js";
import { HitwireError } from "./error.js";
import { start, startSync, type WasmSource } from "./instance.js";
import type { Config, Options, World } from "./types.js";
import { WasmWorld } from "./world.js";

export type CreateWorld = (config?: Config | string, options?: Options) => Promise<World>;

export type CreateWorldSync = (config?: Config | string, options?: Options) => World;

function sourceOf(options: Options, own: WasmSource): WasmSource {
  if (!isRecord(options)) throw refuse("options", options, "an object");
  const stranger = Object.keys(options).find((key) => key !== "wasm" && options[key] !== undefined);
  if (stranger !== undefined) {
    const path = `options.${stranger}`;
    throw new HitwireError({
      code: "invalid_input",
      path,
      message: `${path} is not a known key; did you mean "wasm"?`,
    });
  }
  return () => (options as Options).wasm ?? own();
}

/** `createWorld` for an entry that gets its wasm from `own`. */
export function asyncCreator(own: WasmSource): CreateWorld {
  return async (config = {}, options = {}) => {
    // Encoded first, so that changing the config while the wasm compiles changes nothing.
    const json = encodeConfig(config);
    return new WasmWorld(json, await start(sourceOf(options, own)));
  };
}

/** `createWorldSync` for an entry that gets its wasm from `own`. */
export function syncCreator(own: WasmSource): CreateWorldSync {
  return (config = {}, options = {}) => new WasmWorld(encodeConfig(config), startSync(sourceOf(options, own)));
}
