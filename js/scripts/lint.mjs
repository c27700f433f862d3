// The formatters, the linters and the type checker. `npm run lint -- --fix` lets them rewrite files.
import { runTool } from "./shell.mjs";
import { installIn } from "./subproject.mjs";
import { cargo } from "./toolchain.mjs";

const fix = process.argv.includes("--fix");
cargo(["fmt", "--all", ...(fix ? [] : ["--check"])]);
cargo(["clippy", "--locked", "--workspace", "--all-targets", "--", "--deny", "warnings"]);
runTool("@biomejs/biome", "biome", ["check", "--error-on-warnings", ...(fix ? ["--write"] : [])]);
runTool("typescript", "tsc", ["--project", "tsconfig.json"]);
await installIn("www");
runTool("typescript", "tsc", ["--project", "www/tsconfig.json"]);
