import * as hitwire from "hitwire";
import * as mods from "hitwire/mods";
import { modsJob } from "./job.mjs";

modsJob(hitwire, mods).then((result) => console.log(JSON.stringify(result)));
