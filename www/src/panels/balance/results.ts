import type { Estimate, Outcome, Simulation } from "hitwire/harness";
import { h } from "../../dom.ts";
import { words } from "../text.ts";
import { labelled } from "../widgets.ts";
import { histograms, intervalPlot } from "./plot.ts";

interface Measure {
  readonly title: string;
  readonly unit: string;
  of(outcome: Outcome): Estimate | undefined;
}

/** These keep a view up to date, and tell a designer nothing. */
const BOOKKEEPING = new Set(["spawned", "updated", "vitals", "effectRemoved", "died"]);

const deathsOf = (outcome: Outcome, id: string) => outcome.deaths.find(({ entity }) => entity === id);

function scaled(estimate: Estimate | undefined, by: number): Estimate | undefined {
  return estimate && { value: estimate.value * by, low: estimate.low * by, high: estimate.high * by };
}

function measuresOf({ outcomes }: Simulation): Measure[] {
  const events = new Map<string, Measure>();
  for (const { type, entity, detail } of outcomes.flatMap((outcome) => outcome.events)) {
    const title = `${words(type)}${detail ? ` (${detail})` : ""}: ${entity ?? "all"}`;
    const of = ({ events }: Outcome) =>
      events.find((one) => one.type === type && one.entity === entity && one.detail === detail)?.perRun;
    if (!BOOKKEEPING.has(type)) events.set(title, { title, unit: "times a run", of });
  }
  return [
    {
      title: "Time to kill the foe",
      unit: "mean seconds, where it dies",
      of: (one) => scaled(deathsOf(one, "foe")?.meanMs, 0.001),
    },
    { title: "How often the foe dies", unit: "% of runs", of: (one) => scaled(deathsOf(one, "foe")?.share, 100) },
    ...events.values(),
  ];
}

export function describeSimulation(simulation: Simulation): HTMLElement[] {
  const { outcomes, runs } = simulation;
  const rows = <Data>(of: (outcome: Outcome) => Data | undefined) =>
    outcomes.map((outcome) => ({ label: Object.values(outcome.settings).join() || "now", data: of(outcome) }));
  const measures = measuresOf(simulation);
  const picker = h("select", {}, ...measures.map(({ title }) => h("option", {}, title)));
  const plot = h("div");
  const draw = () => {
    const { title, unit, of } = measures[picker.selectedIndex];
    plot.replaceChildren(intervalPlot(title, unit, rows(of)));
  };
  picker.addEventListener("change", draw);
  draw();
  const [swept] = Object.keys(outcomes[0].settings);
  const about = `${runs} runs${swept ? ` for each value of ${swept}` : ""}, with 95% confidence intervals.`;
  const deaths = ["foe", "hero"]
    .filter((id) => outcomes.some((outcome) => deathsOf(outcome, id)))
    .map((id) => {
      const title = `When the ${id} dies`;
      const chart = histograms(
        title,
        rows((outcome) => deathsOf(outcome, id)),
      );
      const note = h("p", { class: "about" }, "Each row is scaled to its fullest bin.");
      return h("section", { class: "card" }, h("h2", {}, title), note, chart);
    });
  return [
    h("section", { class: "card" }, labelled("Measure", picker), plot, h("p", { class: "about" }, about)),
    ...deaths,
  ];
}
