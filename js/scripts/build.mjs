// Builds the package into dist, doing only the steps whose inputs have changed.
// An install from git runs it as `preprepare`, since npm warns of a tarball that has a `prepare`.
import { mkdirSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { buildJs } from "./build-js.mjs";
import { buildWasm } from "./build-wasm.mjs";
import { root, unlessFresh } from "./shell.mjs";

const crates = readdirSync(join(root, "crates"));
const rust = [
  "Cargo.toml",
  "Cargo.lock",
  ...crates.flatMap((crate) => [`crates/${crate}/Cargo.toml`, `crates/${crate}/src`]),
];

await unlessFresh(
  "js/src/generated/.built",
  [...rust, "js/scripts/build-wasm.mjs", "js/scripts/harden.mjs"],
  buildWasm,
);

// dist is up to date only if both it and its sources are as the last build left them.
const sourceStamp = "node_modules/.cache/hitwire/source";
const distStamp = "node_modules/.cache/hitwire/dist";
const sources = [
  "js/src",
  "js/scripts/build-js.mjs",
  "js/scripts/notices.mjs",
  "Cargo.lock",
  "js/tsconfig.build.json",
  "tsconfig.json",
  "package-lock.json",
];
mkdirSync(join(root, "dist"), { recursive: true });
await unlessFresh(distStamp, ["dist"], () => rmSync(join(root, sourceStamp), { force: true }));
await unlessFresh(sourceStamp, sources, buildJs);
await unlessFresh(distStamp, ["dist"], () => {});
