import * as hitwire from "hitwire";
import * as view from "hitwire/view";
import { mainJob } from "../job.mjs";

const worker = new Worker(new URL("./worker.mjs", import.meta.url), { type: "module" });
const inWorker = new Promise((resolve, reject) => {
  worker.onmessage = ({ data }) => resolve(data);
  worker.onerror = ({ message }) => reject(new Error(`The worker failed: ${message}`));
});
globalThis.outcome = Promise.all([mainJob(hitwire, view), inWorker]);
