// Builds hitwire, then installs and builds this example. A copy that takes hitwire from npm needs only `npm run build`.
import { run } from "../../js/scripts/shell.mjs";
import { buildIn } from "../../js/scripts/subproject.mjs";

run("npm", ["run", "--silent", "setup"]);
await buildIn("examples/three");
