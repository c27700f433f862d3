// Plays the built example in Chromium. With `?manual`, the page steps only when a test says so.
import assert from "node:assert/strict";
import { after, afterEach, before, beforeEach, test } from "node:test";
import { fileURLToPath } from "node:url";
import { preview } from "vite";
import { launchChromium } from "../../../js/scripts/browser.mjs";

let server;
let browser;
let page;
const errors = [];

const near = (actual, expected, within = 1e-6) =>
  assert.ok(Math.abs(actual - expected) <= within, `${actual} is not within ${within} of ${expected}`);
const play = (frames) =>
  page.evaluate((frames) => {
    for (let frame = 0; frame < frames; frame++) example.step(1000 / 60);
  }, frames);
const place = (id, x, z) =>
  page.evaluate(([id, x, z]) => void example.actors.get(id).position.set(x, 0, z), [id, x, z]);
const count = (name) => page.evaluate((name) => example.scene.getObjectsByProperty("name", name).length, name);
const read = (id, path) =>
  page.evaluate(([id, path]) => path.split(".").reduce((at, key) => at[key], example.actors.get(id)), [id, path]);
const hurt = (target, amount) => page.evaluate((hit) => void example.world.damage(hit), { target, amount });

/** Waits until the real output of the speakers is louder on one side, or is silent. */
const hear = (side) =>
  page.waitForFunction(
    (side) => {
      example.scene.updateMatrixWorld();
      const [left, right] = ears.map((ear) => {
        const samples = new Float32Array(ear.fftSize);
        ear.getFloatTimeDomainData(samples);
        return Math.hypot(...samples);
      });
      if (side === "nothing") return left + right < 1e-4;
      return left + right > 0.5 && (side === "left" ? left > 1.3 * right : right > 1.3 * left);
    },
    side,
    { polling: 30 },
  );

before(async () => {
  const root = fileURLToPath(new URL("..", import.meta.url));
  server = await preview({ root, logLevel: "silent", preview: { port: 0 } });
  browser = await launchChromium(["--enable-unsafe-swiftshader"]);
  page = await browser.newPage({ viewport: { width: 480, height: 300 } });
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  await page.goto(`${server.resolvedUrls.local[0]}?manual&lucky`);
  await page.waitForFunction(() => window.example);
  await page.evaluate(() => {
    const { context, gain } = example.listener;
    const splitter = gain.connect(context.createChannelSplitter(2));
    window.ears = [0, 1].map((channel) => splitter.connect(context.createAnalyser(), channel));
  });
});
beforeEach(() => page.keyboard.press("r"));
afterEach(() => assert.deepEqual(errors.splice(0), []));
after(async () => {
  await browser?.close();
  await server?.close();
});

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
  assert.equal(await count("burst"), 1);
  await play(120);
  assert.equal(await read("Cactus", "prop.key"), "Cactus");
  near(await read("Cactus", "lift.position.y"), 0, 0.001);
});

test("a Black Flash draws its splat, banner and particles, and sounds from its target", async () => {
  await place("hero", 0, -9.5);
  await page.keyboard.press("Space");
  const heardAt = await page.evaluate(() => {
    example.step(1);
    example.draw();
    const { x, z } = example.scene.getObjectByName("black_flash").position;
    return [x, z];
  });
  assert.deepEqual(heardAt, [0, -8]);
  assert.equal(await page.textContent('.splat[data-style="blackFlash"]'), "40");
  assert.match(await page.textContent("#banner"), /black flash/i);
  assert.equal(await count("burst"), 2);
});

test("a change of shape swaps the model and its size", async () => {
  assert.deepEqual([await read("golem", "body.key"), await read("golem", "lift.scale.x")], ["golem", 1.4]);
  await hurt("golem", 60);
  assert.deepEqual([await read("golem", "body.key"), await read("golem", "lift.scale.x")], ["core", 1]);
});

test("an evolution's theme comes from the enemy's side, and ends with its aura as the enemy grows", async () => {
  await hurt("west", 50);
  await page.waitForFunction(() => !example.scene.getObjectByName("hit"));
  assert.equal(await count("aura"), 1);
  await hear("left");
  await place("west", 6, -1);
  await hear("right");
  await play(241);
  await hear("nothing");
  assert.equal(await count("aura"), 0);
  assert.ok((await read("west", "lift.scale.x")) > 1);
});

test("a pause stops the world and the sound, and a restart leaves no music or aura", async () => {
  await hurt("east", 50);
  await hear("right");
  await page.keyboard.press("p");
  await play(300);
  assert.equal(await count("aura"), 1);
  await page.waitForFunction(() => example.listener.context.state === "suspended");
  await page.keyboard.press("r");
  await hear("nothing");
  assert.deepEqual([await count("aura"), await count("digivolution_theme")], [0, 0]);
});

test("a pack's cue is drawn, and a name in its message stays text", async () => {
  await page.evaluate(() => void example.world.update("hero", { name: "<b>Hero</b>" }));
  await page.keyboard.press("q");
  await play(1);
  assert.equal(await count("ring"), 1);
  assert.equal(await page.textContent("#log"), "<b>Hero</b> stomps!");
});

test("the game runs by itself on the display's frames", async () => {
  await page.goto(server.resolvedUrls.local[0]);
  await page.waitForFunction(() => document.querySelector("canvas").style.width);
  await page.keyboard.press("q");
  await page.getByText("Hero stomps!").waitFor();
});
