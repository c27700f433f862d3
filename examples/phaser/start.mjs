// Installs and builds the game, and serves it on loopback. Arguments go to Vite: `npm start -- --port 8080`.
import { buildIn } from "../../js/scripts/subproject.mjs";

await buildIn("examples/phaser");
// Vite runs in this process, so that whatever stops this script stops the server.
process.argv.splice(2, 0, "preview");
await import("./node_modules/vite/bin/vite.js");
