// The formatters, the linters and the type checker. `npm run lint -- --fix` lets them rewrite files.
import { runTool } from "./shell.mjs";
import { installIn } from "./subproject.mjs";
import { cargo, targetFolder } from "./toolchain.mjs";

const fix = process.argv.includes("--fix");
for (const manifest of ["Cargo.toml", "fuzz/Cargo.toml"]) {
  const all = ["--locked", "--workspace", "--all-targets", "--target-dir", targetFolder()];
  cargo(["fmt", "--all", "--manifest-path", manifest, ...(fix ? [] : ["--check"])]);
  cargo(["clippy", "--manifest-path", manifest, ...all, "--", "--deny", "warnings"]);
}
runTool("@biomejs/biome", "biome", ["check", "--error-on-warnings", ...(fix ? ["--write"] : [])]);
runTool("typescript", "tsc", ["--project", "tsconfig.json"]);
await installIn("www");
runTool("typescript", "tsc", ["--project", "www/tsconfig.json"]);
