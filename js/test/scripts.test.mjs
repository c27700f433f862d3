// The scripts that set a clone up.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { delimiter, join, relative } from "node:path";
import { test } from "node:test";
import { root, unlessFresh } from "../scripts/shell.mjs";
import { withConda } from "../scripts/toolchain.mjs";
import { nodeProblem, rustProblem } from "../scripts/versions.mjs";

const node = (script, env) =>
  spawnSync(process.execPath, ["--input-type=module", "--eval", script], {
    cwd: root,
    encoding: "utf8",
    env: { ...process.env, ...env },
  });

test("only the Nodes that Vite runs on pass", () => {
  const versions = ["v18.20.4", "v20.9.0", "v20.18.3", "v20.19.0", "v21.7.3", "v22.11.0", "v22.12.0", "v24.0.0"];
  assert.deepEqual(
    versions.filter((version) => !nodeProblem(version)),
    ["v20.19.0", "v22.12.0", "v24.0.0"],
  );
});

test("set-up stops at an old Node, and says what to install", () => {
  const { status, stderr } = node(`
    Object.defineProperty(process, "version", { value: "v20.18.0" });
    await import("./js/scripts/install.mjs");`);
  assert.equal(status, 1);
  assert.match(stderr, /^hitwire's scripts need Node 20\.19.*v20\.18\.0\.\nInstall/);
});

test("an old Rust is named, with the way to update it", () => {
  assert.match(rustProblem("rustc 1.9.0 (e4e8b6668 2016-05-18)\n"), /this is rustc 1\.9\.0.*\nRun "rustup update/);
  assert.equal(rustProblem("rustc 1.100.0-nightly"), undefined);
});

test("work is done afresh under another setting, such as a new Node", async (t) => {
  const folder = mkdtempSync(join(root, "node_modules/.stamp-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const done = [];
  for (const version of ["v20", "v20", "v22"])
    await unlessFresh(relative(root, join(folder, "stamp")), ["LICENSE"], () => void done.push(version), version);
  assert.deepEqual(done, ["v20", "v22"]);
});

test("conda's Rust is looked for where Windows keeps it too, under Windows's name for the path", () => {
  const folders = [join("conda", "bin"), join("conda", "Library", "bin"), "system"];
  assert.deepEqual(withConda({ Path: "system" }, "conda"), { Path: folders.join(delimiter) });
});

test("the wasm is looked for in cargo's build.target-dir", () => {
  const script = 'console.log((await import("./js/scripts/toolchain.mjs")).targetFolder());';
  const elsewhere = join(root, "target", "elsewhere");
  assert.equal(
    node(script, { CARGO_TARGET_DIR: undefined, CARGO_BUILD_TARGET_DIR: elsewhere }).stdout.trim(),
    elsewhere,
  );
});

test("a checkout under core.autocrlf has no carriage returns", () => {
  for (const path of ["js/src/world.ts", "Cargo.toml", ".ci/run"]) {
    const args = ["-c", "core.autocrlf=true", "cat-file", "--filters", `HEAD:${path}`];
    assert.equal(execFileSync("git", args, { cwd: root }).includes("\r"), false, path);
  }
});
