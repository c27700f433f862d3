// Compiles the Rust, and writes the wasm, its bindings, the types and the schemas to js/src/generated.
import { readFileSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { harden } from "./harden.mjs";
import { root, runTool, writeWhole } from "./shell.mjs";
import { cargo, targetFolder, WASM_TARGET } from "./toolchain.mjs";

export const generated = join(root, "js/src/generated");

/** What Rust emits by default. Every current browser has them all. */
const FEATURES = [
  "bulk-memory",
  "multivalue",
  "mutable-globals",
  "nontrapping-float-to-int",
  "reference-types",
  "sign-ext",
];

/** Each takes some kilobytes off the gzipped wasm, and slows no benchmark. */
const FOR_SIZE = [
  // The data follows the stack, and an address under 1 MiB is a byte shorter.
  `-Clink-arg=-zstack-size=${960 << 10}`,
  // Strength reduction gives a loop a counter for each address that it walks.
  "-Cllvm-args=-disable-lsr",
];

/** @returns {void} */
export function buildWasm() {
  // So that the builder's own folders are not in the wasm.
  const cargoHome = process.env.CARGO_HOME ?? join(homedir(), ".cargo");
  const flags = [`--remap-path-prefix=${cargoHome}=cargo`, ...FOR_SIZE];
  const env = { CARGO_ENCODED_RUSTFLAGS: flags.join("\x1f") };
  cargo(["build", "--locked", "--package", "hitwire-wasm", "--profile", "wasm", "--target", WASM_TARGET], { env });
  const compiled = join(targetFolder(), WASM_TARGET, "wasm/hitwire_wasm.wasm");
  xtask(compiled, generated);
  finishWasm();
}

/**
 * @param {...string} args
 * @returns {void}
 */
function xtask(...args) {
  cargo(["run", "--locked", "--quiet", "--package", "xtask", "--", ...args]);
}

/**
 * Turns wasm-bindgen's wasm into the one that ships.
 * @returns {void}
 */
function finishWasm() {
  const [text, wasm] = [join(generated, "hardened.wat"), join(generated, "hitwire.wasm")];
  const features = FEATURES.map((feature) => `--enable-${feature}`);
  runTool("binaryen", "wasm-dis", [join(generated, "bindings_bg.wasm"), ...features, "--output", text]);
  writeWhole(text, harden(readFileSync(text, "utf8")));
  const flags = [
    "-Os",
    // Inlining a large function into its one caller gains no speed, and costs 8 kB gzipped.
    "--one-caller-inline-max-function-size=20",
    "--low-memory-unused",
    "--strip-debug",
    "--strip-producers",
    ...features,
  ];
  runTool("binaryen", "wasm-opt", [text, ...flags, "--output", wasm]);
  xtask(wasm);
  rmSync(text);
  writeWhole(join(generated, "embedded.ts"), `export const WASM_BASE64: string = "${readFileSync(wasm, "base64")}";\n`);
}
