import * as hitwire from "hitwire";
import * as view from "hitwire/view";
import { mainJob } from "./job.mjs";

let instances = 0;
WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
  construct(Instance, args) {
    instances++;
    return new Instance(...args);
  },
});

const compiling = [mainJob(hitwire, view), mainJob(hitwire, view)];
const early = hitwire.createWorldSync();
early.spawn({ id: "early", maxHealth: 42 });
const results = await Promise.all(compiling);
console.log(JSON.stringify({ results, instances, earlyHealth: early.get("early").health }));
