// Stats and abilities as a host meets them: the world's methods, the view, the mods folder, the harness and the command line.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { createWorldSync } from "hitwire";
import { record, runScenario, simulate } from "hitwire/harness";
import { loadMods, watchMods } from "hitwire/node";
import { createView } from "hitwire/view";

const STATS = { power: 10, mana: { base: 100, min: 0, max: 100 } };
const onUse = (use, ...actions) => ({ use, rules: [{ on: "use", do: actions }] });
/** It leaves its stats for the game to declare. */
const MAGE = {
  format: 2,
  id: "mage",
  effects: {
    zap: {
      name: "Zap",
      tags: ["spell"],
      ...onUse(
        { cost: { mana: 30 }, cooldown: 4, range: 12 },
        { damage: "2 * self.stat('power')", to: "other" },
        { push: 3, to: "other", seconds: 0.5 },
        { emit: { type: "bolt", effect: "lightning" }, to: "other" },
      ),
    },
    call: onUse(
      { cooldownTurns: 2 },
      { summon: { kind: "imp", maxHealth: 5, at: "point", seconds: 3, stats: { power: 1 } } },
      { emit: { type: "bolt", effect: "portal", from: "point", at: { x: 0, y: 9 } } },
    ),
    might: { turns: 2, stats: { power: { add: 5 } } },
  },
};
const CONFIG = { seed: 1, stats: STATS, packs: [MAGE] };
const CAST = [
  { id: "hero", role: "player", maxHealth: 100, effects: ["mage:zap", "mage:call"] },
  { id: "orc", role: "enemy", maxHealth: 100, position: { x: 4, y: 0 } },
];
const ZAP = { entity: "hero", effect: "mage:zap", target: "orc" };
const CALL = { entity: "hero", effect: "mage:call", point: { x: 1, y: 2 } };
const MIGHT = { type: "apply", entity: "hero", effect: "mage:might" };
const SWING = { source: "hero", targets: ["orc", "ghost"], amount: 7 };
const STEPS = [
  ...CAST.map((spec) => ({ op: "spawn", ...spec })),
  { op: "use", ...ZAP, expect: { refused: null } },
  { op: "use", ...ZAP, expect: { refused: "cooldown" } },
  { op: "use", ...CALL },
  { op: "signal", ...MIGHT },
  { op: "damageAll", ...SWING, expect: { hits: [{ health: 73 }, { blocked: "gone" }] } },
  { op: "stat", id: "hero", name: "power", expect: 15 },
  { op: "catalog", expect: [{ name: "Zap" }] },
];

function arena(config = CONFIG) {
  const world = createWorldSync(config);
  for (const spec of CAST) world.spawn(spec);
  return world;
}

function watched(world) {
  const view = createView();
  view.follow(world);
  return view;
}

const scratch = mkdtempSync(join(tmpdir(), "hitwire-hosting-"));
after(() => rmSync(scratch, { recursive: true }));

function folder(files) {
  const dir = mkdtempSync(join(scratch, "mods-"));
  for (const [name, value] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, name)), { recursive: true });
    writeFileSync(join(dir, name), JSON.stringify(value));
  }
  return dir;
}

const cli = fileURLToPath(new URL("../../dist/esm/cli.js", import.meta.url));
const hitwire = (...args) =>
  spawnSync(process.execPath, [cli, ...args], { encoding: "utf8", env: { ...process.env, NO_COLOR: "1" } });

test("each method gives what its command gives", () => {
  const [direct, commanded] = [arena(), arena()];
  for (const request of [ZAP, ZAP, CALL])
    assert.deepEqual(direct.use(request), commanded.run({ op: "use", ...request }));
  assert.deepEqual(direct.damageAll(SWING), commanded.run({ op: "damageAll", ...SWING }));
  assert.deepEqual([direct.stat("hero", "mana"), commanded.run({ op: "stat", id: "hero", name: "mana" })], [70, 70]);
  assert.deepEqual(direct.catalog, commanded.run({ op: "catalog" }));
  assert.equal(direct.hash(), commanded.hash());
});

test("a stat may be 0, and an undeclared one needs a fallback", () => {
  const world = arena();
  world.update("hero", { baseStats: { power: 0 } });
  assert.deepEqual([world.stat("hero", "power", 9), world.stat("hero", "luck", 0)], [0, 0]);
  assert.throws(() => world.stat("hero", "luck"), { code: "invalid_input", message: /luck/ });
  assert.throws(() => world.stat("nobody", "power", 1), { code: "unknown_entity" });
});

test("bad arguments are refused by path, and change nothing", () => {
  const world = arena();
  const before = world.hash();
  for (const [call, path] of [
    [() => world.stat("hero", 7), "name"],
    [() => world.stat("hero", "luck", Number.NaN), "fallback"],
    [() => world.damageAll({ ...SWING, targets: new Set(["orc"]) }), "targets"],
    [() => world.damageAll({ ...SWING, amount: "7" }), "amount"],
    [() => world.use({ ...ZAP, point: { x: Number.NaN, y: 0 } }), "point.x"],
    [() => world.use({ ...ZAP, traget: "orc" }), "traget"],
  ])
    assert.throws(call, { code: "invalid_input", path });
  assert.equal(world.hash(), before);
});

test("a swing too wide for the wire goes as JSON, and is heard once", () => {
  const world = arena();
  const heard = [];
  world.subscribe(({ events }) => heard.push(...events.filter(({ type }) => type === "damaged")));
  const targets = [...Array.from({ length: 3000 }, (_, id) => id), "orc"];
  const { hits } = world.damageAll({ targets, amount: 1 });
  assert.deepEqual(
    hits.map(({ target }) => target),
    targets,
  );
  assert.equal(heard.length, 1);
});

test("a sprite serves as a point, and a request's spec as a spawn", () => {
  const sprite = { x: 1, y: 2, texture: new Map() };
  for (const use of [
    (world, request) => world.use(request),
    (world, request) => world.run({ op: "use", ...request }),
  ]) {
    const world = arena();
    const { spec } = use(world, { ...CALL, point: sprite }).events.find(({ type }) => type === "summonRequested");
    world.spawn({ id: "imp", ...spec });
    const { position, owner } = world.get("imp");
    assert.deepEqual([position, owner, world.stat("imp", "power")], [{ x: 1, y: 2, z: 0 }, "hero", 1]);
  }
});

test("the view folds stats, and tells of them once for an Output", () => {
  const world = arena();
  const told = [];
  watched(world).bind({ add: ({ id }) => id, stats: (id, { stats }) => id === "hero" && told.push(stats) });
  world.use(ZAP);
  world.damage({ target: "hero", amount: 1 });
  world.signal(MIGHT);
  world.configure({ stats: { power: 3 } });
  world.configure({});
  assert.deepEqual(told, [
    { power: 10, mana: 100 },
    { power: 10, mana: 70 },
    { power: 15, mana: 70 },
    { power: 3 },
    {},
  ]);
});

test("with no stats declared, an entity of the view has no new key", () => {
  const world = createWorldSync({ packs: [{ format: 2, id: "old", effects: { mark: { attach: true } } }] });
  const view = watched(world);
  view.bind({ stats: () => assert.fail("there are no stats to tell of") });
  world.spawn({ id: 1, maxHealth: 1 });
  const entity = view.entities.get(1);
  assert.deepEqual([entity.stats, Object.keys(entity).includes("stats")], [{}, true]);
  assert.deepEqual(entity.effects, { "old:mark": { stacks: 1, source: null, endsMs: null } });
});

test("a viewer that joins late, or again, has what one that followed has", () => {
  const world = arena();
  const [follower, returning] = [watched(world), createView()];
  for (const change of [
    () => [world.use(ZAP), world.use(CALL), world.signal(MIGHT)],
    () => [world.signal({ type: "turnStart" }), world.signal({ type: "turnEnd" })],
    () => world.configure({ stats: { mana: 5 } }),
    () => world.configure({}),
  ]) {
    change();
    returning.apply(world.sync());
    assert.deepEqual(returning.entities, follower.entities);
    assert.deepEqual(watched(world).entities, follower.entities);
  }
});

test("the view has turns and cooldowns", () => {
  const world = arena();
  const hero = watched(world).entities.get("hero");
  world.tick(500);
  world.use(ZAP);
  world.use(CALL);
  world.signal(MIGHT);
  const read = ({ effects } = hero) => [
    effects["mage:zap"].readyMs,
    effects["mage:call"].readyInTurns,
    effects["mage:might"].remainingTurns,
  ];
  assert.deepEqual(read(), [4500, 2, 2]);
  for (const type of ["turnStart", "turnEnd"]) world.signal({ type, entity: "hero" });
  assert.deepEqual(read(), [4500, 1, 1]);
});

test("handlers get the object of whom it concerns, and null for a bolt at a place", () => {
  const world = arena();
  const told = [];
  const note = (object, { type }) => told.push(`${type} ${object}`);
  const events = { used: note, pushRequested: note, summonRequested: note };
  watched(world).bind({ add: ({ id }) => id, bolt: note, events });
  world.use(ZAP);
  world.use(CALL);
  assert.deepEqual(told, [
    "bolt orc",
    "used hero",
    "pushRequested orc",
    "bolt null",
    "used hero",
    "summonRequested hero",
  ]);
});

test("a recording replays abilities, swings and the answers to requests", () => {
  const { world, scenario } = record(arena());
  world.subscribe(({ events }) => {
    for (const { type, spec } of events) if (type === "summonRequested") world.spawn({ id: "imp", ...spec });
  });
  world.use(CALL);
  world.stat("imp", "power");
  world.damageAll(SWING);
  assert.deepEqual(
    scenario().steps.map(({ op }) => op),
    ["restore", "use", "spawn", "damageAll", "hash"],
  );
  assert.equal(runScenario(scenario()).failure, null);
});

test("a scenario's mods may use the stats that it declares", () => {
  const mods = { packs: [MAGE] };
  for (const config of [{ stats: STATS }, JSON.stringify({ stats: STATS })])
    assert.equal(runScenario({ config, steps: STEPS }, { mods }).failure, null);
  assert.throws(() => runScenario({ config: { stats: { health: 1 } }, steps: [] }, { mods }), {
    path: "config.stats.health",
  });
});

test("a simulation counts summons by kind", async () => {
  const { outcomes } = await simulate({ config: CONFIG, steps: STEPS }, { runs: 2 });
  assert.ok(outcomes[0].events.some(({ type, detail }) => type === "summonRequested" && detail === "imp"));
});

test("loadMods leaves the game's stats to the world, unless it is given them", async () => {
  const dir = folder({ "mage/pack.json": MAGE });
  assert.equal(arena({ ...(await loadMods(dir)), stats: STATS }).use(ZAP).refused, null);
  assert.equal(arena(await loadMods(dir, { stats: STATS })).use(ZAP).refused, null);
  await assert.rejects(loadMods(dir, { stats: { power: 1 } }), { message: /pack\.json:1:\d+: .*mana/ });
  const broken = folder({ "mage/pack.json": { ...MAGE, effects: { ...MAGE.effects, zz: { seconds: "p.long" } } } });
  await assert.rejects(loadMods(broken), { message: /pack\.json:1:\d+: .*p\.long/ });
});

test("watchMods keeps the game's description, stats and budget", async (t) => {
  const dir = folder({ "mage/pack.json": MAGE });
  const world = arena({ ...(await loadMods(dir)), stats: STATS, budget: { fuel: 5000 }, game: { metre: 32 } });
  const { stats, budget } = world.config;
  world.signal(MIGHT);
  await new Promise((resolve, reject) => {
    t.after(watchMods(dir, world, reject));
    world.subscribe(resolve);
    writeFileSync(join(dir, "mage/pack.json"), JSON.stringify(MAGE).replace('"add":5', '"add":50'));
  });
  assert.deepEqual([world.stat("hero", "power"), world.config.stats, world.config.budget], [60, stats, budget]);
  assert.deepEqual(world.config.game, { metre: 32 });
});

test("the command line checks mods against the game's stats, and tells what abilities do", () => {
  const dir = folder({
    "mods/mage/pack.json": MAGE,
    "fight.json": { mods: "mods", config: { stats: STATS }, steps: STEPS },
  });
  const [mods, fight] = [join(dir, "mods"), join(dir, "fight.json")];
  assert.match(hitwire("check", mods).stdout, /error: .*is not a declared stat/);
  for (const args of [[mods, "--stats", "power,mana"], [fight]])
    assert.match(
      hitwire("check", ...args).stdout,
      /no problems|Nothing hands out its effects.*\n.*0 errors, 1 warning/,
    );
  const { status, stdout } = hitwire("run", fight);
  assert.equal(status, 0, stdout);
  for (const line of [
    "hero uses mage:zap on orc",
    "hero has mana 70",
    "ready at 4 s",
    "the game is asked to push orc by 3, 0 over 0.5 s",
    'bolt "lightning" from hero to orc',
    "hero cannot use mage:zap (cooldown)",
    "the game is asked to summon imp for hero, at 1, 2 for 3 s",
    'bolt "portal" from 1, 2 to 0, 9',
    "ready in 2 turns",
    "hero gains mage:might for 2 turns",
    "a swing is blocked for ghost (gone)",
  ])
    assert.ok(stdout.includes(line), `${line}\n${stdout}`);
});
