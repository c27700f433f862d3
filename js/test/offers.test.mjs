import assert from "node:assert/strict";
import { test } from "node:test";
import { createWorld } from "hitwire";
import { createView } from "hitwire/view";
import { eventsOf, named, on, pack, times } from "./support/packs.mjs";

const UPGRADE = { offer: { upgrade: 1 } };
const LEVEL_UP = { entity: "hero", pool: "upgrade" };

async function arena(t, effects, config) {
  const world = await createWorld({ seed: 1, packs: [pack(effects, "m")], ...config });
  t.after(() => world.dispose());
  world.spawn({ id: "hero", role: "player", maxHealth: 100 });
  return world;
}

const held = (world, id = "hero") => world.get(id).effects.map(({ effect, stacks }) => [effect, stacks]);

test("an offer has different effects, and a choice gives one stack", async (t) => {
  const world = await arena(
    t,
    named(8, () => UPGRADE),
  );
  const { choices, events } = world.offer(LEVEL_UP);
  assert.equal(new Set(choices).size, 3);
  assert.deepEqual(events, [{ type: "offered", timeMs: 0, ...LEVEL_UP, choices }]);
  assert.deepEqual(world.get("hero").offer, { pool: "upgrade", choices });

  const chosen = world.choose({ entity: "hero", effect: choices[1] });
  assert.deepEqual(
    [chosen.refused, chosen.events[0]],
    [null, { type: "chosen", timeMs: 0, entity: "hero", effect: choices[1] }],
  );
  assert.deepEqual([held(world), world.get("hero").offer], [[[choices[1], 1]], null]);
});

test("what is not on offer is refused, and changes nothing", async (t) => {
  const world = await arena(t, { sword: UPGRADE, crown: {} }, { budget: true });
  const refusal = (effect) => {
    const before = world.hash();
    const { refused, events } = world.choose({ entity: "hero", effect });
    assert.deepEqual([events, world.hash()], [[], before]);
    return refused;
  };
  assert.deepEqual([refusal("m:sword"), refusal(null)], ["offer", "offer"]);
  world.offer(LEVEL_UP);
  assert.deepEqual([refusal("m:crown"), refusal("no such thing")], ["offer", "offer"]);
  world.kill("hero");
  assert.equal(refusal("m:sword"), "dead");
  world.respawn("hero");
  assert.equal(world.choose({ entity: "hero", effect: "m:sword" }).refused, null);
  assert.throws(() => world.offer({ ...LEVEL_UP, count: 65 }), { code: "limit_exceeded", path: "count" });
});

test("draws follow the weights, and leave out what weighs nothing, is blocked or is full", async (t) => {
  const world = await arena(t, {
    common: { offer: { upgrade: 3 } },
    rare: UPGRADE,
    never: { offer: { upgrade: "self.has('wizard') ? 9 : 0" } },
    full: { ...UPGRADE, attach: true, blocks: ["curse"] },
    cursed: { ...UPGRADE, tags: ["curse"] },
  });
  const counts = { "m:common": 0, "m:rare": 0 };
  for (let draw = 0; draw < 2000; draw++) {
    counts[world.offer({ ...LEVEL_UP, count: 1 }).choices[0]]++;
    world.choose({ entity: "hero", effect: null });
  }
  assert.deepEqual(Object.keys(counts), ["m:common", "m:rare"]);
  assert.ok(Math.abs(counts["m:rare"] - 500) < 60, JSON.stringify(counts));
  assert.deepEqual(world.offer({ entity: "hero", pool: "empty" }), {
    timeMs: 0,
    events: [],
    directives: [],
    choices: [],
  });
});

test("later offers wait, and are drawn when they open", async (t) => {
  const world = await arena(t, { twice: { ...UPGRADE, stack: { max: 2 } } });
  assert.deepEqual(
    times(3, () => world.offer(LEVEL_UP).choices),
    [["m:twice"], [], []],
  );
  const told = () => world.choose({ entity: "hero", effect: "m:twice" }).events.map(({ type }) => type);
  assert.deepEqual(
    [told(), told()],
    [
      ["chosen", "effectApplied", "offered"],
      ["chosen", "effectApplied"],
    ],
  );
  assert.equal(world.get("hero").offer, null);
});

test("an offer is in the view, in saves and in checkpoints, and outlasts its mod being off", async (t) => {
  const world = await arena(
    t,
    named(8, () => UPGRADE),
  );
  const [view, late, config, empty] = [createView(), createView(), world.config, world.checkpoint()];
  view.follow(world);
  const { choices } = world.offer(LEVEL_UP);
  world.offer(LEVEL_UP);
  const [hash, saves] = [world.hash(), [world.snapshot(), world.snapshot({ packs: false })]];
  const shown = () => view.entities.get("hero").offer?.choices;
  late.apply(world.sync());
  assert.deepEqual([shown(), late.entities.get("hero").offer.choices], [choices, choices]);

  world.configure({});
  assert.deepEqual([shown(), world.choose({ entity: "hero", effect: choices[0] }).refused], [undefined, "offer"]);
  world.configure(config);
  assert.deepEqual(shown(), choices);
  for (const save of saves) {
    world.rewind(empty);
    assert.equal(shown(), undefined);
    world.restore(save, config);
    assert.deepEqual([shown(), world.hash()], [choices, hash]);
  }
});

test("offers shift no other roll", async (t) => {
  const effects = { ...named(8, () => UPGRADE), dice: on("damaged", [{ event: "roll", data: { n: "random(0, 1)" } }]) };
  const [plain, offered] = [await arena(t, effects), await arena(t, effects)];
  offered.offer(LEVEL_UP);
  const roll = (world) => eventsOf(world.damage({ target: "hero", amount: 1 }), "packEvent")[0].data.n;
  assert.equal(roll(offered), roll(plain));
});

test("a pack can offer, and can give a draw that counts before health fills", async (t) => {
  const world = await arena(t, {
    ...named(8, () => UPGRADE),
    giant: { offer: { elite: 1 }, stats: { maxHealth: { mul: 3 } }, sprite: "./giant.png" },
    champion: { ...on("start", [{ apply: { pool: "elite" } }]), attach: "self.isKind('ogre')" },
    bounty: on("kill", [{ offer: "upgrade", count: 2 }]),
  });
  world.spawn({ id: "ogre", kind: "ogre", maxHealth: 10 });
  world.spawn({ id: "hurt", kind: "ogre", maxHealth: 10, health: 15 });
  world.spawn({ id: "rat", kind: "rat", maxHealth: 10 });
  const looks = ["ogre", "hurt", "rat"].map((id) => [world.get(id).health, world.get(id).appearance.sprite]);
  assert.deepEqual(looks, [
    [30, "mod:m/giant.png"],
    [15, "mod:m/giant.png"],
    [10, undefined],
  ]);
  assert.equal(eventsOf(world.damage({ source: "hero", target: "rat", amount: 10 }), "offered")[0].choices.length, 2);
});

test("the catalog has what a shop and a hotbar show", async (t) => {
  const data = { price: 30, tiers: [null, "rare", { 7: true }] };
  const use = { cost: { stamina: "2 * stacks", health: "self.health / 2" }, range: 3, target: "point" };
  const wand = { ...UPGRADE, data, stack: { max: 5 }, use, sprite: { file: "./wand.png", frames: 4 } };
  const world = await arena(t, {}, { game: { metre: 10 }, packs: [{ ...pack({ wand }, "m"), units: "metres" }] });
  const [{ offer, data: kept, maxStacks, terms, sprite }] = world.catalog;
  assert.deepEqual(
    { offer, kept, maxStacks, terms, sprite },
    {
      ...UPGRADE,
      kept: data,
      maxStacks: 5,
      terms: { cost: { health: null, stamina: 2 }, cooldown: null, range: 30 },
      sprite: { file: "mod:m/wand.png", frames: 4, fps: 10 },
    },
  );
  assert.deepEqual(world.spawn({ id: 1, maxHealth: 1, effects: ["m:wand"] }).directives[0].sprite, sprite);
});

test("an automatic ability fires when ready at the nearest foe in range, however time is cut", async (t) => {
  const zap = {
    attach: "self.has('player')",
    use: { auto: true, cooldown: 1, range: 5 },
    rules: [{ on: "use", do: [{ damage: 1, to: "other" }] }],
  };
  const play = async (ticks) => {
    const world = await arena(t, { zap });
    const near = (id, x, spec) => world.spawn({ id, role: "enemy", maxHealth: 9, position: { x, y: 0 }, ...spec });
    near("barrel", 1, { role: "neutral" });
    near("friend", 1, { role: "player", position: { x: -99, y: 0 } });
    near("mimic", 2, { disguise: { prop: "chest", radius: 1 } });
    near("wolf", 6);
    const wait = (ms) => times(ticks, () => eventsOf(world.tick(ms / ticks), "used")).flat();
    assert.deepEqual(wait(600), []);
    world.move("wolf", 5, 0);
    world.restore(world.snapshot());
    return wait(2500).map(({ timeMs, target }) => [Math.round(timeMs), target]);
  };
  const expected = [767, 1767, 2767].map((timeMs) => [timeMs, "wolf"]);
  assert.deepEqual([await play(1), await play(37)], [expected, expected]);
});
