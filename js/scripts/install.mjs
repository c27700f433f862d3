// Checks Node and Rust, and installs the npm packages unless they are there already. It needs none of them itself.
import { installIn } from "./subproject.mjs";
import { ensureToolchain } from "./toolchain.mjs";
import { requireNode } from "./versions.mjs";

requireNode();
ensureToolchain();
await installIn(".");
