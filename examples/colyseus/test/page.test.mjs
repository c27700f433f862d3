import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { launchServer, openPages, path, until, urlsOf } from "./support.mjs";

test("the page holds no WebAssembly", () => {
  assert.deepEqual(readdirSync(path("../dist/public")).sort(), ["index.html", "main.js"]);
  // A module in base64 starts with AGFzbQ.
  assert.doesNotMatch(readFileSync(path("../dist/public/main.js"), "utf8"), /WebAssembly|\.wasm|AGFzbQ/);
});

test("pages fight, join late and reconnect, and only the attacker gets the banner", async (t) => {
  const server = launchServer();
  t.after(server.stop);
  const { open, errors } = await openPages(t, (await urlsOf(server))[0]);
  const secondsIn = async (page) => Number(/[\d.]+/.exec(await page.textContent("#music"))?.[0] ?? 0);

  const [red, blue] = [await open("Red"), await open("Blue")];
  await red.keyboard.down("Space");
  await until(async () => (await secondsIn(blue)) >= 1);
  assert.equal(await red.textContent(".hitwire-banner"), "Black Flash! x9");
  assert.equal(await blue.locator(".hitwire-banner").count(), 0);

  const beforeJoining = await secondsIn(blue);
  const late = await open("Late");
  assert.ok((await until(() => secondsIn(late))) >= beforeJoining);

  await blue.click("#drop");
  await blue.getByText("Back in room").waitFor();
  const afterDropping = await secondsIn(red);
  await until(async () => (await secondsIn(blue)) > afterDropping);

  const drawsItsPlayer = await late.evaluate(() => {
    const canvas = document.querySelector("canvas");
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return data.some((value, n) => n % 4 === 0 && value === 0xff && data[n + 1] === 0xd7 && data[n + 2] === 0x6a);
  });
  assert.ok(drawsItsPlayer);
  assert.deepEqual(errors, []);
});
