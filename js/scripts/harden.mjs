// A call can be cut short wherever one wasm function calls another, as when the game's stack overflows.
// These edits of the wasm's text keep that from harming what all worlds share: the stack and the heap.

/** What the allocator calls while its lists are half changed. Inlined, they leave no such place to stop at. */
const HEAP_HELPERS = ["unlink_chunk", "insert_large_chunk"];

/**
 * @param {string} text
 * @param {RegExp} pattern
 * @returns {RegExpExecArray}
 */
function find(text, pattern) {
  const found = pattern.exec(text);
  if (!found) throw new Error(`The wasm has nothing like ${pattern}; update harden.mjs for this toolchain.`);
  return found;
}

/**
 * Starts each of the engine's calls on an empty stack, as one that was cut short never gave its frames back.
 * Rust never calls the game, so no other call is under way.
 * @param {string} text
 * @returns {string}
 */
function resetStackOnEntry(text) {
  const [, top] = find(text, /^ \(global \$__stack_pointer \(mut i32\) (\(i32\.const \d+\))\)$/m);
  const exported = text.matchAll(/^ \(export "\w*engine_\w+" \(func (.+)\)\)$/gm);
  const entries = new Set([...exported].map(([, name]) => name));
  const head = /^ \(func (\$"[^"]*"|\S+).*\n(?: {2}\(local .*\n)*/gm;
  const edited = text.replace(head, (lines, name) =>
    entries.delete(name) ? `${lines}  (global.set $__stack_pointer ${top})\n` : lines,
  );
  if (edited === text || entries.size > 0) throw new Error("The engine's exports have changed; update harden.mjs.");
  return edited;
}

/**
 * @param {string} text
 * @param {string} helper
 * @returns {string}
 */
function alwaysInline(text, helper) {
  const { index } = find(text, new RegExp(`^ \\(func \\$.*dlmalloc.*::${helper}\\b`, "m"));
  return `${text.slice(0, index)} (@binaryen.inline "\\7f")\n${text.slice(index)}`;
}

/**
 * @param {string} text The wasm as wasm-dis prints it, with its names.
 * @returns {string}
 */
export function harden(text) {
  return HEAP_HELPERS.reduce(alwaysInline, resetStackOnEntry(text));
}
