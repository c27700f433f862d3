// Packs hitwire, installs the tarball in a game outside the checkout, and tests it there.
// Arguments choose test files by name: `npm run test:packaging -- browsers git`.
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { transformSync } from "esbuild";
import { attempt, root, run } from "../scripts/shell.mjs";
import { installIn } from "../scripts/subproject.mjs";

/** The git install is last, as it compiles all the Rust. */
const SUITES = ["tarball", "runtimes", "types", "vue", "browsers", "mods", "manual", "git"];
const here = join(root, "js/packaging");
const quiet = ["--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"];

const chosen = process.argv.length > 2 ? process.argv.slice(2) : SUITES;
const unknown = chosen.find((name) => !SUITES.includes(name));
if (unknown !== undefined) {
  console.error(`There is no suite "${unknown}"; choose from ${SUITES.join(", ")}.`);
  process.exit(2);
}

await installIn("js/packaging");

const scratch = mkdtempSync(join(tmpdir(), "hitwire-packaging-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));
const [packed, app] = [join(scratch, "packed"), join(scratch, "app")];
mkdirSync(packed);
run("npm", ["pack", "--pack-destination", packed, ...quiet]);
const tarball = join(packed, readdirSync(packed)[0]);

cpSync(join(here, "app"), app, { recursive: true });
writeFileSync(join(app, "package.json"), '{ "name": "game", "private": true }\n');
const job = readFileSync(join(app, "job.mjs"), "utf8");
writeFileSync(join(app, "job.cjs"), transformSync(job, { format: "cjs" }).code);
writeFileSync(join(app, "job.global.js"), transformSync(job, { format: "iife", globalName: "job" }).code);
run("npm", ["install", tarball, ...quiet], { cwd: app });

// One at a time, as Node would sort them by name.
const failed = chosen.filter(
  (name) =>
    !attempt(process.execPath, ["--test", "--test-reporter=spec", join(here, `${name}.test.mjs`)], {
      stdio: "inherit",
      env: { ...process.env, HITWIRE_SCRATCH: scratch, HITWIRE_TARBALL: tarball },
    }),
);
if (failed.length > 0) {
  console.error(`Failed: ${failed.join(", ")}`);
  process.exit(1);
}
