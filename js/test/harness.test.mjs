import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { createWorldSync } from "hitwire";
import { parseScenario, record, runScenario, simulate } from "hitwire/harness";

const hero = { op: "spawn", id: "hero", role: "player", maxHealth: 100 };
const boss = { op: "spawn", id: "boss", role: "enemy", maxHealth: 100, tags: ["a", "b", "c"] };
const hit = (amount) => ({ op: "damage", source: "hero", target: "boss", amount });
const tick = (dtMs) => ({ op: "tick", dtMs });
/** The boss dies at 1 s, or at 11 s if it evolves. */
const fight = {
  config: { digivolution: {} },
  steps: [hero, boss, hit(90), tick(1000), hit(999), tick(10000), hit(999)],
};

function reasons(expect) {
  const { failure } = runScenario({ steps: [boss, { op: "get", id: "boss", expect }] });
  return (failure?.mismatches ?? []).map(({ path, reason }) => `${path} ${reason}`);
}

test("the harness imports nothing but the library", () => {
  const code = readFileSync(new URL("../../dist/esm/harness.js", import.meta.url), "utf8");
  const imports = [...code.matchAll(/^(?:import .*|\}) from "(.*)";$/gm)].map(([, name]) => name);
  assert.deepEqual([...new Set(imports)], ["./index.js"]);
});

test("objects match by the keys given, and numbers within 1e-9", () => {
  assert.deepEqual(reasons({ health: 100.00000001, control: { mode: "free" }, kind: null }), []);
  assert.deepEqual(reasons({ health: 100.000001, alive: 1 }), ["health differs", "alive differs"]);
  assert.deepEqual(reasons({ helth: null, constructor: {} }), ["helth missing", "constructor missing"]);
  assert.deepEqual(reasons({ health: Number.POSITIVE_INFINITY }), ["health differs"]);
  assert.deepEqual(reasons(null), [" differs"]);
});

test("an array's elements match different elements, in order, and [] means empty", () => {
  assert.deepEqual(reasons({ tags: ["a", "c"], effects: [] }), []);
  assert.deepEqual(reasons({ tags: ["c", "a"] }), ["tags[1] outOfOrder"]);
  assert.deepEqual(reasons({ tags: ["a", "a"] }), ["tags[1] outOfOrder"]);
  assert.deepEqual(reasons({ tags: ["d"] }), ["tags[0] missing"]);
  assert.deepEqual(reasons({ tags: [] }), ["tags differs"]);
});

test("a step fails unless it is refused with just the code that it expects", () => {
  const passes = (step) => runScenario({ steps: [step] }).passed;
  assert.equal(passes({ op: "kill", id: 1, expectError: "unknown_entity" }), true);
  assert.equal(passes({ op: "kill", id: 1, expectError: "invalid_input" }), false);
  assert.equal(passes({ op: "kill", id: 1 }), false);
  assert.equal(passes({ op: "clear", expectError: "invalid_input" }), false);
});

test("a run stops at its first failure, and names the step and the lap", () => {
  const steps = [hero, boss, { repeat: 9, steps: [tick(5), { ...hit(40), expect: { killed: false } }] }];
  const { failure, expectations } = runScenario({ steps });
  assert.deepEqual([failure.path, failure.laps, failure.timeMs, expectations], ["steps[2].steps[1]", [3], 15, 2]);
});

test("a malformed scenario is refused with the field at fault", () => {
  const cyclic = { repeat: 1, steps: [] };
  cyclic.steps.push(cyclic);
  for (const [scenario, path, code = "invalid_input"] of [
    [null, null],
    [{}, "steps"],
    [{ step: [] }, "step"],
    [{ steps: [7] }, "steps[0]"],
    [{ steps: [{}] }, "steps[0].op"],
    [{ steps: [{ op: "clear", expects: 1 }] }, "steps[0].expects"],
    [{ steps: [{ op: "clear", repeat: 2 }] }, "steps[0]"],
    [{ steps: [{ repeat: 1.5, steps: [] }] }, "steps[0].repeat"],
    [{ steps: [{ repeat: 1e5, steps: [{ repeat: 1e5, steps: [] }] }] }, "steps[0]", "limit_exceeded"],
    [{ steps: [cyclic] }, /^steps/, "limit_exceeded"],
    [{ mods: "..", steps: [] }, "mods"],
    [{ config: { blackFlash: { soundVolume: 90 } }, steps: [] }, "config.blackFlash.soundVolume", "invalid_config"],
  ])
    assert.throws(() => runScenario(scenario), { name: "HitwireError", path, code });
});

test("scenario text may have a mark, comments and trailing commas, and its faults have a line and a column", () => {
  const text = '\uFEFF{ // one\r\n"description": "a // b", /* two */ "steps": [],}';
  assert.deepEqual(parseScenario(text), { description: "a // b", steps: [] });
  assert.throws(() => parseScenario('{"steps": [\n  {} {}]}'), { line: 2, column: 6 });
  assert.throws(() => parseScenario('{"steps": [\n  {"op": 1}]}'), { line: 2, column: 10 });
  assert.throws(() => parseScenario('{"steps": [], "steps": []}'), /given twice/);
});

test("each fault in a scenario's JSON says what was expected, and where", () => {
  for (const [text, message, column] of [
    ["", /Expected a value.*found the end of the file/, 1],
    ['\uFEFF{"🐉" 1}', /Expected ":", but found "1}"/, 6],
    ["{steps: []}", /Expected a key in straight double quotes/, 2],
    ['{"steps": [1}', /Expected "," or a closing bracket/, 13],
    ['{"steps": []', /Expected "," or "}", but found the end of the file/, 13],
    ['{"steps": []} {}', /Expected the end of the file/, 15],
    ['{"steps": []} /* oh', /ends with "\*\/"/, 15],
    ['{"mods": "C:\\mods"}', /This text is broken/, 10],
    ['{"steps": [{"op": 1, "op": 2}]}', /^steps\[0\]\.op is given twice/, 22],
    ["[".repeat(100_000), /nested more than 128 deep/, 130],
  ])
    assert.throws(() => parseScenario(text), { code: "invalid_input", message, line: 1, column });
});

test("scenario text keeps a __proto__ key as data, and a no-break space only within quotes", () => {
  const text = '{"description":\u00a0"a\u00a0b", "steps": [{"op": "ids", "expect": {"__proto__": {"a": 1}}}]}';
  assert.deepEqual(parseScenario(text), JSON.parse(text.replace("\u00a0", "")));
});

test("a scenario's config is laid over the mods, setting by setting", () => {
  const mods = { blackFlash: '{"damageMultiplier": 3}' };
  const steps = [hero, boss, { ...hit(10), expect: { amount: 30 } }];
  assert.equal(runScenario({ config: { blackFlash: { chancePercent: 100 } }, steps }, { mods }).failure, null);
});

test("a recording replays to the same hash, whatever came before it and whatever listeners call", () => {
  for (const hasPast of [false, true]) {
    const original = createWorldSync({ seed: 3, blackFlash: { chancePercent: 50, damageMultiplier: 2 } });
    if (hasPast) original.tick(250);
    const { world, scenario } = record(original);
    const sprite = { x: 1, y: 2 };
    sprite.scene = sprite;
    world.subscribe(({ events }) => events.some(({ type }) => type === "died") && world.respawn("boss", sprite));
    world.run(hero);
    world.spawn({ id: "boss", maxHealth: 50, position: sprite });
    const pooled = { source: "hero", target: "boss" };
    for (pooled.amount = 10; pooled.amount < 40; pooled.amount += 5) world.damage(pooled);
    assert.throws(() => world.tick(Number.NaN));
    world.runJson('{"op": "kill", "id": "nobody"}');
    world.runJson('{"op": "tick", "dtMs": 16}');
    const hash = world.hash();
    world.dispose();
    assert.deepEqual(scenario().steps.at(-1), { op: "hash", expect: hash });
    assert.equal(scenario().steps[0].op, hasPast ? "restore" : "spawn");
    assert.equal(runScenario(JSON.stringify(scenario())).failure, null);
  }
});

test("a sweep gives each value's rates and times of death", async () => {
  const progress = [];
  const onProgress = (...figures) => progress.push(figures);
  const { outcomes } = await simulate(fight, { runs: 100, sweep: { chancePercent: [0, 50, 100] }, onProgress });
  const [never, half, always] = outcomes.map(({ events }) => events.find(({ type }) => type === "digivolutionStarted"));
  assert.equal(never, undefined);
  assert.deepEqual([always.runs, always.share.high], [100, 1]);
  // Wilson's lower bound for n of n is n / (n + 1.96²).
  assert.ok(Math.abs(always.share.low - 100 / 103.8415) < 1e-5);
  assert.ok(half.runs > 30 && half.runs < 70);
  const [{ meanMs, histogram }] = outcomes[1].deaths;
  assert.ok(Math.abs(meanMs.value - (1000 + 100 * half.runs)) < 1e-6);
  assert.deepEqual(histogram[0], { fromMs: 1000, toMs: 2000, runs: 100 - half.runs });
  assert.deepEqual(histogram.at(-1), { fromMs: 11000, toMs: 12000, runs: half.runs });
  assert.deepEqual([outcomes[0].deaths[0].medianMs, outcomes[2].deaths[0].medianMs], [1000, 11000]);
  assert.deepEqual(progress.at(-1), [300, 300]);
});

test("a simulation refuses what would give false figures, and can be aborted", async () => {
  await assert.rejects(simulate(fight, { runs: 0 }), { path: "runs" });
  await assert.rejects(simulate(fight, { sweep: { "digivolution.chancePercnt": [1] } }), /chancePercent/);
  await assert.rejects(simulate({ steps: [{ op: "restore", snapshot: "" }] }), /same rolls/);
  await assert.rejects(simulate({ steps: [hit(1)] }), { code: "unknown_entity", path: "steps[0]" });
  await assert.rejects(simulate(fight, { signal: AbortSignal.abort() }), { name: "AbortError" });
});

test("a recording holds the fields that an argument inherits, as the world reads them", () => {
  const { world, scenario } = record(createWorldSync());
  world.spawn(Object.assign(Object.create({ maxHealth: 10 }), { id: 1 }));
  assert.deepEqual(scenario().steps[0], { op: "spawn", id: 1, maxHealth: 10 });
  assert.equal(runScenario(scenario()).failure, null);
});

test("each method that changes a world is recorded as its command", () => {
  const { world, scenario } = record(createWorldSync());
  const snapshot = world.snapshot();
  world.spawn({ id: 1, maxHealth: 10 });
  world.update(1, { name: "one" });
  world.move(1, 2, 3, 4);
  world.damage({ target: 1, amount: 2 });
  world.heal({ target: 1, health: 1 });
  world.signal({ type: "custom", name: "dawn" });
  world.kill(1);
  world.respawn(1, { x: 5, y: 6 });
  world.configure({ blackFlash: {} });
  world.despawn(1);
  world.clear();
  world.restore(snapshot, { digivolution: {} });
  assert.deepEqual(scenario().steps.slice(1, -1), [
    { op: "update", id: 1, name: "one" },
    { op: "move", id: 1, x: 2, y: 3, z: 4 },
    { op: "damage", target: 1, amount: 2 },
    { op: "heal", target: 1, health: 1 },
    { op: "signal", type: "custom", name: "dawn" },
    { op: "kill", id: 1 },
    { op: "respawn", id: 1, position: { x: 5, y: 6 } },
    { op: "configure", config: { blackFlash: {} } },
    { op: "despawn", id: 1 },
    { op: "clear" },
    { op: "restore", snapshot, config: { digivolution: {} } },
  ]);
  assert.equal(runScenario(scenario()).failure, null);
});

test("a wrong argument is refused by its name", async () => {
  assert.throws(() => record(Promise.resolve()), { path: "world", message: /is a Promise.*await/ });
  assert.throws(() => runScenario(fight, { mods: "mods" }), { path: "mods", message: /loadMods/ });
  assert.throws(() => runScenario(fight, { seed: {} }), { path: "seed" });
  assert.throws(() => runScenario(fight, { onStep: 3 }), { path: "onStep" });
  await assert.rejects(simulate(fight, { onProgress: 3 }), { path: "onProgress" });
  await assert.rejects(simulate(fight, { signal: new AbortController() }), { path: "signal" });
});

test("a sweep is refused if a column would not be what its heading says", async () => {
  for (const [sweep, message] of [
    [{ chancePercent: [5], "digivolution.chancePercent": [50] }, /same setting as chancePercent/],
    [{ chancePercent: [5, undefined] }, /a list of the numbers/],
    [{ "digivolution.forms.9.weight": [1] }, /digivolution\.forms is a list of 3/],
  ])
    await assert.rejects(simulate(fight, { sweep }), { code: "invalid_input", message });
});

test("a sweep reaches into a list, and turns on the mod that it names", async () => {
  const weights = { "digivolution.forms.0.weight": [0], "digivolution.forms.1.weight": [0] };
  const sweep = { "digivolution.chancePercent": [100], ...weights };
  const details = async (scenario, sweep) =>
    (await simulate(scenario, { runs: 20, sweep })).outcomes[0].events
      .filter(({ type }) => type === "digivolutionStarted")
      .map(({ detail, runs }) => [detail, runs]);
  const { name } = createWorldSync(fight.config).config.digivolution.forms[2];
  assert.deepEqual(await details(fight, sweep), [
    [null, 20],
    [name, 20],
  ]);
  assert.deepEqual((await details({ steps: fight.steps }, { "digivolution.chancePercent": [100] }))[0], [null, 20]);
});

test("an expected hash is compared only under the rules version that the scenario notes", () => {
  const { world, scenario } = record(createWorldSync());
  world.spawn({ id: 1, maxHealth: 10 });
  const { rulesVersion } = world;
  const outcome = (changes) => {
    const { passed, expectations, uncomparedHashes, warnings } = runScenario({ ...scenario(), ...changes });
    return [passed, expectations, uncomparedHashes, warnings.length];
  };
  assert.equal(scenario().rulesVersion, rulesVersion);
  assert.deepEqual(outcome({}), [true, 1, 0, 0]);
  for (const op of ["hash", "configHash"]) {
    const steps = [{ op, expect: "0" }];
    assert.deepEqual(outcome({ steps }), [false, 0, 0, 0]);
    for (const other of [undefined, rulesVersion - 1, rulesVersion + 1])
      assert.deepEqual(outcome({ steps, rulesVersion: other }), [true, 0, 1, 1]);
  }
  assert.deepEqual(outcome({ steps: [{ op: "ids", expect: [1] }], rulesVersion: 1 }), [false, 0, 0, 0]);
  assert.throws(() => outcome({ rulesVersion: "3" }), { path: "rulesVersion" });
});
