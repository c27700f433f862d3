// Bundles the TypeScript into dist: ESM and CJS, each with its types, and a classic script.
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, relative, resolve } from "node:path";
import { build } from "esbuild";
import { generated } from "./build-wasm.mjs";
import { filesUnder, root, runTool, writeWhole } from "./shell.mjs";

const source = join(root, "js/src");
const dist = join(root, "dist");

/** The entries that ship as both ESM and CJS. */
const ENTRIES = ["index", "slim", "view"];

/**
 * One entry imports another rather than holding a copy, so that they share one wasm instance.
 * @type {import("esbuild").Plugin}
 */
const shareEntries = {
  name: "share-entries",
  setup(bundler) {
    bundler.onResolve({ filter: /^\..*\.js$/ }, ({ path, resolveDir, kind }) => {
      const entry = ENTRIES.find((name) => resolve(resolveDir, path) === join(source, `${name}.js`));
      return entry && kind !== "entry-point" ? { path: `./${entry}.js`, external: true } : undefined;
    });
  },
};

/**
 * @param {string} entry
 * @param {string} outfile
 * @param {import("esbuild").BuildOptions} options
 * @returns {Promise<void>}
 */
async function bundle(entry, outfile, options) {
  const { outputFiles } = await build({
    absWorkingDir: root,
    entryPoints: [join(source, `${entry}.ts`)],
    outfile: join(dist, outfile),
    bundle: true,
    write: false,
    target: "es2022",
    platform: "neutral",
    external: ["node:*", "*.wasm"],
    inject: [join(source, "text-codec.ts")],
    ...options,
  });
  for (const { path, contents } of outputFiles ?? []) writeWhole(path, contents);
}

/** @returns {void} */
function writeDeclarations() {
  const declared = mkdtempSync(join(tmpdir(), "hitwire-types-"));
  runTool("typescript", "tsc", ["--project", "js/tsconfig.build.json", "--outDir", declared]);
  for (const file of filesUnder(declared)) {
    for (const format of ["esm", "cjs"]) writeWhole(join(dist, format, relative(declared, file)), readFileSync(file));
  }
  rmSync(declared, { recursive: true });
}

/** @returns {Promise<void>} */
export async function buildJs() {
  for (const entry of ENTRIES) {
    await bundle(entry, `esm/${entry}.js`, { format: "esm", plugins: [shareEntries] });
    await bundle(entry, `cjs/${entry}.js`, { format: "cjs", plugins: [shareEntries] });
  }
  await bundle("workerd", "esm/workerd.js", { format: "esm" });
  await bundle("script", "hitwire.global.js", { format: "iife", globalName: "hitwire", minify: true });
  writeWhole(join(dist, "cjs/package.json"), '{ "type": "commonjs", "sideEffects": false }\n');
  writeWhole(join(dist, "hitwire.wasm"), readFileSync(join(generated, "hitwire.wasm")));
  for (const file of filesUnder(join(generated, "schema")))
    writeWhole(join(dist, "schema", basename(file)), readFileSync(file));
  writeDeclarations();
}
