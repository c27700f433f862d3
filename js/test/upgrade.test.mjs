// Packs of format 1 are rewritten as they are read. Those in fixtures/format-1-packs stand for modders' own: never edit them.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { createWorldSync } from "hitwire";
import { examplePacks } from "./support/example-packs.mjs";
import { randomGame } from "./support/random-calls.mjs";
import { ofType, rule, told, trio } from "./support/trio.mjs";

const FOLDER = new URL("fixtures/format-1-packs/", import.meta.url);
const texts = readdirSync(FOLDER).map((file) => readFileSync(new URL(file, FOLDER), "utf8"));

const old = (effects, more) => ({ format: 1, id: "p", effects, ...more });
const playing = (t, effects) => trio(t, {}, { packs: [old(effects)] });
const onGo = (...actions) => ({ attach: "self.has('player')", rules: [rule("signal", actions)] });
const go = (world) => world.signal({ type: "custom", name: "go" });

/** The edits by which a modder would move these packs, made without the core. */
function twinOf(text) {
  const pack = JSON.parse(text, (key, value) =>
    key === "to" && value.if ? { ...value, if: value.if.replace("other.ally", "it.ally") } : value,
  );
  for (const effect of Object.values(pack.effects)) effect.stack = { timer: "refresh", ...effect.stack };
  return { ...pack, format: 2 };
}

for (const text of texts) {
  const twin = twinOf(text);
  test(`the ${twin.id} pack gives the same results as its twin in format 2`, () => {
    const { config, commands } = randomGame(1, { packs: [twin], travels: 0, length: 400 });
    const [asWritten, upgraded] = [twin, text].map((pack) => createWorldSync({ ...config, packs: [pack] }));
    const replies = (world) => commands.map((command) => world.runJson(JSON.stringify(command)));
    const expected = replies(asWritten);
    assert.deepEqual(replies(upgraded), expected);
    assert.ok(expected.some((reply) => reply.includes(`"effect":"${twin.id}:`)));
    assert.deepEqual(upgraded.warnings, []);
  });
}

test("a game that names an effect of a format-1 example still finds it among the examples", () => {
  const names = (packs) => packs.flatMap(({ id, effects }) => Object.keys(effects).map((name) => `${id}:${name}`));
  const present = names(examplePacks);
  assert.deepEqual(
    names(texts.map(twinOf)).filter((name) => !present.includes(name)),
    [],
  );
});

test("a world's config holds the rewritten packs, which load as the same rules", () => {
  const world = createWorldSync({ seed: 1, packs: texts });
  for (const { format, strict } of world.config.packs) assert.deepEqual([format, strict], [2, false]);
  const again = createWorldSync(world.config);
  assert.deepEqual([again.config, again.configHash], [world.config, world.configHash]);
});

test("applying an effect again refreshes its timer, even to a shorter one, unless it names another way", (t) => {
  const { apply, held } = playing(t, { plain: {}, stacked: { stack: { max: 2 } }, kept: { stack: { timer: "keep" } } });
  const ends = ["plain", "stacked", "kept"].map((name) => {
    for (const seconds of [9, 2]) apply("a", name, { seconds });
    return held("a", name)[0].remainingMs;
  });
  assert.deepEqual(ends, [2000, 2000, 9000]);
});

test("in an action that a search aims, `other` is the entity found", (t) => {
  const to = { near: 9, if: "other.health < 100 && !other.has('other.x')" };
  const { world, health } = playing(t, {
    e: onGo(
      { event: "found", to, data: { other: "other.health" } },
      { emit: { type: "chat", text: "other.name is {other.name}, at {other.health}", audience: "other" }, to },
      { damage: "other.health / 2", to },
    ),
  });
  world.update("c", { health: 40 });
  const output = go(world);
  assert.deepEqual(told(output), [{ other: 40 }]);
  assert.deepEqual(
    ofType(output, "chat").map(({ text, to }) => [text, to]),
    [["other.name is c, at 40", "c"]],
  );
  assert.deepEqual([health("b"), health("c")], [100, 20]);
});

test("outside the search, and in its radius and its action's `if`, `other` is still the hit's other party", (t) => {
  const splash = { if: "other.health == 4", damage: 1, to: { near: "other.health" } };
  const { world, apply, health } = playing(t, { e: { rules: [rule("dealt", [splash, { heal: 9, to: "other" }])] } });
  apply("a", "e");
  world.damage({ source: "a", target: "c", amount: 96 });
  assert.deepEqual([health("b"), health("c")], [99, 13]);
});

test("a search whose `if` reads no entity still loads, and is asked for each", (t) => {
  const { world } = playing(t, { e: onGo({ event: "found", to: { near: 9, if: "chance(0.5)" } }) });
  const counts = Array.from({ length: 40 }, () => told(go(world)).length);
  assert.deepEqual([...new Set(counts)].sort(), [0, 1, 2]);
});

test("in a file, unknown keys and those of format 2 are dropped with a warning", (t) => {
  const { world } = trio(t, {}, { packs: [JSON.stringify(old({ e: { glow: 1, persists: true } }))] });
  assert.deepEqual(
    world.warningDetails.map(({ path }) => path),
    ["packs[0].effects.e.glow", "packs[0].effects.e.persists"],
  );
  const { glow, persists = false } = world.config.packs[0].effects.e;
  assert.deepEqual([glow, persists], [undefined, false]);
});

test("a rule that can never act is a warning, as in any pack that is not strict", (t) => {
  const effects = { e: { rules: [rule("interval", [{ heal: 1 }])] } };
  for (const more of [{}, { format: 2, strict: false }])
    assert.match(trio(t, {}, { packs: [old(effects, more)] }).world.warnings.join(), /never fires/);
  assert.throws(() => trio(t, effects), { code: "invalid_config", message: /never fires/ });
});

test("an asset key that starts with ./ names the mod's own file", (t) => {
  const effects = { e: onGo({ emit: { type: "sound", sound: "./a/b.ogg" } }) };
  const [upgraded, asWritten] = [playing(t, effects), trio(t, effects)].map(
    ({ world }) => go(world).directives[0].sound,
  );
  assert.equal(upgraded, asWritten);
  assert.notEqual(upgraded, "./a/b.ogg");
});

test("an expression may use all that format 2 has", (t) => {
  assert.deepEqual(told(go(playing(t, { e: onGo({ event: "e", data: { x: "pow(2, 3)" } }) }).world)), [{ x: 8 }]);
});

test("a mistake is reported at its place in the text as it was written", () => {
  const effects = { e: onGo({ damage: "other.health + other.helth", to: { near: 1 } }) };
  assert.throws(() => createWorldSync({ packs: [JSON.stringify(old(effects))] }), {
    path: "packs[0].effects.e.rules[0].do[0].damage",
    line: 1,
    message: /helth/,
  });
});
