import assert from "node:assert/strict";
import { test } from "node:test";
import { createWorldSync } from "hitwire";

function refusalOf(act) {
  try {
    act();
  } catch (error) {
    return error;
  }
  assert.fail("it was accepted");
}

const placeOf = ({ origin, line }) => [origin.file, origin.key, line];

test("warningDetails gives each warning with its file, key and line", () => {
  const pack = '{"format": 2, "effects": {},\n\n"id": "P"}';
  const world = createWorldSync({
    blackFlash: '{\n  "author": "me",\n  "chancePercent": 5\n}',
    packs: [{ format: 2, id: "p", effects: {} }, pack],
  });
  const details = world.warningDetails;
  assert.deepEqual(details.map(placeOf), [
    ["blackFlash", "author", 2],
    ["packs[1]", "id", 3],
  ]);
  assert.deepEqual([details[0].path, details[0].column], ["blackFlash.author", 13]);
  assert.deepEqual(
    details.map(({ message }) => message),
    world.run({ op: "warnings" }),
  );
  for (const { message, origin } of details) assert.ok(origin.reason && message.endsWith(origin.reason));
  world.configure({});
  assert.deepEqual(world.warningDetails, []);
});

test("each problem of a config has an origin, with the key as its author spelled it", () => {
  const config = { blackFlash: '{\n"SoundVolume": 90}', digivolution: { chancePercent: -1 } };
  const world = createWorldSync();
  const acts = [
    () => createWorldSync(config),
    () => world.configure(config),
    () => world.restore(world.snapshot(), config),
  ];
  for (const error of acts.map(refusalOf)) {
    assert.deepEqual([error, ...error.others].map(placeOf), [
      ["blackFlash", "SoundVolume", 2],
      ["digivolution", "chancePercent", undefined],
    ]);
    assert.equal(error.path, "blackFlash.soundVolume");
    assert.ok(error.origin.reason && error.message.endsWith(error.origin.reason));
  }
});

test("an origin has no file for the config's own keys, and no key for a whole file", () => {
  assert.deepEqual(placeOf(refusalOf(() => createWorldSync({ seed: true }))), [null, "seed", undefined]);
  assert.deepEqual(placeOf(refusalOf(() => createWorldSync({ packs: ["{"] }))), ["packs[0]", "", 1]);
});

test("other refusals have no origin, nor has runJson's", () => {
  const world = createWorldSync();
  assert.equal("origin" in refusalOf(() => world.kill("ghost")), false);
  const reply = world.runJson(
    '{"op": "configure", "config": {"blackFlash": {"soundVolume": 9}, "digivolution": {"chancePercent": -1}}}',
  );
  assert.match(reply, /invalid_config.*others/);
  assert.doesNotMatch(reply, /origin/);
});
