import type { Estimate, Outcome, Simulation } from "hitwire/harness";
import { h } from "../../dom.ts";
import { figure, words } from "../text.ts";
import { labelled } from "../widgets.ts";
import { histograms, intervalPlot } from "./plot.ts";
import { isPercent } from "./sweep.ts";

interface Measure {
  readonly title: string;
  readonly unit: string;
  of(outcome: Outcome): Estimate | undefined;
}

/** The measure that a setting moves most directly, which its sweep opens on. Any other opens on the time to kill. */
const DIRECT = [
  {
    settings: ["digivolution.chancePercent", "digivolution.lowHealthPercent"],
    title: "How often the foe evolves",
    event: "digivolutionStarted",
    entity: "foe",
    rate: "share",
  },
  {
    settings: ["blackFlash.chancePercent"],
    title: "How often the hero lands a Black Flash",
    event: "blackFlash",
    entity: "hero",
    rate: "share",
  },
  {
    settings: ["shapeChanger.controlledActions"],
    title: "Orders that the hero obeys",
    event: "shapeChanged",
    entity: "hero",
    rate: "perRun",
  },
] as const;

/** These keep a view up to date, and tell a designer nothing. */
const BOOKKEEPING = new Set(["spawned", "updated", "vitals", "stats", "effectRemoved", "died"]);

const deathsOf = (outcome: Outcome, id: string) => outcome.deaths.find(({ entity }) => entity === id);

function scaled(estimate: Estimate | undefined, by: number): Estimate | undefined {
  return estimate && { value: estimate.value * by, low: estimate.low * by, high: estimate.high * by };
}

function directMeasure({ title, event, entity, rate }: (typeof DIRECT)[number]): Measure {
  const rateIn = ({ events }: Outcome) =>
    events.find((one) => one.type === event && one.entity === entity && one.detail === null)?.[rate];
  return rate === "share"
    ? { title, unit: "% of runs", of: (outcome) => scaled(rateIn(outcome), 100) }
    : { title, unit: "times a run", of: rateIn };
}

/** The first is the one to open on. */
function measuresOf({ outcomes }: Simulation, swept: string | undefined): Measure[] {
  const isSwept = ({ settings }: (typeof DIRECT)[number]) => settings.some((path) => path === swept);
  const others = DIRECT.filter((direct) => !isSwept(direct)).map(directMeasure);
  const events = new Map<string, Measure>();
  for (const { type, entity, detail } of outcomes.flatMap((outcome) => outcome.events)) {
    const title = `${words(type)}${detail ? ` (${detail})` : ""}: ${entity ?? "all"}`;
    const of = ({ events }: Outcome) =>
      events.find((one) => one.type === type && one.entity === entity && one.detail === detail)?.perRun;
    if (!BOOKKEEPING.has(type)) events.set(title, { title, unit: "times a run", of });
  }
  return [
    ...DIRECT.filter(isSwept).map(directMeasure),
    {
      title: "Time to kill the foe",
      unit: "mean seconds, where it dies",
      of: (one) => scaled(deathsOf(one, "foe")?.meanMs, 0.001),
    },
    { title: "How often the foe dies", unit: "% of runs", of: (one) => scaled(deathsOf(one, "foe")?.share, 100) },
    ...others.filter(({ of }) => outcomes.some(of)),
    ...events.values(),
  ];
}

export function describeSimulation(simulation: Simulation): HTMLElement[] {
  const { outcomes, runs } = simulation;
  const [swept] = Object.keys(outcomes[0].settings);
  const labelOf = ({ settings }: Outcome) => (swept ? `${settings[swept]}${isPercent(swept) ? "%" : ""}` : "now");
  const rows = <Data>(of: (outcome: Outcome) => Data | undefined) =>
    outcomes.map((outcome) => ({ label: labelOf(outcome), data: of(outcome) }));
  const measures = measuresOf(simulation, swept);
  const picker = h("select", {}, ...measures.map(({ title }) => h("option", {}, title)));
  const plot = h("div");
  const draw = () => {
    const { title, unit, of } = measures[picker.selectedIndex];
    plot.replaceChildren(intervalPlot(title, unit, rows(of)));
  };
  picker.addEventListener("change", draw);
  draw();
  const about = `${figure(runs)} runs${swept ? ` for each value of ${swept}` : ""}, with 95% confidence intervals.`;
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
