// What the presenter plays, recorded by an offline context in Chromium.
import assert from "node:assert/strict";
import { test } from "node:test";
import { inPage, openPage } from "./support/present-page.mjs";

test("Black Flash and any unknown key make a sound, unless sound is off", async (t) => {
  const [on, off] = await inPage(t, async () => {
    const config = {
      blackFlash: { chancePercent: 100 },
      packs: [packOf("p", { go: [{ emit: { type: "sound", sound: "unheard_of" } }] })],
    };
    async function listen(sound) {
      const { context, record } = recorder(2);
      const game = await startGame({ config, audio: { context }, show: { sound } });
      const tape = await record((ms) => (ms === 0 && game.hit()) || (ms === 1500 && game.signal("go")));
      return [tape.loudness(0, 0.5), tape.loudness(1.2, 1.5), tape.loudness(1.5, 2)];
    }
    return [await listen(true), await listen(false)];
  });
  assert.ok(on[0] > 0.02 && on[1] < 1e-5 && on[2] > 0.005, String(on));
  assert.deepEqual(off, [0, 0, 0]);
});

test("13 Digivolutions share one theme, and `onMusic` hears of its start and its end", async (t) => {
  const [one, many, off] = await inPage(t, async () => {
    async function listen(count, music) {
      const [{ context, record }, calls] = [recorder(2), []];
      const config = { digivolution: { chancePercent: 100, transformationSeconds: 1 } };
      const game = await startGame({ config, audio: { context }, show: { music }, onMusic: (is) => calls.push(is) });
      const tape = await record((ms) => {
        if (ms < count * 50) game.spawn(ms, 300, 200) ?? game.hit(900, ms);
        game.step(50);
      });
      return { calls, during: tape.loudness(0.65, 0.9), later: tape.loudness(1.1, 1.5), after: tape.loudness(1.8) };
    }
    return [await listen(1, true), await listen(13, true), await listen(1, false)];
  });
  assert.ok(one.during > 0.01 && Math.abs(many.during / one.during - 1) < 0.1);
  assert.ok(one.later < 1e-4 && many.later > 0.01 && many.after < 1e-5);
  assert.deepEqual([one.calls, many.calls, off.calls, off.during], [[true, false], [true, false], [], 0]);
});

test("music with an end interrupts endless music, which then comes back", async (t) => {
  const heard = await inPage(t, async () => {
    const song = (sound, seconds) => ({ seconds, show: [{ type: "music", sound, volume: 1 }] });
    const packs = [{ format: 2, id: "p", effects: { boss: song("low"), sting: song("high", 0.5) } }];
    const { context, record } = recorder(1.5);
    const decode = (hertz) => context.decodeAudioData(wavOf(hertz).buffer);
    const assets = { low: await decode(1000), high: await decode(3000) };
    const game = await startGame({ config: { packs }, assets, audio: { context } });
    game.apply("p:boss");
    const tape = await record((ms) => {
      if (ms === 500) game.apply("p:sting");
      game.step(50);
    });
    return [0.2, 0.7, 1.2].map((from) => [1000, 3000].filter((hertz) => tape.pitch(hertz, from, from + 0.2) > 0.005));
  });
  assert.deepEqual(heard, [[1000], [3000], [1000]]);
});

test("a key sounds once a frame, 16 sound at once, and a flood leaves room for Black Flash", async (t) => {
  const counts = await inPage(t, async () => {
    const { context } = recorder();
    const keys = Array.from({ length: 30 }, (_, index) => `s${index}`);
    const assets = Object.fromEntries(
      [...keys, "black_flash"].map((key) => [key, context.createBuffer(1, 9000, 8000)]),
    );
    const emit = (sound) => ({ emit: { type: "sound", sound } });
    const packs = [packOf("p", { same: [emit("s0"), emit("s0")], all: keys.map(emit) })];
    const game = await startGame({ config: { packs, blackFlash: { chancePercent: 100 } }, assets, audio: { context } });
    const counts = ["same", "same", "all", "all"].map((name) => {
      game.signal(name);
      game.signal(name, "hero");
      game.step();
      return played.length;
    });
    game.hit();
    return [...counts, played.at(-1).buffer === assets.black_flash];
  });
  assert.deepEqual(counts, [1, 2, 16, 16, true]);
});

test("a sound is panned by where it is on the screen, and the game's own function hears how", async (t) => {
  const { left, right, mixes } = await inPage(t, async () => {
    const [{ context, record }, mixes] = [recorder(), []];
    const game = await startGame({ audio: { context }, styles: { sound: { own: (_, mix) => mixes.push(mix) } } });
    game.sprites.set("ogre", { x: 9000, y: 0 });
    game.presenter.volume = 0.5;
    const tape = await record((ms) => {
      game.step(50);
      if (ms % 500 === 0) game.presenter.play({ type: "sound", sound: "hit", entity: ms ? "ogre" : "hero" });
      if (ms === 0)
        for (const _ of [1, 2]) game.presenter.play({ type: "sound", sound: "own", entity: "ogre", volume: 0.5 });
    });
    const balance = (from) => tape.loudness(from, from + 0.4, 0) / tape.loudness(from, from + 0.4, 1);
    return { left: balance(0), right: balance(0.5), mixes };
  });
  assert.ok(left > 1.5 && right < 0.5 && right > 0);
  assert.deepEqual(mixes, [{ volume: 0.25, pan: 0.7 }]);
});

test("pausing, muting, the volume and `dispose` reach sounds and music that are playing", async (t) => {
  const heard = await inPage(t, async () => {
    const changes = {
      volume: (presenter, isOn) => Object.assign(presenter, { volume: isOn ? 0.25 : 1 }),
      paused: (presenter, paused) => Object.assign(presenter, { paused }),
      muted: (presenter, muted) => Object.assign(presenter, { muted }),
      dispose: (presenter) => presenter.dispose(),
    };
    const heard = {};
    for (const [name, change] of Object.entries(changes)) {
      const [{ context, record }, calls] = [recorder(1.5), []];
      const decode = (hertz) => context.decodeAudioData(wavOf(hertz, 2).buffer);
      const assets = { hum: await decode(1000), late: await decode(2000), digivolution_theme: await decode(3000) };
      const config = { digivolution: { chancePercent: 100 } };
      const game = await startGame({ config, assets, audio: { context }, onMusic: (is) => calls.push(is) });
      game.hit(900);
      game.presenter.play({ type: "sound", sound: "hum" });
      const tape = await record((ms) => {
        if (ms === 500 || ms === 1000) change(game.presenter, ms === 500);
        if (ms === 600) game.presenter.play({ type: "sound", sound: "late" });
        game.step(50);
      });
      const share = (hertz, from) =>
        Math.round((4 * tape.pitch(hertz, from, from + 0.2)) / tape.pitch(hertz, 0.3, 0.5)) / 4;
      const late = tape.pitch(2000, 0.7, 1.5) > 0.001;
      heard[name] = { sound: share(1000, 0.7), music: [share(3000, 0.7), share(3000, 1.3)], late, calls };
    }
    return heard;
  });
  assert.deepEqual(heard, {
    volume: { sound: 0.25, music: [0.25, 1], late: true, calls: [true] },
    paused: { sound: 0, music: [0, 1], late: false, calls: [true] },
    muted: { sound: 0, music: [0, 1], late: false, calls: [true, false, true] },
    dispose: { sound: 0, music: [0, 0], late: false, calls: [true, false] },
  });
});

test("sounds and music go to the game's own nodes", async (t) => {
  const [sounds, music] = await inPage(t, async () => {
    const { context, record } = recorder();
    const [sounds, destination] = [-1, 1].map((pan) => new StereoPannerNode(context, { pan }));
    for (const node of [sounds, destination]) node.connect(context.destination);
    const config = { digivolution: { chancePercent: 100 } };
    const game = await startGame({ config, audio: { context, sounds, destination } });
    game.presenter.play({ type: "sound", sound: "hit" });
    const tape = await record((ms) => (ms === 500 ? game.hit(900) : game.step(50)));
    return [0, 0.5].map((from) => [0, 1].filter((side) => tape.loudness(from, from + 0.5, side) > 0.001));
  });
  assert.deepEqual([sounds, music], [[0], [1]]);
});

test("it makes no context before a gesture, then starts only the music, and closes the context at the end", async (t) => {
  const page = await openPage(t);
  const session = await page.context().newCDPSession(page);
  // Playwright's own `evaluate` counts as a gesture.
  async function run(script) {
    const options = { expression: `(${script})()`, awaitPromise: true, returnByValue: true };
    return (await session.send("Runtime.evaluate", options)).result.value;
  }
  const before = await run(async () => {
    globalThis.contexts = [];
    globalThis.AudioContext = new Proxy(AudioContext, { construct: (Real) => contexts[contexts.push(new Real()) - 1] });
    const buffer = (length) => new AudioBuffer({ length, sampleRate: 8000 });
    const assets = { black_flash: buffer(1), digivolution_theme: buffer(8000) };
    globalThis.game = await startGame({
      assets,
      config: { blackFlash: { chancePercent: 100 }, digivolution: { chancePercent: 100 } },
    });
    game.hit(9);
    game.step();
    dispatchEvent(new Event("pointerdown"));
    return [contexts.length, played.length];
  });
  assert.deepEqual(before, [0, 0]);
  await page.mouse.click(100, 100);
  const after = await run(async () => {
    game.step();
    game.presenter.dispose();
    await until(() => contexts[0].state === "closed");
    return [contexts.length, played.map(({ buffer }) => buffer.length)];
  });
  assert.deepEqual(after, [1, [8000]]);
});

test("sounds do not pile up in a context that the game has suspended, and it is left open", async (t) => {
  const seen = await inPage(t, async () => {
    const context = new AudioContext();
    await context.suspend();
    const { presenter } = await startGame({ audio: { context } });
    presenter.play({ type: "sound", sound: "swing" });
    const whileSuspended = played.length;
    await context.resume();
    presenter.play({ type: "sound", sound: "swing" });
    presenter.dispose();
    await context.suspend();
    return [whileSuspended, played.length, context.state];
  });
  assert.deepEqual(seen, [0, 1, "suspended"]);
});
