import { h } from "../../dom.ts";
import { figure } from "../text.ts";
import { button, createNotice, labelled, setOptions } from "../widgets.ts";
import type { Workshop } from "../workshop.ts";
import "./balance.css";
import { duel, formOf, opponentIn } from "./duel.ts";
import { describeSimulation } from "./results.ts";
import { readValues, suggest, sweepable } from "./sweep.ts";
import type { Job, Reply } from "./worker.ts";

const NO_SWEEP = "none";

export function mountBalance(panel: HTMLElement, workshop: Workshop): () => void {
  const { session } = workshop;
  const about = h("p", { class: "about" });
  const amount = h("input", { type: "number", required: true, value: 10, min: 0, step: "any" });
  const health = h("input", { type: "number", required: true, value: 300, min: 1, step: "any" });
  const runs = h("input", { type: "number", required: true, value: 300, min: 1, max: 1_000_000 });
  const setting = h("select");
  const values = h("input", { type: "text", autocomplete: "off" });
  const run = h("button", { type: "submit", class: "lead" }, "Simulate");
  const bar = h("progress", { "aria-label": "Simulation" });
  const count = h("span", { class: "about" });
  const progress = h("div", { class: "running" }, bar, count);
  const notice = createNotice();
  const outdated = createNotice();
  const results = h("div", { class: "results" });
  let worker: Worker | undefined;
  let suggested = "";
  /** What the plots on show were asked for with. */
  let plotted: string | undefined;

  const scenario = () => duel(session, workshop.config, amount.valueAsNumber, health.valueAsNumber);
  const question = () => JSON.stringify([scenario(), runs.value, setting.value, values.value]);

  /** Brings the form's words up to date, and marks plots that no longer answer it. */
  function refresh(): void {
    if (panel.hidden) return;
    const foe = opponentIn(session);
    health.disabled = formOf(workshop.config, foe) !== undefined;
    about.textContent = [
      `For a minute, a copy of the player strikes twice a second at ${foe ? `a copy of ${foe.name}` : "a plain foe"}, who fights back only through its effects.`,
      health.disabled && "The foe's health is its form's.",
      formOf(workshop.config, session.world.get(session.playerId)) && "A change of shape is ordered after each blow.",
      "Select another enemy to try that one.",
    ]
      .filter(Boolean)
      .join(" ");
    const isOld = plotted !== undefined && plotted !== question();
    if (isOld === results.classList.contains("old")) return;
    results.classList.toggle("old", isOld);
    if (isOld) outdated.say("warn", "These plots are of earlier settings. Simulate again to bring them up to date.");
    else outdated.clear();
  }

  function stop(): void {
    worker?.terminate();
    worker = undefined;
    if (document.activeElement === cancel) run.focus();
    cancel.hidden = progress.hidden = true;
  }
  const cancel = button("Cancel", () => {
    stop();
    notice.say("warn", "Cancelled.");
  });

  function hear(reply: Reply, asked: string): void {
    if ("done" in reply) {
      bar.value = reply.done / reply.total;
      count.textContent = `${figure(reply.done)} of ${figure(reply.total)} runs`;
      return;
    }
    stop();
    if ("error" in reply) {
      notice.say("bad", reply.error);
      return;
    }
    results.replaceChildren(...describeSimulation(reply.simulation));
    plotted = asked;
    refresh();
  }

  function start(event: Event): void {
    event.preventDefault();
    const tried = setting.value === NO_SWEEP ? null : readValues(setting.value, values.value);
    refresh();
    stop();
    if (tried && "problem" in tried) {
      notice.say("bad", tried.problem);
      return;
    }
    notice.clear();
    const asked = question();
    hear({ done: 0, total: runs.valueAsNumber * (tried?.values.length ?? 1) }, asked);
    cancel.hidden = progress.hidden = false;
    const started = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    worker = started;
    started.onmessage = ({ data }) => worker === started && hear(data, asked);
    started.onerror = () => hear({ error: "The simulator could not be loaded; reload the page to try again." }, asked);
    started.postMessage({
      scenario: scenario(),
      runs: runs.valueAsNumber,
      sweep: tried ? { [setting.value]: tried.values } : {},
    } satisfies Job);
  }

  function suggestValues(): void {
    const param = sweepable(workshop.config).get(setting.value);
    values.disabled = param === undefined;
    values.value = suggested = param ? suggest(setting.value, param) : "";
    refresh();
  }

  /** Values that the user typed stay for as long as their setting does. */
  function listSettings(): void {
    const chosen = setting.value;
    const isFirst = (path: string) => Number(path === session.scene.sweep);
    const paths = [...sweepable(workshop.config).keys()].sort((a, b) => isFirst(b) - isFirst(a));
    setOptions(setting, [...paths.map((path) => [path, path] as const), [NO_SWEEP, "Nothing"]]);
    if (setting.value !== chosen || values.value === suggested) suggestValues();
    else refresh();
  }

  const form = h(
    "form",
    { class: "card duel" },
    about,
    h(
      "div",
      { class: "row" },
      labelled("Hit damage", amount),
      labelled("Foe's health", health),
      labelled("Runs", runs),
    ),
    labelled("Sweep", setting),
    h("div", { class: "row" }, labelled("Values", values), run, cancel),
    progress,
  );
  form.addEventListener("submit", start);
  form.addEventListener("input", refresh);
  setting.addEventListener("change", suggestValues);
  workshop.onChange(listSettings);
  for (const event of ["scene", "state"] as const) session.on(event, refresh);
  listSettings();
  stop();
  panel.append(h("div", {}, form, notice.element, outdated.element), results);
  return refresh;
}
