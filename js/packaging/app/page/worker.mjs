import * as hitwire from "hitwire";
import * as view from "hitwire/view";
import { mainJob } from "../job.mjs";

mainJob(hitwire, view).then(postMessage, (error) => postMessage(String(error)));
