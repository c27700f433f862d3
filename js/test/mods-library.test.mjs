// A library's changes and its worlds. Node has no IndexedDB, so these are in memory; mods-storage has the rest.
import assert from "node:assert/strict";
import { test } from "node:test";
import { createWorld } from "hitwire";
import { openModLibrary } from "hitwire/mods";
import { idsOf, modsOf, pack, zipOf } from "./support/mod-files.mjs";

const venom = (more) =>
  zipOf({
    "pack.json": pack("venom", {
      params: { bonus: { default: 1, max: 9 } },
      effects: { e: { attach: true, rules: [{ on: "defend", do: [{ modify: { add: "p.bonus" } }] }] } },
      ...more,
    }),
  });

async function start(options) {
  const mods = await openModLibrary({ name: "game", createWorld, ...options });
  const world = await createWorld(mods.current.config);
  const detach = mods.attach(world);
  world.spawn({ id: "ogre", maxHealth: 1e6 });
  return { mods, world, detach, bonus: () => world.damage({ target: "ogre", amount: 10 }).dealt - 10 };
}

test("each change applies in play, in the order asked, before listeners hear of it", async () => {
  const { mods, bonus } = await start();
  const heard = [];
  mods.subscribe((current) => heard.push([current === mods.current, bonus()]));
  await Promise.all([
    mods.install(venom()),
    mods.setSettings("venom", { bonus: 5 }),
    mods.setEnabled("venom", false),
    mods.setEnabled("venom", true),
    mods.remove("venom"),
    mods.install(venom()),
  ]);
  assert.deepEqual(
    heard,
    [1, 5, 0, 5, 0, 1].map((amount) => [true, amount]),
  );
});

test("a refused change changes nothing", async () => {
  const { mods, bonus } = await start({ config: { blackFlash: {} }, bundled: await modsOf(pack("own")) });
  await mods.install(venom());
  const before = { ...mods };
  for (const [change, message] of [
    [() => mods.install(venom().subarray(0, 50)), /cut off/],
    [() => mods.install(venom({ effects: 1 })), /the version that you have stays\.\npack\.json:4:14: effects is 1/],
    [() => mods.setSettings("venom", { bonus: 10 }), /bonus of "venom" is 10, but must be 9 or less/],
    [() => mods.setSettings("venom", { bonus: Number.NaN }), /finite/],
    [() => mods.setSettings(":blackFlash", { soundVolume: 2 }), /soundVolume/],
    [() => mods.setEnabled("venom", "no"), /true or false/],
    [() => mods.setEnabled(":blackFlash", false), /has no switch/],
    [() => mods.remove("own"), /comes with the game/],
    [() => mods.remove("__proto__"), /is not in the library/],
  ]) {
    await assert.rejects(change, { name: "HitwireError", message });
    for (const key of ["current", "mods", "entries"]) assert.equal(mods[key], before[key]);
  }
  assert.equal(bonus(), 1);
});

test("a new broken mod is installed, to show why it is skipped", async () => {
  const { mods, bonus } = await start();
  await mods.install(zipOf({ "oops/pack.json": "{" }));
  await mods.install(venom());
  assert.deepEqual([idsOf(mods.mods), mods.entries[0].skipped.reason, bonus()], [["oops", "venom"], "invalid", 1]);
});

test("a setting outlasts a version that lacks its param", async () => {
  const { mods, bonus } = await start();
  await mods.install(venom());
  await mods.setSettings("venom", { bonus: 5 });
  await mods.install(venom({ params: { power: 1 }, effects: {} }));
  assert.match(mods.current.warnings[0], /^The setting bonus of "venom" is not a param/);
  await mods.setSettings("venom", { ...mods.entries[0].settings, power: 2 });
  await mods.install(venom());
  assert.equal(bonus(), 5);
});

test("the game's switches and settings hold until the player chooses", async () => {
  const bundled = await modsOf(pack("own", { params: { x: 1 } }));
  const { mods } = await start({ bundled, disabled: ["own"], settings: { own: { x: 2 } } });
  assert.deepEqual(mods.current.loaded, []);
  await mods.setEnabled("own", true);
  assert.deepEqual(mods.current.config.packParams, { own: { x: 2 } });
  await mods.setSettings("own", { x: 3 });
  assert.deepEqual(mods.current.config.packParams, { own: { x: 3 } });
});

test("if one world refuses a change, every world stays until it can be made", async () => {
  const { mods, bonus } = await start();
  const detach = mods.attach({ configure: ({ packs }) => packs.length > 0 && assert.fail("No room") });
  const { current } = mods;
  await mods.install(venom());
  assert.deepEqual([mods.pending, mods.current === current, bonus()], [{ reason: "No room" }, true, 0]);
  detach();
  await mods.setSettings("venom", { bonus: 2 });
  assert.deepEqual([mods.pending, bonus()], [null, 2]);
});

test("a listener that throws stops no other, and a detached world is left alone", async (t) => {
  const reported = t.mock.method(console, "error", () => {});
  const { mods, detach, bonus } = await start();
  const listener = t.mock.fn();
  mods.subscribe(() => assert.fail("Oops"));
  mods.subscribe(listener);
  detach();
  await mods.install(venom());
  assert.deepEqual([listener.mock.callCount(), reported.mock.callCount(), bonus()], [1, 1, 0]);
});

test("it works behind a Proxy, such as Vue's, until it is disposed", async () => {
  const mods = new Proxy((await start()).mods, {});
  await mods.install(venom());
  assert.deepEqual([idsOf(mods.mods), mods.storage, mods.usage().length], [["venom"], "memory", 1]);
  mods.dispose();
  mods.dispose();
  await assert.rejects(mods.remove("venom"), { code: "disposed" });
});
