// Import this before the first world is made: it notes each wasm instance as it is created.
/** @type {WebAssembly.Memory[]} */
const memories = [];

WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
  construct(Instance, args) {
    const instance = Reflect.construct(Instance, args);
    memories.push(instance.exports.memory);
    return instance;
  },
});

/** The size of the memory of the newest wasm instance, which is the one that new worlds live in. */
export function wasmMemoryBytes() {
  const memory = memories.at(-1);
  if (!memory) throw new Error("No wasm instance yet: import memory.mjs first, then make a world.");
  return memory.buffer.byteLength;
}
