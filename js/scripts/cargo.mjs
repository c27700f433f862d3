// `npm run cargo -- test`: cargo, from the toolchain that the build uses.
import { cargo } from "./toolchain.mjs";

cargo(process.argv.slice(2), { stdio: "inherit" });
