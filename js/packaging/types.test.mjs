import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { root } from "../scripts/shell.mjs";
import { app, assertMainJob, binOf, node } from "./support/app.mjs";

const tsc = binOf("typescript", "tsc", join(root, "node_modules"));
const PROJECTS = [
  { type: "module", module: "nodenext", moduleResolution: "nodenext" },
  { type: "commonjs", module: "nodenext", moduleResolution: "nodenext" },
  { type: "module", module: "esnext", moduleResolution: "bundler" },
];

for (const { type, ...resolution } of PROJECTS) {
  for (const lib of [["es2022", "dom"], ["es2022"]]) {
    test(`strict TypeScript compiles a game that runs (${resolution.moduleResolution}, ${type}, ${lib})`, async () => {
      const cwd = join(app, [resolution.moduleResolution, type, ...lib].join("-"));
      const compilerOptions = {
        ...resolution,
        lib,
        target: "es2022",
        types: [],
        strict: true,
        exactOptionalPropertyTypes: true,
        skipLibCheck: false,
      };
      const files = lib.includes("dom") ? ["game.ts", "page.ts"] : ["game.ts"];
      cpSync(join(app, "types"), cwd, { recursive: true });
      cpSync(join(app, type === "module" ? "job.mjs" : "job.cjs"), join(cwd, "job.js"));
      writeFileSync(join(cwd, "package.json"), JSON.stringify({ type }));
      writeFileSync(join(cwd, "tsconfig.json"), JSON.stringify({ compilerOptions, files }));
      await node([tsc], { cwd });
      assertMainJob(JSON.parse(await node(["game.js"], { cwd })));
    });
  }
}
