// A mod of pack format 1, which is upgraded as it is read.
import assert from "node:assert/strict";
import { test } from "node:test";
import { createWorld } from "hitwire";
import { openModLibrary, readMods } from "hitwire/mods";
import { idsOf, OGG, pack, resolve, zipOf } from "./support/mod-files.mjs";

const old = (more) => pack("old", { format: 1, ...more });
const onDealt = (...actions) => ({ effects: { e: { attach: true, rules: [{ on: "dealt", do: actions }] } } });

test("its zip installs and works, with its settings, sounds and translations", async () => {
  const mods = await openModLibrary({ name: "game", createWorld });
  const world = await createWorld(mods.current.config);
  mods.attach(world);
  const actions = onDealt(
    { heal: "p.amount", to: "other" },
    { emit: { type: "sound", sound: "./hiss.ogg" } },
    { emit: { type: "chat", text: "{other.health} near" }, to: { near: 9, if: "!other.ally" } },
    { emit: { type: "chat", text: "{other.health} near" } },
  );
  await mods.install(
    zipOf({
      "pack.json": old({ params: { amount: 1 }, ...actions }),
      "hiss.ogg": OGG,
      "locales/de.json": '{"{other.health} near": "{other.health} nah"}',
    }),
  );
  await mods.setSettings("old", { amount: 4 });
  world.spawn({ id: "hero", role: "player", maxHealth: 100 });
  world.spawn({ id: "ogre", role: "enemy", maxHealth: 100 });
  const { directives } = world.damage({ source: "hero", target: "ogre", amount: 10 });
  const { assets, translate, problems } = mods.current;
  assert.deepEqual([world.get("ogre").health, world.config.packs[0].format, problems], [94, 2, []]);
  assert.equal(assets.get(directives.find(({ type }) => type === "sound").sound).type, "audio/ogg");
  assert.deepEqual(
    directives.filter(({ type }) => type === "chat").map((chat) => translate(chat, "de")),
    ["90 nah", "90 nah"],
  );
});

test("the keys that it ignored stay ignored, and no asset key keeps it from loading", async () => {
  const ignored = { name: "New", version: "soon", icon: "./gone.png", requires: { absent: "*" } };
  const text = old({ ...ignored, ...onDealt({ emit: { type: "sound", sound: "./../up.ogg" } }) });
  const { loaded, problems } = await resolve(readMods({ "pack.json": text }));
  assert.deepEqual([idsOf(loaded), loaded[0].name, loaded[0].version, loaded[0].icon], [["old"], "old", null, null]);
  assert.deepEqual(
    problems.filter(({ code }) => code === "asset").map(({ value }) => value),
    ["./../up.ogg"],
  );
});
