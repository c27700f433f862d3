import * as hitwire from "hitwire";
import * as mods from "hitwire/mods";
import * as view from "hitwire/view";
import { mainJob, modsJob } from "../job.mjs";

Promise.all([mainJob(hitwire, view), modsJob(hitwire, mods)]).then(postMessage, (error) => postMessage(String(error)));
