// The bodies, which the game draws itself.
import assert from "node:assert/strict";
import { test } from "node:test";
import { hurt, near, page, place, play, url, useExample } from "./support.mjs";

useExample();

const read = (id, path) =>
  page.evaluate(([id, path]) => path.split(".").reduce((at, key) => at[key], example.actors.get(id)), [id, path]);

test("each of the four props has its own transform, and stands upright in place of the body", async () => {
  const transforms = {
    Cactus: [70, 25, 70, 0, 0, 0, 0, 0, 0],
    Mushroom: [20, 15, 25, 0, 0, 0, 0, 0, 0],
    CursedSkull: [0.5, 0.5, 0.5, 0, 0, -0.5, -90, 0, 0],
    Plumpling: [0.2, 0.2, 0.2, 0, 0, 0, -90, 0, 180],
  };
  for (const [id, expected] of Object.entries(transforms)) {
    const { transform, basis, isBodyShown } = await page.evaluate((id) => {
      const { prop, body } = example.actors.get(id);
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
  assert.deepEqual([await read("golem", "body.key"), await read("golem", "lift.scale.x")], ["core", 1]);
});

test("an evolved enemy grows", async () => {
  await hurt("west", 50);
  await play(241);
  assert.ok((await read("west", "lift.scale.x")) > 1);
});

test("a pack's cue is drawn, and a name in its message stays text", async () => {
  await page.evaluate(() => void example.world.update("hero", { name: "<b>Hero</b>" }));
  await page.keyboard.press("q");
  await play(6);
  // A quarter of its time takes it to half of the pack's radius.
  near(await page.evaluate(() => example.scene.getObjectByName("ripple").scale.x), 2);
  assert.equal(await page.textContent(".hitwire-notification"), "<b>Hero</b> stomps!");
});

test("the game runs by itself on the display's frames", async () => {
  await page.goto(url);
  await page.waitForFunction(() => document.querySelector("canvas").style.width);
  await page.keyboard.press("q");
  await page.getByText("Hero stomps!").waitFor();
});
