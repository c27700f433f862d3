// The `hitwire` command. Its worker threads start from this same file.
import { isMainThread } from "node:worker_threads";
import { main } from "./cli/main.js";
import { serveBatches } from "./cli/threads.js";

if (isMainThread) process.exitCode = await main(process.argv.slice(2));
else serveBatches();
