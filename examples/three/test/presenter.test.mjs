// What the presenter draws and plays over three.js, read from its pixels and from the speakers' feed.
import assert from "node:assert/strict";
import { test } from "node:test";
import { hurt, near, page, place, play, SIZE, useExample } from "./support.mjs";

useExample();

async function showDuring(t, switches) {
  const set = (show) => page.evaluate((show) => Object.assign(example.host.presenter.show, show), show);
  const before = await set({});
  t.after(() => set(before));
  await set(switches);
}

/** The box round the presenter's pixels, in the page's CSS pixels; or null. */
const painted = () =>
  page.evaluate(() => {
    const canvas = document.querySelector(".hitwire-presenter canvas");
    const { data, width } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const box = { left: Infinity, right: -Infinity, top: Infinity, bottom: -Infinity };
    const frame = canvas.getBoundingClientRect();
    for (let pixel = 0; pixel * 4 < data.length; pixel++) {
      if (data[pixel * 4 + 3] === 0) continue;
      const x = frame.left + (((pixel % width) + 0.5) * frame.width) / width;
      const y = frame.top + ((Math.floor(pixel / width) + 0.5) * frame.height) / canvas.height;
      [box.left, box.right] = [Math.min(box.left, x), Math.max(box.right, x)];
      [box.top, box.bottom] = [Math.min(box.top, y), Math.max(box.bottom, y)];
    }
    return box.left === Infinity ? null : box;
  });

/** Where three.js itself puts the middle of a body, and how many pixels a metre across is there. */
const seenAt = (id) =>
  page.evaluate((id) => {
    const [middle, aside] = [0, 1].map((x) => {
      const point = example.host.bodyOf(id).position.clone().add({ x, y: 0.6, z: 0 }).project(example.camera);
      return { x: ((1 + point.x) * innerWidth) / 2, y: ((1 - point.y) * innerHeight) / 2 };
    });
    return { ...middle, metre: aside.x - middle.x };
  }, id);

/** A presenter's ring is a circle, so its box tells both where it is and how large. */
const ring = (entity) =>
  page.evaluate((entity) => {
    example.host.presenter.play({ type: "cue", cue: "mark", entity, data: { radius: 1 } });
    example.host.presenter.draw(400);
  }, entity);

async function assertRingOn(id) {
  const [{ left, right, top, bottom }, seen] = [await painted(), await seenAt(id)];
  near((left + right) / 2, seen.x, 1);
  near((top + bottom) / 2, seen.y, 1);
  near((right - left) / 2, seen.metre, 3);
  return seen;
}

/** Waits until the speakers are louder on one side, or give "something" or "nothing". It repeats `sound` meanwhile. */
const hear = (what, sound) =>
  page.waitForFunction(
    ([what, sound]) => {
      if (sound) example.host.presenter.play({ type: "sound", ...sound });
      example.host.presenter.draw(0);
      const [left = 0, right = 0] = (window.ears ?? []).map((ear) => {
        const samples = new Float32Array(ear.fftSize);
        ear.getFloatTimeDomainData(samples);
        return Math.hypot(...samples);
      });
      if (what === "nothing") return left + right < 1e-4;
      return left + right > 0.1 && { something: true, left: left > 1.3 * right, right: right > 1.3 * left }[what];
    },
    [what, sound],
    { polling: 30 },
  );

test("a Black Flash strikes where its target is seen, with its splat, its banner and a sound", async () => {
  await place("hero", -1.5, -8);
  await play(1);
  await page.evaluate(() => waves.clear());
  await page.keyboard.press("Space");
  await play(6);
  const seen = await seenAt("golem");
  const pixel = await page.evaluate(({ x, y }) => {
    const context = document.querySelector(".hitwire-presenter canvas").getContext("2d");
    return [...context.getImageData(x * 2, y * 2, 1, 1).data];
  }, seen);
  assert.deepEqual(pixel, [255, 255, 255, 255]);
  const splat = page.locator('.hitwire-splat[data-style="blackFlash"]');
  assert.equal(await splat.textContent(), "40");
  const { x, y, width, height } = await splat.boundingBox();
  near(x + width / 2, seen.x, 35);
  assert.ok(y + height < seen.y);
  assert.equal(await page.textContent(".hitwire-banner"), "Black Flash! x2.5");
  // The sound of a plain hit has no sawtooth in it.
  assert.ok(await page.evaluate(() => waves.has("sawtooth")));
});

test("an effect keeps to its place and its size as the camera moves, and after a resize", async (t) => {
  await showDuring(t, { cues: true });
  t.after(() => resize(SIZE));
  async function resize(size) {
    await page.setViewportSize(size);
    await page.waitForFunction((width) => document.querySelector("canvas").clientWidth === width, size.width);
    await play(1);
    const pixels = await page.$eval(".hitwire-presenter canvas", ({ width, height }) => ({ width, height }));
    assert.deepEqual(pixels, { width: size.width * 2, height: size.height * 2 });
  }

  await play(1);
  await ring("Mushroom");
  const first = await assertRingOn("Mushroom");
  await place("hero", -7, 8);
  await play(1);
  const moved = await assertRingOn("Mushroom");
  assert.ok(moved.x > first.x + 100 && moved.metre < first.metre - 2);
  await resize({ width: 360, height: 500 });
  await assertRingOn("Mushroom");
});

test("nothing is drawn for a point behind the camera", async () => {
  const lookAt = (z) =>
    page.evaluate((z) => {
      example.camera.position.set(-6, 0.6, 0);
      example.camera.lookAt(-6, 0.6, z);
      example.draw(0);
    }, z);
  await hurt("west", 50);
  await lookAt(-7);
  assert.ok(await painted());
  assert.equal(await page.isVisible(".hitwire-number"), true);
  await lookAt(7);
  // A plain projection mirrors it into the middle of the screen.
  near((await seenAt("west")).x, SIZE.width / 2, 1);
  assert.equal(await painted(), null);
  assert.equal(await page.isVisible(".hitwire-number"), false);
});

test("the game's own painter draws a swing round the hero", async () => {
  await page.keyboard.press("Space");
  await play(6);
  const [{ left, bottom, top }, { x, y, metre }] = [await painted(), await seenAt("hero")];
  near(x - left, 2 * metre, 2);
  assert.ok(top < y && bottom > y);
  await play(10);
  assert.equal(await painted(), null);
});

test("an evolution's aura follows its enemy, and ends with its theme", async (t) => {
  await showDuring(t, { healthBars: false, sound: false });
  await hear("nothing");
  await hurt("west", 50);
  for (const x of [-5, 5]) {
    await place("west", x, -2);
    await play(15);
    const [{ left, right, top, bottom }, seen] = [await painted(), await seenAt("west")];
    near((left + right) / 2, seen.x, 2);
    assert.ok(top < seen.y - 2 * seen.metre && bottom > seen.y);
  }
  await hear("something");
  await play(300);
  await hear("nothing");
  assert.equal(await painted(), null);
});

test("a sound comes from the side of the screen that its entity is on", async () => {
  await play(1);
  await hear("left", { sound: "hit", entity: "Cactus" });
  await place("hero", -13, 3);
  await play(1);
  await hear("right", { sound: "hit", entity: "Cactus" });
});

test("a pause holds the picture and is silent, and a restart leaves no music or aura", async () => {
  await hurt("east", 50);
  await play(20);
  await hear("something");
  const picture = () => page.$eval(".hitwire-presenter canvas", (canvas) => canvas.toDataURL());
  const before = await picture();
  await page.keyboard.press("p");
  await play(300);
  await hear("nothing");
  assert.ok((await picture()) === before);
  await page.keyboard.press("p");
  await hear("something");
  await page.keyboard.press("r");
  await play(1);
  await hear("nothing");
  assert.equal(await painted(), null);
});

test("nothing is drawn or played after dispose, while the fight goes on", async () => {
  await hurt("west", 50);
  await play(20);
  await hear("something");
  const health = await page.evaluate(() => {
    example.host.presenter.dispose();
    window.uses = [];
    const spied = [
      [CanvasRenderingContext2D, ["fill", "stroke", "fillRect", "drawImage"]],
      [AudioScheduledSourceNode, ["start"]],
      [AudioBufferSourceNode, ["start"]],
    ];
    for (const [{ prototype }, names] of spied) for (const name of names) prototype[name] = () => uses.push(name);
    return example.host.world.get("east").health;
  });
  await place("hero", 5, -7);
  await page.keyboard.press("Space");
  await play(10);
  assert.ok((await page.evaluate(() => example.host.world.get("east").health)) < health);
  await page.waitForFunction(() => ears[0].context.state === "closed");
  assert.deepEqual(await page.evaluate(() => uses), []);
  assert.equal(await page.locator('[class*="hitwire"]').count(), 0);
});
