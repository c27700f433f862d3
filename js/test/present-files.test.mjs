// What decoding a stranger's pictures and sounds may cost, and when it is done.
import assert from "node:assert/strict";
import { test } from "node:test";
import { oggOf } from "./support/mod-files.mjs";
import { inPage, openPage } from "./support/present-page.mjs";

test("only counted packets reach the decoder, even from a bundle that nothing has checked", async (t) => {
  const files = {
    long: oggOf(400, { claimedSeconds: 1 }),
    cut: oggOf(60),
    chained: Buffer.concat([oggOf(1), Buffer.from("x"), oggOf(400)]),
  };
  const page = await openPage(t);
  const { seconds, warned } = await page.evaluate(
    async (files) => {
      const assets = new Map(
        files.map(([key, bytes]) => [key, { type: "audio/ogg", bytes: Uint8Array.fromBase64(bytes) }]),
      );
      const [{ context }, seconds] = [recorder(), []];
      const decode = context.decodeAudioData.bind(context);
      context.decodeAudioData = (bytes) =>
        decode(bytes).then((sound) => seconds.push(Math.round(sound.duration)) && sound);
      await startGame({ mods: { assets, catalog: [], translate: String }, audio: { context } });
      await until(() => seconds.length + warnings.length === 3);
      return { seconds, warned: warnings };
    },
    Object.entries(files).map(([key, bytes]) => [key, bytes.toString("base64")]),
  );
  assert.ok(seconds[0] === 15 && seconds.every((length) => length <= 15), String(seconds));
  assert.match(warned.join(), /"long" cannot be decoded/);
});

test("a mod's sound is ready before its first use, and a game with none loads nothing to count them", async (t) => {
  const seen = await inPage(t, async () => {
    const isLoaded = () => performance.getEntriesByType("resource").some(({ name }) => name.endsWith("/sounds.js"));
    const { context } = recorder();
    const game = await startGame({ mods: await modsOf({ "pack.json": packOf("p", {}) }), audio: { context } });
    game.step();
    const atFirst = isLoaded();
    let isDecoded = false;
    const decode = context.decodeAudioData.bind(context);
    context.decodeAudioData = (bytes) => decode(bytes).finally(() => setTimeout(() => (isDecoded = true)));
    game.presenter.mods = await modsOf({ "pack.json": packOf("p", {}), "a.wav": wavOf(440) });
    game.step();
    await until(() => isDecoded);
    game.presenter.play({ type: "sound", sound: "mod:p/a.wav" });
    return [atFirst, isLoaded(), played.map(({ buffer }) => buffer.duration)];
  });
  assert.deepEqual(seen, [false, true, [0.5]]);
});

test("an Ogg loops where it says that it ends, within its last packet", async (t) => {
  const loopEnd = await (await openPage(t)).evaluate(
    async (bytes) => {
      const effects = { song: { show: [{ type: "music", sound: "./a.ogg", volume: 1 }] } };
      const mods = await modsOf({ "pack.json": { format: 2, id: "p", effects }, "a.ogg": new Uint8Array(bytes) });
      const game = await startGame({ config: mods.config, mods, audio: { context: recorder().context } });
      game.apply("p:song");
      await until(() => game.step() ?? played.length > 0);
      return played[0].loopEnd;
    },
    [...oggOf(6, { claimedSeconds: 5.99 })],
  );
  assert.equal(loopEnd, 5.99);
});

test("pictures are decoded two at a time, at the size at which they are drawn", async (t) => {
  const seen = await inPage(t, async () => {
    const png = await pngOf("#0f0", 1024, 512);
    const mods = await modsOf({
      "pack.json": packOf("p", {}),
      ...Object.fromEntries([1, 2, 3, 4].map((n) => [`${n}.png`, png])),
    });
    const [real, sizes] = [createImageBitmap, []];
    let [open, most] = [0, 0];
    globalThis.createImageBitmap = async (...given) => {
      most = Math.max(most, ++open);
      const bitmap = await real(...given);
      open--;
      sizes.push([bitmap.width, bitmap.height]);
      return bitmap;
    };
    const game = await startGame({ mods });
    for (const icon of mods.assets.keys()) game.presenter.play({ type: "notification", text: "Hi", icon });
    await until(() => game.step(0) ?? game.nodes("picture").length === 4);
    return { most, sizes };
  });
  assert.deepEqual(seen, { most: 2, sizes: Array(4).fill([128, 64]) });
});

test("sound comes back at a gesture after its context has been stopped, and nothing has piled up", async (t) => {
  const page = await openPage(t);
  await page.evaluate(async () => {
    globalThis.AudioContext = new Proxy(AudioContext, { construct: (Real) => (globalThis.context = new Real()) });
    globalThis.game = await startGame({ assets: { beep: new AudioBuffer({ length: 9, sampleRate: 8000 }) } });
    globalThis.beep = () => game.step() ?? game.presenter.play({ type: "sound", sound: "beep" }) ?? played.length;
  });
  const counts = [];
  for (const _ of [1, 2, 3]) {
    await page.mouse.click(100, 100);
    counts.push(
      await page.evaluate(async () => {
        await until(() => context.state === "running");
        beep();
        await context.suspend();
        return beep();
      }),
    );
  }
  assert.deepEqual(counts, [1, 2, 3]);
});
