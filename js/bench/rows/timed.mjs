// The rows that race workloads. They use nothing of Node, but for the scripting peers.
import { requireAgreement, requireSame, requireSent } from "../checks.mjs";
import { loadLibrary, loadLoop, loadStep } from "../contenders.mjs";
import { race } from "../measure.mjs";
import { costRow, speedRow } from "../table.mjs";
import { compare } from "./compare.mjs";
import { horde, hordeWithStats } from "./horde.mjs";

/** @typedef {import("../contenders.mjs").Step} Step */
/** @typedef {(builds: import("../contenders.mjs").Builds) => Promise<import("../table.mjs").Row[]>} Benchmark */

/** @type {Benchmark} */
async function hit(builds) {
  for (const chance of [0, 1])
    requireAgreement(
      [await loadStep("hit", builds.ours, { chance }), await loadStep("hit-js", builds.ours, { chance })],
      2000,
    );
  return compare("hit", builds, {
    work: "a plain hit",
    speedUp: 1.5,
    peers: [{ name: "hit-js", label: "hand-written JS" }],
  });
}

/** @type {Benchmark} */
async function frame(builds) {
  // hitwire sends lasting directives after the one-shots, so the two lists are compared as sets.
  /** @type {(step: Step) => Step} */
  const sorted = (step) => (turn) => {
    const { events, directives } = step(turn);
    return [events, directives.map((/** @type {unknown} */ one) => JSON.stringify(one)).sort()];
  };
  const steps = [
    await loadStep("frame", builds.ours, { chance: 0 }),
    await loadStep("frame-js", builds.ours, { chance: 0 }),
  ];
  requireAgreement(steps.map(sorted), 600);
  return compare("frame", builds, {
    work: "a frame of 10,000 enemies",
    speedUp: 1,
    turns: 600,
    peers: [{ name: "frame-js", label: "hand-written JS" }],
  });
}

/** @type {Benchmark} */
async function pack(builds) {
  // With a pity of 1 every second attack crits, whatever the rolls.
  const [step, ...scripted] = [
    await loadStep("pack", builds.ours, { chance: 1 }),
    await loadStep("pack-lua", builds.ours, { chance: 1 }),
    await loadStep("pack-quickjs", builds.ours, { chance: 1 }),
  ];
  /** @type {Step} */
  const changes = (turn) =>
    /** @type {import("hitwire").Output} */ (step(turn)).events.flatMap((event) => {
      if (event.type === "damaged") return [event.entity, -event.dealt, event.health];
      return event.type === "healed" ? [event.entity, event.amount, event.health] : [];
    });
  requireAgreement([changes, ...scripted], 3000);
  return compare("pack", builds, {
    work: "a hit through four pack effects",
    speedUp: 1,
    peers: [
      { name: "pack-lua", label: "Lua" },
      { name: "pack-quickjs", label: "QuickJS", most: 0.166 },
    ],
  });
}

/** @type {Benchmark} */
async function checkpoint({ ours, other }) {
  const work = "checkpoint, a tick and rewind, on 100 entities";
  if (!("checkpoint" in (await loadLibrary(ours)).createWorldSync())) return [{ work, ours: "not in this build" }];
  await requireSent("checkpoint", ours, ["damaged", "vitals"], 10);
  requireAgreement([await loadStep("checkpoint", ours), await loadStep("checkpoint-text", other ?? ours)], 10);
  const [time, text] = race([await loadLoop("checkpoint", ours), await loadLoop("checkpoint-text", other ?? ours)]);
  const label = `${other ? "the other build's" : "its own"} snapshot and restore`;
  return [speedRow(work, time, [label, text], other ? 20 : undefined)];
}

/** @type {Benchmark} */
async function shots({ ours }) {
  requireAgreement([await loadStep("shots", ours), await loadStep("shots-js", ours)], 300);
  const [tenfold, view] = [await loadStep("shots-tenfold", ours), (await loadLibrary(ours)).createView()];
  for (let turn = 0; turn < 150; turn++) for (const output of tenfold(turn)) view.apply(output);
  // The last tick has ended the oldest volleys.
  requireSame(view.shots.size, 20_000 - 160);

  const loops = [
    await loadLoop("shots", ours),
    await loadLoop("shots-js", ours),
    await loadLoop("shots-tenfold", ours),
  ];
  // Until as many end as start.
  for (const loop of loops) loop(150);
  const [time, byHand, tenTimes] = race(loops);
  return [
    costRow("a frame of 2,000 shots among 2,000 moving enemies", time, ["JS with the same Outputs", byHand], 1.5),
    costRow("the same with 20,000 shots", tenTimes, ["with 2,000", time], 12),
  ];
}

/**
 * Each `speedUp` is a target with commit e82d3a8 as the other build.
 * @type {Record<string, Benchmark>}
 */
export const TIMED = {
  horde,
  "horde-stats": hordeWithStats,
  tagged: (builds) =>
    compare("tagged", builds, { work: "a hit with tags and armour", speedUp: 1.5, sends: ["damaged"] }),
  status: (builds) =>
    compare("status", builds, { work: "a hit that applies a status", speedUp: 1.5, sends: ["effectApplied", "aura"] }),
  heal: (builds) => compare("heal", builds, { work: "heal", speedUp: 1, sends: ["healed"] }),
  update: (builds) => compare("update", builds, { work: "update", speedUp: 1, sends: ["vitals"] }),
  signal: (builds) =>
    compare("signal", builds, { work: "signal", speedUp: 1.2, sends: ["effectApplied|effectRemoved", "control"] }),
  get: (builds) => compare("get", builds, { work: "get", speedUp: 1 }),
  spawn: (builds) =>
    compare("spawn", builds, { work: "spawn with despawn", speedUp: 1.2, sends: ["spawned", "despawned"] }),
  pack,
  checkpoint,
  hit,
  frame,
  shots,
  mimics: (builds) =>
    compare("mimics", builds, {
      work: "a move and a tick among 100,000 resting mimics",
      speedUp: 1,
      peers: [{ name: "mimics-few", label: "among 1,000", most: 2 }],
    }),
  snapshot: (builds) =>
    compare("snapshot", builds, {
      work: "snapshot and restore of 200 entities",
      turns: 3,
      peers: [{ name: "snapshot-json", label: "JSON of their states", most: 2 }],
    }),
  json: (builds) => compare("json", builds, { work: "a plain hit through runJson" }),
};
