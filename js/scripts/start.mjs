// Builds the playground and serves it on loopback, until it is stopped. Arguments go to Vite: `npm start -- --port 8080`.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { root } from "./shell.mjs";
import { buildIn } from "./subproject.mjs";

await buildIn("www");
// Vite runs in this process, so that whatever stops this script stops the server.
process.argv.splice(2, 0, "preview", join(root, "www"));
await import(pathToFileURL(join(root, "www/node_modules/vite/bin/vite.js")).href);
