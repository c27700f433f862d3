import * as hitwire from "hitwire";
import * as view from "hitwire/view";
import { mainJob } from "./job.mjs";

export default {
  async test() {
    console.log(JSON.stringify(await mainJob(hitwire, view)));
  },
};
