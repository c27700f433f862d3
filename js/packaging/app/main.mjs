import * as hitwire from "hitwire";
import * as view from "hitwire/view";
import { mainJob } from "./job.mjs";

mainJob(hitwire, view).then((result) => console.log(JSON.stringify(result)));
