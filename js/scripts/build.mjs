// Builds the package into dist, doing only the steps whose inputs have changed.
import { buildJs } from "./build-js.mjs";
import { buildWasm } from "./build-wasm.mjs";
import { unlessFresh } from "./shell.mjs";

const crates = ["hitwire-core", "hitwire-expr", "hitwire-json", "hitwire-wasm", "xtask"];
const rust = [
  "Cargo.toml",
  "Cargo.lock",
  ...crates.flatMap((crate) => [`crates/${crate}/Cargo.toml`, `crates/${crate}/src`]),
];

await unlessFresh("js/src/generated/.built", [...rust, "js/scripts/build-wasm.mjs"], buildWasm);
await unlessFresh("dist/.built", ["js/src", "js/scripts/build-js.mjs"], buildJs);
