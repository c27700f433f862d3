// Loads an entry, and prints its exports and which of the browser's globals it looked at meanwhile.
import { createRequire } from "node:module";

const [way, entry] = process.argv.slice(2);
const touched = [];
for (const name of ["window", "document", "HTMLElement", "customElements", "indexedDB", "AudioContext", "Image"])
  Object.defineProperty(globalThis, name, { get: () => void touched.push(name) });
const loaded = way === "require" ? createRequire(import.meta.url)(entry) : await import(entry);
console.log(JSON.stringify({ touched, exported: Object.keys(loaded) }));
