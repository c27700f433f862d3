import { type Config, createWorld, type World } from "../slim.js";

type CreateWorld = (config: Config) => Promise<World>;

let started: Promise<CreateWorld> | undefined;

/** The file is a quarter smaller than the embedded copy, which is for the bundlers and policies that keep it from us. */
async function start(): Promise<CreateWorld> {
  try {
    const response = await fetch(new URL("../hitwire.wasm", import.meta.url));
    (await createWorld({}, { wasm: await response.arrayBuffer() })).dispose();
    return createWorld;
  } catch {
    return (await import("../index.js")).createWorld;
  }
}

export async function createOwnWorld(config: Config): Promise<World> {
  started ??= start().catch((error) => {
    started = undefined;
    throw error;
  });
  return (await started)(config);
}
