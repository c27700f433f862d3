// The bodies, which the game draws itself.
import assert from "node:assert/strict";
import { test } from "node:test";
import { hurt, near, page, place, play, SIZE, url, useExample } from "./support.mjs";

useExample();

const read = (id, path) =>
  page.evaluate(([id, path]) => path.split(".").reduce((at, key) => at[key], example.host.bodyOf(id)), [id, path]);

test("each of the four props has its own transform, and stands upright in place of the body", async () => {
  const transforms = {
    Cactus: [70, 25, 70, 0, 0, 0, 0, 0, 0],
    Mushroom: [20, 15, 25, 0, 0, 0, 0, 0, 0],
    CursedSkull: [0.5, 0.5, 0.5, 0, 0, -0.5, -90, 0, 0],
    Plumpling: [0.2, 0.2, 0.2, 0, 0, 0, -90, 0, 180],
  };
  for (const [id, expected] of Object.entries(transforms)) {
    const { transform, basis, isBodyShown } = await page.evaluate((id) => {
      const { prop, body } = example.host.bodyOf(id);
      const degrees = [...prop.rotation].slice(0, 3).map((radians) => (radians * 180) / Math.PI);
      const mesh = prop.getObjectByProperty("isMesh", true);
      mesh.updateWorldMatrix(true, false);
      const basis = [0, 1, 2, 4, 5, 6, 8, 9, 10].map((index) => mesh.matrixWorld.elements[index]);
      return { transform: [...prop.scale, ...prop.position, ...degrees], basis, isBodyShown: body.visible };
    }, id);
    for (const [index, value] of expected.entries()) near(transform[index], value);
    for (const [index, value] of [1, 0, 0, 0, 1, 0, 0, 0, 1].entries()) near(basis[index], value);
    assert.equal(isBodyShown, false);
  }
});

test("walking up to a mimic reveals it", async () => {
  await page.keyboard.down("w");
  await play(50);
  await page.keyboard.up("w");
  near(await read("hero", "position.z"), 3 - (6 * 50) / 60);
  assert.equal(await read("Mushroom", "prop.key"), null);
  assert.equal(await read("Mushroom", "body.visible"), true);
  assert.equal(await read("Cactus", "prop.key"), "Cactus");
});

test("a revealed mimic spins, and rises a tenth of the way each 1/60 s at any frame rate", async () => {
  for (const frames of [3, 6, 12]) {
    await page.keyboard.press("r");
    await place("hero", -9, -1);
    await play(1);
    await page.evaluate((frames) => {
      for (let frame = 0; frame < frames; frame++) example.step(100 / frames);
    }, frames);
    near(await read("Cactus", "lift.position.y"), 1.2 * (1 - 0.9 ** 7));
    near(await read("Cactus", "lift.rotation.y"), (120 * Math.PI) / 180);
  }
});

test("a mimic left alone looks about, is sent home by a wall, hides and sinks", async () => {
  await place("hero", -9, -1);
  await play(2);
  await place("hero", 0, 12);
  await place("Cactus", -5.6, 4.6);
  const facing = await read("Cactus", "rotation.y");
  await play(60);
  near(await read("Cactus", "rotation.y"), facing + Math.PI);
  await play(70);
  assert.deepEqual([await read("Cactus", "position.x"), await read("Cactus", "position.z")], [-7, -1]);
  await play(120);
  assert.equal(await read("Cactus", "prop.key"), "Cactus");
  near(await read("Cactus", "lift.position.y"), 0, 0.001);
});

test("a change of shape swaps the model and its size", async () => {
  assert.deepEqual([await read("golem", "body.key"), await read("golem", "lift.scale.x")], ["golem", 1.4]);
  await hurt("golem", 60);
  await play(1);
  assert.deepEqual([await read("golem", "body.key"), await read("golem", "lift.scale.x")], ["core", 1]);
});

test("an evolved enemy grows", async () => {
  await hurt("west", 50);
  await play(241);
  assert.ok((await read("west", "lift.scale.x")) > 1);
});

test("a pack's cue is drawn, and a name in its message stays text", async () => {
  await page.evaluate(() => void example.host.world.update("hero", { name: "<b>Hero</b>" }));
  await play(1);
  await page.keyboard.press("q");
  await play(6);
  // A quarter of its time takes it to half of the pack's radius.
  near(await page.evaluate(() => example.scene.getObjectByName("ripple").scale.x), 2);
  assert.equal(await page.textContent(".hitwire-notification"), "<b>Hero</b> stomps!");
});

test("a held pointer walks the hero, who swings at what is in reach", async () => {
  await place("hero", 2, -7);
  await play(1);
  await page.mouse.move(SIZE.width - 20, SIZE.height * 0.65);
  await page.mouse.down();
  await play(30);
  await page.mouse.up();
  near(await read("hero", "position.x"), 5, 0.2);
  assert.ok((await page.evaluate(() => example.host.world.get("east").health)) < 60);
});

test("a mod's push, summons and shot work on the ground", async () => {
  const cast = [
    { push: 2, seconds: 0.2, to: { near: 4, if: "!it.ally" } },
    { summon: { kind: "wisp", role: "neutral", maxHealth: 50, at: "self" } },
    { launch: "dart" },
  ];
  const effects = {
    call: { attach: "self.has('player')", use: {}, rules: [{ on: "use", do: cast }] },
    dart: { seconds: 1, shot: { speed: 12, radius: 0.2 }, rules: [{ on: "touch", do: [{ damage: 7, to: "other" }] }] },
  };
  const text = JSON.stringify({ format: 2, id: "wild", units: "metres", effects });
  await page.evaluate((pack) => example.host.mods.install({ "pack.json": pack }).then(() => {}), text);
  await place("hero", 9, -7);
  await play(1);
  await page.keyboard.press("e");
  await play(12);
  assert.ok((await read("east", "position.x")) < 4.6);
  const health = () => page.evaluate(() => example.host.world.get("east").health);
  await play(18);
  assert.equal(await health(), 60 - 7);
  await play(60);
  assert.equal(await health(), 60 - 7 - 6);
  await page.evaluate(() => example.host.mods.remove("wild").then(() => {}));
});

test("the game runs by itself on the display's frames", async () => {
  await page.goto(url);
  await page.waitForFunction(() => document.querySelector("canvas").style.width);
  await page.locator("[part~=slot]").click();
  await page.getByText("Hero stomps!").waitFor();
});
