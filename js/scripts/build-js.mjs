// Bundles the TypeScript into dist: ESM and CJS, each with its types, a classic script, and the command.
import { chmodSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { build } from "esbuild";
import { generated } from "./build-wasm.mjs";
import { notices } from "./notices.mjs";
import { filesUnder, root, runTool, writeWhole } from "./shell.mjs";

const source = join(root, "js/src");
const dist = join(root, "dist");

/** The entries that ship as both ESM and CJS. */
const ENTRIES = ["index", "slim", "view", "node", "harness", "mods", "mods-element", "present", "host"];
/** These ship likewise, but only the entries import them, and only on demand. */
const PARTS = ["file-types", "sharing", "sounds", "zip-reader", "zip-writer"];

/** @type {Set<string>} The files that have gone into a bundle. */
const bundled = new Set();

/** @typedef {Map<string, string | Uint8Array>} Files The contents of dist, by path within it. */

/**
 * One entry imports another rather than holding a copy, so that they share one wasm instance.
 * @type {import("esbuild").Plugin}
 */
const shareEntries = {
  name: "share-entries",
  setup(bundler) {
    bundler.onResolve({ filter: /^\..*\.js$/ }, ({ path, resolveDir, kind }) => {
      const entry = [...ENTRIES, ...PARTS].find((name) => resolve(resolveDir, path) === join(source, `${name}.js`));
      return entry && kind !== "entry-point" ? { path: `./${entry}.js`, external: true } : undefined;
    });
  },
};

/**
 * wasm-bindgen takes a module from another realm for bytes. The shim always gives it a module, so its check can go.
 * @type {import("esbuild").Plugin}
 */
const trustModules = {
  name: "trust-modules",
  setup(bundler) {
    bundler.onLoad({ filter: /generated[\\/]bindings\.js$/ }, ({ path }) => {
      const bindings = readFileSync(path, "utf8");
      const contents = bindings.replace(/if \(!\(module instanceof WebAssembly\.Module\)\) \{[^}]*\}/, "");
      if (contents === bindings) throw new Error("wasm-bindgen's initSync has changed; update trustModules.");
      return { contents };
    });
  },
};

/**
 * @param {string} entry
 * @param {import("esbuild").BuildOptions} options
 * @returns {Promise<string>}
 */
async function bundle(entry, options) {
  const { outputFiles, metafile } = await build({
    absWorkingDir: root,
    entryPoints: [join(source, `${entry}.ts`)],
    bundle: true,
    target: "es2022",
    platform: "neutral",
    mainFields: ["module", "main"],
    external: ["node:*", "*.wasm"],
    inject: [join(source, "text-codec.ts")],
    // zip.js asks for its own address, which it needs only for workers.
    logOverride: { "empty-import-meta": "silent" },
    ...options,
    plugins: [trustModules, ...(options.plugins ?? [])],
    write: false,
    metafile: true,
  });
  for (const { inputs } of Object.values(metafile.outputs)) for (const path of Object.keys(inputs)) bundled.add(path);
  return outputFiles[0].text;
}

/**
 * The declarations of the entries and of all that they import.
 * @returns {Files}
 */
function declarations() {
  const declared = mkdtempSync(join(tmpdir(), "hitwire-types-"));
  runTool("typescript", "tsc", ["--project", "js/tsconfig.build.json", "--outDir", declared]);
  /** @type {Files} */
  const files = new Map();
  const reached = new Set(ENTRIES.map((entry) => `${entry}.d.ts`));
  for (const path of reached) {
    const text = readFileSync(join(declared, path), "utf8");
    for (const [, name] of text.matchAll(/(?:from |import\()"(\.[^"]*)\.js"/g)) {
      reached.add(join(dirname(path), `${name}.d.ts`));
    }
    files.set(join("esm", path), text).set(join("cjs", path), text);
  }
  rmSync(declared, { recursive: true });
  return files;
}

/**
 * Makes dist hold these files and no others. It is never empty meanwhile, as a dev server may be reading it.
 * @param {Files} files
 * @returns {void}
 */
function replaceDist(files) {
  const paths = new Map([...files].map(([path, contents]) => [join(dist, path), contents]));
  for (const [path, contents] of paths) writeWhole(path, contents);
  for (const path of filesUnder(dist)) if (!paths.has(path)) rmSync(path);
}

/** @returns {Promise<void>} */
export async function buildJs() {
  const files = declarations();
  for (const format of /** @type {const} */ (["esm", "cjs"])) {
    const supported = { "dynamic-import": format === "esm" };
    for (const entry of [...ENTRIES, ...PARTS]) {
      files.set(`${format}/${entry}.js`, await bundle(entry, { format, supported, plugins: [shareEntries] }));
    }
  }
  const command = await bundle("cli", { format: "esm", plugins: [shareEntries] });
  files.set("esm/cli.js", command.replace(/^(#!.*\n)?/, "#!/usr/bin/env node\n"));
  files.set("esm/workerd.js", await bundle("workerd", { format: "esm" }));
  const banner = { js: "/*! hitwire (MIT). The licences of the libraries in it are in its dist/NOTICES.md. */" };
  const classic = /** @type {const} */ ({ format: "iife", globalName: "hitwire", minify: true, banner });
  files.set("hitwire.global.js", await bundle("script", classic));
  files.set("hitwire-host.global.js", await bundle("host-script", classic));
  files.set("NOTICES.md", notices(bundled));
  files.set("cjs/package.json", '{ "type": "commonjs", "sideEffects": false }\n');
  files.set("hitwire.wasm", readFileSync(join(generated, "hitwire.wasm")));
  for (const file of filesUnder(join(generated, "schema"))) files.set(`schema/${basename(file)}`, readFileSync(file));
  files.set("schema/content.json", readFileSync(join(source, "mods/tables/content.schema.json")));
  files.set("schema/vocabulary.json", readFileSync(join(generated, "vocabulary.json")));
  replaceDist(files);
  chmodSync(join(dist, "esm/cli.js"), 0o755);
}
