// The licences of the Rust crates and npm packages that are built into the package.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { root } from "./shell.mjs";
import { ensureToolchain, WASM_TARGET } from "./toolchain.mjs";

/** @typedef {{ name: string, version: string, license: string, folder: string, source: string }} Library */

/** @returns {Library[]} */
function crates() {
  /** @param {string} line */
  const cargo = (line) =>
    execFileSync("cargo", line.split(" "), { cwd: root, env: ensureToolchain(), encoding: "utf8", maxBuffer: 2 ** 26 });
  const tree = cargo(
    `tree --locked --package hitwire-wasm --target ${WASM_TARGET} --edges normal,no-proc-macro --prefix none`,
  );
  const linked = new Set(tree.match(/^\S+ \S+/gm));
  /** @type {(Library & { manifest_path: string })[]} */
  const packages = JSON.parse(cargo(`metadata --locked --format-version=1 --filter-platform ${WASM_TARGET}`)).packages;
  return packages
    .filter(({ name, version, source }) => source && linked.has(`${name} v${version}`))
    .map((crate) => ({ ...crate, folder: dirname(crate.manifest_path), source: `the crate ${crate.name}` }));
}

/**
 * @param {Iterable<string>} inputs
 * @returns {Library[]}
 */
function npmPackages(inputs) {
  const folders = new Set([...inputs].flatMap((path) => path.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []));
  return [...folders].sort().map((path) => {
    const { name, version, license } = JSON.parse(readFileSync(join(root, path, "package.json"), "utf8"));
    return { name, version, license, folder: join(root, path), source: `the npm package ${name}` };
  });
}

/**
 * @param {Library} library
 * @returns {string}
 */
function noticeOf({ name, version, license, folder, source }) {
  const all = readdirSync(folder).filter((file) => /^(licen[cs]e|copying|notice)/i.test(file));
  // Where there is a choice, hitwire takes MIT.
  const mit = license.includes("AND") ? [] : all.filter((file) => /mit/i.test(file));
  const texts = (mit.length > 0 ? mit : all).sort().map((file) => readFileSync(join(folder, file), "utf8").trim());
  if (texts.length === 0) throw new Error(`${name} has no licence file in ${folder}; update notices.mjs.`);
  const fenced = texts.map((text) => `\`\`\`text\n${text.replaceAll("\r", "")}\n\`\`\``);
  return [`### ${name} ${version}`, `${license}. Its source is ${source}, unchanged.`, ...fenced].join("\n\n");
}

/**
 * @param {Iterable<string>} inputs The files that went into the bundles, from the project's root.
 * @returns {string}
 */
export function notices(inputs) {
  const sections = [
    "# Third-party notices",
    "## In the WebAssembly",
    "These are in `hitwire.wasm`, and so in the default entry and `hitwire.global.js`. So are parts of Rust's standard library, " +
      "Copyright (c) The Rust Project Contributors, under the MIT licence, whose terms are those of hitwire's own LICENSE.",
    ...crates().map(noticeOf),
    "## In the JavaScript",
    "These are in the other entries and the `hitwire` command.",
    ...npmPackages(inputs).map(noticeOf),
  ];
  return `${sections.join("\n\n")}\n`;
}
