import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { launchChromium } from "../../../js/scripts/browser.mjs";
import { launchServer, path, until, urlsOf } from "./support.mjs";

test("the page holds no WebAssembly", () => {
  assert.doesNotMatch(readFileSync(path("../dist/public/main.js"), "utf8"), /WebAssembly|\.wasm/);
});

test("pages fight, join late and reconnect, and only the attacker gets the banner", async (t) => {
  const server = launchServer();
  t.after(server.stop);
  const browser = await launchChromium();
  t.after(() => browser.close());
  const [url] = await urlsOf(server);

  const errors = [];
  async function open(name) {
    const page = await browser.newPage({ viewport: { width: 760, height: 560 } });
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    await page.goto(`${url}/?name=${name}`);
    await page.getByText("In room").waitFor();
    return page;
  }
  const secondsIn = async (page) => Number(/[\d.]+/.exec(await page.textContent("#music"))?.[0] ?? 0);

  const [red, blue] = [await open("Red"), await open("Blue")];
  await red.keyboard.down("Space");
  await until(async () => (await secondsIn(blue)) >= 1);
  assert.equal(await until(() => red.textContent("#banner")), "Black Flash! x9");
  assert.equal(await blue.textContent("#banner"), "");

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
