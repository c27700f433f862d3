import assert from "node:assert/strict";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { root } from "../scripts/shell.mjs";
import { app, assertMainJob, node, output, scratch } from "./support/app.mjs";

test("the README's install from a git URL builds the last commit", async () => {
  const cwd = join(scratch, "from-git");
  for (const file of ["job.mjs", "main.mjs"]) cpSync(join(app, file), join(cwd, file));
  writeFileSync(join(cwd, "package.json"), '{ "name": "game", "private": true }\n');
  // Kept between runs, but apart from the checkout's: cargo would take the clone's crates for the checkout's own.
  const env = { CARGO_TARGET_DIR: join(root, "target/packaging") };
  const [, typed] = /`(npm install .*)git\+</.exec(readFileSync(join(root, "README.md"), "utf8"));
  const install = [...typed.trim().split(" "), "--no-audit", "--no-fund", `git+${pathToFileURL(root)}`];
  await output("nice", install, { cwd, env, timeout: 1_800_000 });

  assertMainJob(JSON.parse(await node(["main.mjs"], { cwd })));
  const { bin } = JSON.parse(readFileSync(join(cwd, "node_modules/hitwire/package.json"), "utf8"));
  assert.match(await output(join(cwd, "node_modules/hitwire", bin.hitwire), ["--help"], { cwd }), /simulate/);
});
