// One of the timed rows.
import { TIMED } from "../rows/timed.mjs";

const [name, builds] = process.argv.slice(2);
console.log(JSON.stringify(await TIMED[name](JSON.parse(builds))));
