// Installs and builds the example, and serves it on loopback until it is stopped.
import { fileURLToPath } from "node:url";
import { buildIn } from "../../js/scripts/subproject.mjs";

await buildIn("examples/three");
const { preview } = await import("vite");
const server = await preview({ root: fileURLToPath(new URL(".", import.meta.url)) });
server.printUrls();
