// The one wasm instance that all worlds share.
import { HitwireError } from "./error.js";
import { initSync } from "./generated/bindings.js";
import type { Options } from "./types.js";

/** Gives the wasm of an entry that has its own. */
export type WasmSource = () => Options["wasm"];

let memory: WebAssembly.Memory | undefined;
let compiling: Promise<WebAssembly.Module> | undefined;

function unavailable(cause: unknown): HitwireError {
  const reason = cause instanceof Error ? cause.message : String(cause);
  let fix = "Pass options.wasm a WebAssembly.Module or the bytes of hitwire/hitwire.wasm, from this same release";
  if (typeof WebAssembly === "undefined") fix = "Use a JavaScript engine that has WebAssembly turned on";
  if (/CSP|Content.Security|unsafe-eval|disallowed/i.test(reason)) {
    fix =
      "Add 'wasm-unsafe-eval' to script-src in the Content-Security-Policy, or pass a compiled module as options.wasm";
  }
  const message = `hitwire's WebAssembly could not start (${reason}). ${fix}.`;
  return new HitwireError({ code: "wasm_unavailable", path: null, message }, { cause });
}

function required(source: WasmSource): NonNullable<Options["wasm"]> {
  const wasm = source();
  if (wasm === undefined) throw new Error("hitwire/slim has none of its own");
  return wasm;
}

/** `instanceof` would miss a module from another realm, such as an iframe or `node:vm`. */
function isModule(wasm: unknown): wasm is WebAssembly.Module {
  return Object.prototype.toString.call(wasm) === "[object WebAssembly.Module]";
}

function instantiate(wasm: NonNullable<Options["wasm"]>): WebAssembly.Memory {
  const exports = initSync({ module: isModule(wasm) ? wasm : new WebAssembly.Module(wasm as BufferSource) });
  // All worlds' refusals cross through one table, which a stack overflow while it first grows would leave locked.
  exports.__externref_table_dealloc(exports.__externref_table_alloc());
  return exports.memory;
}

/** Starts the instance, unless it is running, and returns its memory. */
export function startSync(source: WasmSource): WebAssembly.Memory {
  try {
    memory ??= instantiate(required(source));
    return memory;
  } catch (cause) {
    throw unavailable(cause);
  }
}

/** The same, but compiles in the background. Whichever way finishes first makes the instance. */
export async function start(source: WasmSource): Promise<WebAssembly.Memory> {
  if (memory) return memory;
  let module: WebAssembly.Module;
  try {
    if (!compiling) {
      const wasm = required(source);
      compiling = isModule(wasm) ? Promise.resolve(wasm) : WebAssembly.compile(wasm as BufferSource);
    }
    module = await compiling;
  } catch (cause) {
    if (memory) return memory;
    throw unavailable(cause);
  } finally {
    compiling = undefined;
  }
  return startSync(() => module);
}
