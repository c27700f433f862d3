import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import * as slim from "hitwire/slim";
import * as view from "hitwire/view";
import { mainJob } from "./job.mjs";

const bytes = readFileSync(createRequire(import.meta.url).resolve("hitwire/hitwire.wasm"));
const wasm = { bytes, module: new WebAssembly.Module(bytes) }[process.argv[2]];
const without = await slim.createWorld().catch(({ code, message }) => ({ code, message }));
console.log(JSON.stringify({ without, result: await mainJob(slim, view, { wasm }) }));
