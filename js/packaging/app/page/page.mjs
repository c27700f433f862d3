import * as hitwire from "hitwire";
import * as mods from "hitwire/mods";
import { defineModsElement } from "hitwire/mods/element";
import { present } from "hitwire/present";
import * as view from "hitwire/view";
import { mainJob, modsJob } from "../job.mjs";

const worker = new Worker(new URL("./worker.mjs", import.meta.url), { type: "module" });
const inWorker = new Promise((resolve, reject) => {
  worker.onmessage = ({ data }) => resolve(data);
  worker.onerror = ({ message }) => reject(new Error(`The worker failed: ${message}`));
});

function show() {
  defineModsElement();
  const over = document.body.appendChild(document.createElement("div"));
  present(view.createView(), { over, locate: () => undefined }).draw(16);
  return {
    manager: "library" in document.createElement("hitwire-mods"),
    canvas: Boolean(document.querySelector("canvas")),
  };
}

globalThis.outcome = Promise.all([Promise.all([mainJob(hitwire, view), modsJob(hitwire, mods)]), inWorker, show()]);
