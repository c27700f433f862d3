import assert from "node:assert/strict";
import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { test } from "node:test";
import { filesUnder } from "../scripts/shell.mjs";
import { app, binOf, installed, node, output, tarball } from "./support/app.mjs";

test("the tarball holds the build, the manual, the example packs and the licence, and nothing else", () => {
  const shipped =
    /^(package\.json|CHANGELOG\.md|README\.md|LICENSE|dist\/NOTICES\.md|dist\/[\w/-]+\.(js|global\.js|d\.ts|json|wasm)|examples\/canvas\/(index\.html|README\.md)|(docs|examples\/(canvas\/)?mods)\/[\w/-]+\.(md|png|wav|json))$/;
  const paths = filesUnder(installed).map((file) => relative(installed, file));
  assert.deepEqual(
    paths.filter((path) => !shipped.test(path)),
    [],
  );
  for (const path of [
    "CHANGELOG.md",
    "README.md",
    "LICENSE",
    "dist/NOTICES.md",
    "docs/api.md",
    "examples/mods/stun/pack.json",
    "examples/canvas/index.html",
  ])
    assert.ok(paths.includes(path), path);
});

test("the tarball has no script that npm would run, or warn of, as it installs", () => {
  const { scripts } = JSON.parse(readFileSync(join(installed, "package.json"), "utf8"));
  assert.deepEqual(
    Object.keys(scripts).filter((name) => /^((pre|post)?install|prepare)$/.test(name)),
    [],
  );
});

test("the tarball's pages link only to files that it holds", () => {
  const pages = filesUnder(installed).filter((file) => file.endsWith(".md"));
  const dead = pages.flatMap((page) => {
    const prose = readFileSync(page, "utf8").replace(/```[\s\S]*?```|`[^`\n]*`/g, "");
    const links = [...prose.matchAll(/\]\((?!\w+:)([^)#\s]+)/g)].map(([, link]) => link);
    return links.filter((link) => !existsSync(join(dirname(page), link))).map((link) => `${page}: ${link}`);
  });
  assert.deepEqual(dead, []);
});

test("the default entry has nothing that a bundler must be told about", () => {
  const code = readFileSync(join(installed, "dist/esm/index.js"), "utf8");
  assert.equal(code.match(/import\.meta|\bfetch\(|"node:|\brequire\(|^await /m)?.[0], undefined);
});

test("only the default entry holds wasm, and hitwire/node shares the zip reader of hitwire/mods", () => {
  for (const format of ["esm", "cjs"]) {
    const codeOf = (entry) => readFileSync(join(installed, "dist", format, `${entry}.js`), "utf8");
    const entries = ["index", "node", "mods", "mods-element", "present"];
    const holding = (pattern) => entries.filter((entry) => pattern.test(codeOf(entry)));
    // How a wasm starts, in base 64.
    assert.deepEqual(holding(/AGFzbQ/), ["index"]);
    assert.deepEqual(holding(/"\.\/(index|slim)\.js"/), ["node"]);
    assert.deepEqual(holding(/Bundles zip\.js/), ["mods"]);
    assert.deepEqual(holding(/Bundles mediabunny/), []);
  }
});

test("the schemas are exported", async () => {
  const printed = await node(["--print", 'JSON.stringify(require("hitwire/schema/pack.json"))']);
  assert.ok("effects" in JSON.parse(printed).properties);
});

test("publint finds nothing", () => node([binOf("publint", "publint"), "run", tarball, "--strict"]));

test("are-the-types-wrong finds nothing", () =>
  node([
    binOf("@arethetypeswrong/cli", "attw"),
    tarball,
    "--no-definitely-typed",
    "--exclude-entrypoints",
    "hitwire.wasm",
  ]));

test("npx hitwire writes a mods folder that passes its own check, pack, run and simulate", async () => {
  const cwd = join(app, "fresh");
  mkdirSync(cwd);
  const npx = (...args) => output("npx", ["--no", "--offline", "--", "hitwire", ...args], { cwd });
  await npx("init", "mods");
  assert.ok(existsSync(join(cwd, "mods/BlackFlash/blackflash_config.json")));
  await npx("check", "mods");
  await npx("pack", "mods/sample");
  assert.match(await npx("check", "sample-1.0.0.zip"), /no problems/);
  const scenario = filesUnder(cwd).find(
    (file) => file.endsWith(".json") && readFileSync(file, "utf8").includes('"steps"'),
  );
  assert.match(await npx("run", scenario, "--mods", "mods"), /spawn/);
  assert.match(await npx("simulate", scenario, "--runs", "200"), /\b200\b/);
  await assert.rejects(npx("check", "missing.json"), /missing\.json[\s\S]*missing\.json/);
});
