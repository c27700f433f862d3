// Installs the npm packages, unless they are there already. It needs none of them itself.
import { run, unlessFresh } from "./shell.mjs";

// Without scripts, or npm would run the build, which the caller does next.
await unlessFresh("node_modules/.installed", ["package-lock.json"], () =>
  run("npm", ["ci", "--ignore-scripts", "--include=dev", "--no-audit", "--no-fund"]),
);
