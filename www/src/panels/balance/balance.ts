import type { Id } from "hitwire";
import type { Scenario } from "hitwire/harness";
import { h } from "../../dom.ts";
import { button, createNotice, labelled, setOptions } from "../widgets.ts";
import { MODS, type Workshop } from "../workshop.ts";
import "./balance.css";
import { describeSimulation } from "./results.ts";
import type { Job, Reply } from "./worker.ts";

const SWINGS = 120;
const SWING_MS = 500;
const MAX_VALUES = 12;
const NO_SWEEP = "none";

/** By path, each number that can be swept, with its present value. */
function sweepable({ config }: Workshop): Map<string, number> {
  const groups = [
    ...MODS.map((mod) => [mod, config[mod] ?? {}] as const),
    ...config.packs.map(({ id, params }) => [`packParams.${id}`, { ...params, ...config.packParams[id] }] as const),
  ];
  const entries = groups.flatMap(([group, settings]) =>
    Object.entries(settings).map(([key, value]): [string, unknown] => [`${group}.${key}`, value]),
  );
  return new Map(entries.filter((entry): entry is [string, number] => typeof entry[1] === "number"));
}

/** An entity's tags, and the lasting effects that the scene gave it. A pack that attaches itself will do so again. */
function outfitOf({ config, session: { world } }: Workshop, id: Id | null | undefined) {
  if (id === undefined || id === null || !world.has(id)) return {};
  const { tags, effects } = world.get(id);
  const held = effects.filter(({ remainingMs }) => remainingMs === null).map(({ effect }) => effect);
  const given = config.packs.flatMap((pack) => {
    const own = Object.entries(pack.effects).filter(([name]) => held.includes(`${pack.id}:${name}`));
    return own.some(([, { attach }]) => attach !== undefined) ? [] : own.map(([name]) => `${pack.id}:${name}`);
  });
  return { tags, effects: given };
}

/** The scene's player against the selected or first enemy. */
function duel(workshop: Workshop, amount: number, maxHealth: number): Scenario {
  const { config, session } = workshop;
  const { world, playerId, selected } = session;
  const foe = [selected, ...world.ids()].find((id) => id !== null && world.has(id) && world.get(id).role === "enemy");
  const swing = [
    { op: "tick", dtMs: SWING_MS },
    { op: "damage", source: "hero", target: "foe", amount },
  ] as const;
  return {
    config,
    steps: [
      { op: "spawn", id: "hero", role: "player", maxHealth: 1000, ...outfitOf(workshop, playerId) },
      { op: "spawn", id: "foe", role: "enemy", maxHealth, ...outfitOf(workshop, foe), position: { x: 1, y: 0 } },
      { repeat: SWINGS, steps: swing },
    ],
  };
}

export function mountBalance(panel: HTMLElement, workshop: Workshop): undefined {
  const amount = h("input", { type: "number", required: true, value: 10, min: 0, step: "any" });
  const health = h("input", { type: "number", required: true, value: 300, min: 1, step: "any" });
  const runs = h("input", { type: "number", required: true, value: 300, min: 1, max: 1_000_000 });
  const setting = h("select");
  const values = h("input", { type: "text" });
  const run = h("button", { type: "submit", class: "lead" }, "Simulate");
  const progress = h("progress", { "aria-label": "Simulation", hidden: true });
  const notice = createNotice();
  const results = h("div");
  let worker: Worker | undefined;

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

  function hear(reply: Reply): void {
    if ("progress" in reply) {
      progress.value = reply.progress;
      return;
    }
    stop();
    if ("error" in reply) notice.say("bad", reply.error);
    else results.replaceChildren(...describeSimulation(reply.simulation));
  }

  function start(event: Event): void {
    event.preventDefault();
    const tried = (values.value.match(/[^\s,;]+/g) ?? []).map(Number);
    const isSwept = setting.value !== NO_SWEEP;
    if (isSwept && (tried.length === 0 || tried.length > MAX_VALUES || !tried.every(Number.isFinite))) {
      notice.say("bad", `Values is "${values.value}", but must be 1 to ${MAX_VALUES} numbers, such as 0.05, 1, 5.`);
      return;
    }
    stop();
    notice.clear();
    progress.value = 0;
    cancel.hidden = progress.hidden = false;
    const started = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    worker = started;
    started.onmessage = ({ data }) => worker === started && hear(data);
    started.onerror = () => hear({ error: "The simulator could not be loaded; reload the page to try again." });
    started.postMessage({
      scenario: duel(workshop, amount.valueAsNumber, health.valueAsNumber),
      runs: runs.valueAsNumber,
      sweep: isSwept ? { [setting.value]: tried } : {},
    } satisfies Job);
  }

  function suggestValues(): void {
    const now = sweepable(workshop).get(setting.value);
    values.disabled = now === undefined;
    const near = [0.25, 0.5, 0.75, 1].map((share) => Number((share * (now || 1)).toPrecision(3)));
    values.value =
      now === undefined ? "" : (setting.value.endsWith("chancePercent") ? [0.05, 2, 10, 25] : near).join(", ");
  }

  function listSettings(): void {
    const chosen = setting.value;
    setOptions(setting, [
      ...[...sweepable(workshop).keys()].map((path) => [path, path] as const),
      [NO_SWEEP, "Nothing"],
    ]);
    if (setting.value !== chosen) suggestValues();
  }

  const about = `Duels on the present config, each with its own seed: for a minute, a hero with 1,000 health strikes twice a second at a foe that does not strike back. They have the tags and effects of the player and of the selected or first enemy.`;
  const form = h(
    "form",
    { class: "card duel" },
    h("p", { class: "about" }, about),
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
  setting.addEventListener("change", suggestValues);
  workshop.onChange(listSettings);
  listSettings();
  stop();
  panel.append(h("div", {}, form, notice.element), results);
}
