import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { build } from "esbuild";
import * as harness from "../../dist/esm/harness.js";
import { bunPath } from "../test/support/bun.mjs";
import {
  app,
  assertMainJob,
  assertModsJob,
  binOf,
  node,
  output,
  platformPackage,
  scratch,
  tools,
} from "./support/app.mjs";

const printsMainJob = async (printing) => assertMainJob(JSON.parse(await printing));
const printsModsJob = async (printing) => assertModsJob(JSON.parse(await printing));

test("Node imports it", () => printsMainJob(node(["main.mjs"])));

test("Node requires it, even with no require of ES modules", () => {
  const flag = "--no-experimental-require-module";
  return printsMainJob(node([...(process.allowedNodeEnvironmentFlags.has(flag) ? [flag] : []), "main.cjs"]));
});

for (const way of ["import", "require"]) {
  test(`hitwire/node and hitwire/harness load by ${way}`, async () => {
    const expected = {
      mods: ["blackFlash", "digivolution"],
      opened: [":blackFlash", ":digivolution"],
      harness: Object.keys(harness).sort(),
    };
    assert.deepEqual(JSON.parse(await node(["mods.mjs", way])), expected);
  });

  test(`the hosting entries load by ${way}, and touch no DOM as they do`, async () => {
    for (const [entry, name] of [
      ["hitwire/mods", "openModLibrary"],
      ["hitwire/mods/element", "defineModsElement"],
      ["hitwire/present", "present"],
      ["hitwire/host", "createHost"],
    ]) {
      const { touched, exported } = JSON.parse(await node(["untouched.mjs", way, entry]));
      assert.deepEqual(touched, [], entry);
      assert.ok(exported.includes(name), entry);
    }
  });
}

for (const script of ["hosting.mjs", "hosting.cjs"])
  test(`Node hosts mods (${script})`, () => printsModsJob(node([script])));

for (const kind of ["bytes", "module"]) {
  test(`hitwire/slim asks for options.wasm, and then runs on the ${kind}`, async () => {
    const { without, result } = JSON.parse(await node(["slim.mjs", kind]));
    assert.equal(without.code, "wasm_unavailable");
    assert.match(without.message, /options\.wasm/);
    assertMainJob(result);
  });
}

test("async and sync creation may overlap, and end on one instance", async () => {
  const { results, ...rest } = JSON.parse(await node(["overlap.mjs"]));
  assert.deepEqual(rest, { instances: 1, earlyHealth: 42 });
  assertMainJob(results[0]);
  assertMainJob(results[1]);
});

for (const [format, name] of [
  ["esm", "server.mjs"],
  ["cjs", "server.cjs"],
]) {
  test(`an esbuild server bundle runs with no node_modules (${format})`, async () => {
    const cwd = join(scratch, "deployed");
    const outfile = join(cwd, name);
    const { warnings } = await build({
      absWorkingDir: app,
      entryPoints: ["main.mjs"],
      bundle: true,
      platform: "node",
      format,
      outfile,
    });
    assert.deepEqual(warnings, []);
    await assert.rejects(node(["--eval", 'require("hitwire")'], { cwd }), /Cannot find module/);
    await printsMainJob(node([name], { cwd }));
  });
}

test("Jest runs it in jsdom", async () => {
  const environment = join(tools, "jest-environment-jsdom/build/index.js");
  await node([
    binOf("jest", "jest"),
    "--env",
    environment,
    "--cacheDirectory",
    join(scratch, "jest"),
    "--no-watchman",
    "jsdom.spec.js",
  ]);
  assertMainJob(JSON.parse(readFileSync(join(app, "jsdom.json"), "utf8")));
});

test("Bun runs it, and hosts mods", async () => {
  const bun = (script) => output(bunPath(), ["--no-install", script]);
  await printsMainJob(bun("main.mjs"));
  await printsModsJob(bun("hosting.mjs"));
});

test("Deno runs it with no permissions, and hosts mods", async () => {
  const env = { DENO_DIR: join(scratch, "deno"), DENO_NO_UPDATE_CHECK: "1" };
  const deno = (script) => output(join(platformPackage("@deno"), "deno"), ["run", "--no-prompt", script], { env });
  await printsMainJob(deno("main.mjs"));
  await printsModsJob(deno("hosting.mjs"));
});

test("workerd runs it, though it refuses to compile wasm", async () => {
  // As Wrangler bundles: its conditions, and each .wasm beside the script as a module.
  await build({
    absWorkingDir: app,
    entryPoints: ["cloudflare.mjs"],
    outfile: "cloudflare/worker.js",
    bundle: true,
    format: "esm",
    conditions: ["workerd", "worker", "browser"],
    loader: { ".wasm": "copy" },
    assetNames: "[name]",
  });
  await printsMainJob(output(join(platformPackage("@cloudflare"), "bin/workerd"), ["test", "workerd.capnp"]));
});
