// What the presenter draws, in Chromium. The globals that scripts use are from support/present-game.mjs.
import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { root } from "../scripts/shell.mjs";
import { assertNear, inPage, openPage } from "./support/present-page.mjs";

test("it imports with no DOM, and is at most 30 kB gzipped until a mod has a sound", async () => {
  assert.deepEqual(Object.keys(await import("hitwire/present")), ["noise", "present", "seedOf"]);
  const stdin = { contents: 'export * from "hitwire/present"', resolveDir: root };
  const { outputFiles } = await build({
    stdin,
    bundle: true,
    external: ["*/sounds.js"],
    minify: true,
    format: "esm",
    write: false,
  });
  const { length } = gzipSync(outputFiles[0].contents);
  assert.ok(length <= 30_000, `it is ${length} bytes`);
});

test("`locate` alone gives the whole Black Flash, which then leaves no trace", async (t) => {
  const seen = await inPage(t, async () => {
    const game = await startGame({ config: { blackFlash: { chancePercent: 100 }, annotate: false } });
    game.hit();
    game.step(100);
    const [lightning, dimmed] = [game.ink(isRed), game.ink().count];
    const first = { splats: game.texts("splat"), banners: game.texts("banner"), icons: game.nodes("icon").length };
    game.hit();
    game.step(700);
    const [blood, chat] = [game.ink(isRed).count, game.texts("line")];
    game.step(6000);
    return { lightning, dimmed, first, blood, chat, left: [game.ink().count, game.root().textContent] };
  });
  assertNear(seen.lightning, { x: 400, y: 250 }, 40);
  assert.ok(seen.lightning.width > 120 && seen.dimmed > 0.9 * 640 * 400 && seen.blood > 200);
  assert.deepEqual(seen.first, { splats: ["100"], banners: ["Black Flash! x100"], icons: 1 });
  assert.deepEqual(seen.chat, ["Hero is on a Black Flash streak of: 2x"]);
  assert.deepEqual(seen.left, [0, ""]);
});

test("`locate` alone gives the whole Digivolution: a pillar that follows the body, then a burst", async (t) => {
  const { pillar, moved, burst, left } = await inPage(t, async () => {
    const game = await startGame({ config: { digivolution: { chancePercent: 100 } } });
    const after = (dtMs) => game.step(dtMs) ?? game.ink();
    game.hit(900);
    const pillar = after(1000);
    game.sprites.get("ogre").x = 300;
    const moved = after(8950);
    return { pillar, moved, burst: after(200), left: after(1000).count };
  });
  assertNear(pillar, { x: 400 });
  assertNear(moved, { x: 300 });
  assertNear(burst, { x: 300, y: 250 }, 10);
  assert.ok(pillar.height > pillar.width && burst.width > 2 * pillar.width);
  assert.equal(left, 0);
});

test("each directive of a pack is drawn, and its own switch alone hides it", async (t) => {
  const seen = await inPage(t, async () => {
    const emits = {
      splats: { type: "hitSplat", text: "Pow" },
      particles: { type: "particles", effect: "unheard_of", count: 20 },
      bolts: { type: "bolt", effect: "unheard_of", at: { x: 50, y: 50 } },
      cues: { type: "cue", cue: "unheard_of" },
      banners: { type: "hud", text: "Hello" },
      notifications: { type: "notification", text: "Hello" },
      chat: { type: "chat", text: "Hello" },
    };
    const signals = Object.fromEntries(Object.entries(emits).map(([name, emit]) => [name, [{ emit }]]));
    const effects = {
      glow: { show: [{ type: "aura", effect: "unheard_of", colors: ["#00ff00", "#0000ff"] }] },
      slow: { seconds: 5 },
    };
    const config = { packs: [packOf("p", signals, effects)] };
    const causes = {
      ...Object.fromEntries(Object.keys(emits).map((name) => [name, (game) => game.signal(name)])),
      auras: (game) => game.apply("p:glow"),
      damageNumbers: (game) => game.hit(7),
      healthBars: (game) => game.hit(7),
      statusIcons: (game) => game.apply("p:slow"),
    };
    const seen = {};
    for (const [name, cause] of Object.entries(causes)) {
      const only = Object.fromEntries(Object.keys(causes).map((other) => [other, other === name]));
      seen[name] = [];
      for (const [show, later] of [[{}], [only], [{ [name]: false }], [only, { [name]: false }]]) {
        const game = await startGame({ config, show });
        cause(game);
        game.step(50);
        Object.assign(game.presenter.show, later);
        game.step(50);
        seen[name].push(game.ink().count > 0 || game.root().textContent !== "");
        game.presenter.dispose();
      }
    }
    return seen;
  });
  assert.equal(Object.keys(seen).length, 11);
  for (const [name, shown] of Object.entries(seen)) {
    const isOnByDefault = !["damageNumbers", "healthBars", "statusIcons"].includes(name);
    assert.deepEqual(shown, [isOnByDefault, true, false, false], name);
  }
});

test("numbers tell of damage, heals and blocks, and a bar gives away no body that is not drawn", async (t) => {
  const { numbers, bar, hidden } = await inPage(t, async () => {
    const game = await startGame({ show: { damageNumbers: true, healthBars: true } });
    game.hit(512.4);
    game.world.heal({ target: "ogre", health: 12.4 });
    game.world.update("ogre", { protected: true });
    game.hit();
    game.step();
    const [numbers, bar] = [game.texts("number"), game.ink((red) => red > 200)];
    game.sprites.delete("ogre");
    game.step();
    return { numbers, bar, hidden: game.ink().count };
  });
  assert.deepEqual(numbers, ["512", "+12", "Immune"]);
  assertNear(bar, { x: 392, width: 16 }, 1);
  assert.equal(hidden, 0);
});

test("a killing blow shows where the sprite last was, or else where the entity spawned", async (t) => {
  const [last, spawned] = await inPage(t, async () => {
    const game = await startGame({ config: { blackFlash: { chancePercent: 100 } } });
    game.world.spawn({ id: "ghost", role: "enemy", maxHealth: 1, position: { x: 150, y: 150 } });
    game.step();
    game.sprites.clear();
    return ["ogre", "ghost"].map((id) => {
      game.hit(1000, id);
      game.world.despawn(id);
      game.step(50);
      const core = game.ink((red, green, blue) => red + green + blue === 765);
      game.step(5000);
      return core;
    });
  });
  assertNear(last, { x: 400, y: 250 });
  assertNear(spawned, { x: 150, y: 150 });
});

test("banners stack, and a mod's new one takes the place of its own last", async (t) => {
  const page = await openPage(t);
  for (const annotate of [true, false]) {
    const { texts, gap } = await page.evaluate(async (annotate) => {
      const hud = (text, layout) => [{ emit: { type: "hud", text, layout } }];
      const packs = [packOf("a", { one: hud("One"), two: hud("Two") }), packOf("b", { boss: hud("Boss", "boss") })];
      const game = await startGame({ config: { annotate, packs, blackFlash: { chancePercent: 100 } } });
      for (const name of ["one", "boss", "two"]) {
        game.signal(name);
        game.hit();
        game.step();
      }
      game.step(200);
      const [texts, [first, second]] = [game.texts("banner"), game.nodes("banner")];
      const gap = second.getBoundingClientRect().top - first.getBoundingClientRect().bottom;
      game.presenter.dispose();
      return { texts, gap };
    }, annotate);
    assert.deepEqual(texts, ["Two", "Black Flash! x100", "Boss"]);
    assert.ok(gap > 0);
  }
});

test("the game's painters and elements take the place of the default for their keys alone", async (t) => {
  const seen = await inPage(t, async () => {
    const moments = {};
    const painter = (context, { directive, ...moment }) => {
      moments[directive.type] = moment;
      Object.assign(context, { fillStyle: "#0f0" }).fillRect(-10, -10, 20, 20);
      context.translate(100, 100);
    };
    const heading = ({ text }) => Object.assign(document.createElement("h2"), { textContent: text });
    const styles = {
      ...{ particles: { blood: painter }, aura: { digivolution: painter }, hitSplat: { blackFlash: painter } },
      hud: { "black_flash_notification.ui": heading },
    };
    const config = { blackFlash: { chancePercent: 100 }, digivolution: { chancePercent: 100 } };
    const game = await startGame({ config, styles });
    game.hit(9);
    game.step(250);
    const own = { square: game.ink(isGreen), heading: game.root().querySelector("h2").textContent };
    game.presenter.play({ type: "hitSplat", entity: "hero", text: "Plain", style: "constructor" });
    game.step(0);
    return { ...own, moments, defaults: [...game.texts("splat"), ...game.texts("banner")] };
  });
  const common = { ageMs: 250, radius: 16, scale: 1, reducedMotion: false };
  assert.deepEqual(seen.moments, {
    aura: { ...common, progress: 0.025 },
    particles: { ...common, progress: 0.25 },
    hitSplat: { ...common, progress: 0.5 },
  });
  assert.deepEqual(seen.square, { count: 400, x: 400, y: 250, width: 20, height: 20 });
  assert.equal(seen.heading, "Black Flash! x100");
  assert.deepEqual(seen.defaults, ["Plain"]);
});

test("`paint` moves a layer to the game's canvas, and leaves its context as it was", async (t) => {
  const { under, over, left, state } = await inPage(t, async () => {
    const game = await startGame({ over: addCanvas(1280, 800), config: { digivolution: { chancePercent: 100 } } });
    game.over.style.width = "640px";
    const context = game.over.getContext("2d");
    Object.assign(context, { globalAlpha: 0 }).translate(50, 0);
    game.hit(900);
    game.presenter.play({ type: "particles", entity: "hero", effect: "sparks", count: 60 });
    game.step(200);
    game.presenter.paint(context, "under");
    game.step(0);
    const [under, over] = [inkOf(game.over), game.ink()];
    game.presenter.paint(context, "over");
    game.step(0);
    const left = [game.ink().count, inkOf(game.over).count > under.count];
    return { under, over, left, state: [context.globalAlpha, context.getTransform().e] };
  });
  assertNear(under, { x: 800 });
  assertNear(over, { x: 120, y: 250 }, 10);
  assert.deepEqual(left, [0, true]);
  assert.deepEqual(state, [0, 50]);
});

test("the picture goes by the game's time: slowed, paused, or sought", async (t) => {
  const seen = await inPage(t, async () => {
    async function after(run) {
      const { presenter, ink } = await startGame();
      presenter.play({ type: "particles", entity: "ogre", effect: "nova", count: 40 });
      run(presenter);
      return ink();
    }
    return {
      early: await after((presenter) => presenter.draw(50)),
      plain: await after((presenter) => presenter.draw(200)),
      slowed: await after((presenter) => Array.from({ length: 50 }, () => presenter.draw(4))),
      paused: await after((presenter) => presenter.draw(200) ?? Object.assign(presenter, { paused: true }).draw(5000)),
      sought: await after((presenter) => presenter.draw(5000) ?? presenter.seek(200) ?? presenter.draw(0)),
    };
  });
  assert.ok(seen.early.width < seen.plain.width);
  for (const way of ["slowed", "paused", "sought"]) assert.deepEqual(seen[way], seen.plain, way);
});

test("under reduced motion nothing flies, and the screen does not dim", async (t) => {
  const script = async () => {
    const game = await startGame({
      config: { blackFlash: { chancePercent: 100 }, digivolution: { chancePercent: 100 } },
    });
    game.hit(9);
    return [220, 100].map((dtMs) => {
      game.step(dtMs);
      const { count, ...box } = game.ink();
      return { box, splat: game.nodes("splat")[0].style.transform, banner: game.nodes("banner")[0].style.scale };
    });
  };
  const [first, second] = await inPage(t, script, { reducedMotion: "reduce" });
  assert.deepEqual([first.splat, first.banner], [second.splat, second.banner]);
  assertNear(first.box, second.box, 3);
  assert.ok(first.box.width > 0 && first.box.width < 200);
});

test("bad input is refused by name, and changes nothing", async (t) => {
  const { messages, overlays, kept } = await inPage(t, async () => {
    const { presenter, over, view } = await startGame();
    const start = (options) => () => present(view, { over, locate: () => undefined, ...options });
    const set = (values) => () => Object.assign(presenter, values);
    const [context, other] = [recorder().context, recorder().context];
    const attempts = {
      view: () => present({}, {}),
      options: () => present(view),
      "options.ovre": start({ ovre: over }),
      over: start({ over: "#game" }),
      locate: start({ locate: new Map() }),
      project: start({ project: {} }),
      onMusic: start({ onMusic: true }),
      mods: start({ mods: Promise.resolve() }),
      "The bundle": set({ mods: new Uint8Array(9) }),
      assets: start({ assets: "art/" }),
      "assets.hit": start({ assets: { hit: 3 } }),
      "show.particle": start({ show: { particle: false } }),
      "show.chat": start({ show: { chat: "no" } }),
      "styles.auras": start({ styles: { auras: {} } }),
      "styles.aura.fire": start({ styles: { aura: { fire: "red" } } }),
      "audio.context": start({ audio: context }),
      "audio.music": start({ audio: { context, music: other.destination } }),
      locale: set({ locale: 7 }),
      volume: set({ volume: 50 }),
      muted: set({ muted: "false" }),
      paused: set({ paused: 1 }),
      dtMs: () => presenter.draw(),
      timeMs: () => presenter.seek(Number.NaN),
      context: () => presenter.paint(over, "over"),
      layer: () => presenter.paint(over.getContext("2d"), "above"),
      type: () => presenter.play({ type: "aura" }),
      text: () => presenter.play({ type: "chat" }),
      color: () => presenter.play({ type: "chat", text: "Hi", color: "red" }),
    };
    const messages = Object.entries(attempts).map(([name, attempt]) => {
      try {
        return [name, `${attempt()} was returned`];
      } catch (error) {
        return [name, `${error.name}: ${error.message}`];
      }
    });
    const { volume, muted, paused, locale, timeMs, mods } = presenter;
    const overlays = document.querySelectorAll(".hitwire-presenter").length;
    return { messages, overlays, kept: [volume, muted, paused, locale, timeMs, mods] };
  });
  for (const [name, message] of messages) assert.ok(message.startsWith(`HitwireError: ${name} `), message);
  assert.equal(overlays, 1);
  assert.deepEqual(kept, [1, false, false, "en-US", 0, undefined]);
});

test("after `dispose` nothing is drawn, asked or left in the page", async (t) => {
  const page = await openPage(t);
  const session = await page.context().newCDPSession(page);
  const { objectId } = (await session.send("Runtime.evaluate", { expression: "window" })).result;
  const listeners = async () => (await session.send("DOMDebugger.getEventListeners", { objectId })).listeners.length;
  const before = await listeners();
  await page.evaluate(async () => {
    globalThis.game = await startGame({
      config: { blackFlash: { chancePercent: 100 }, digivolution: { chancePercent: 100 } },
    });
    game.hit(9);
    game.step();
  });
  assert.ok((await listeners()) > before);
  const left = await page.evaluate(() => {
    const { presenter, over } = game;
    presenter.dispose();
    presenter.dispose();
    game.sprites.get = () => reportError(new Error("`locate` was called."));
    game.hit();
    presenter.play({ type: "particles", entity: "ogre", effect: "nova" });
    game.step();
    presenter.paint(over.getContext("2d"), "over");
    return [document.body.children.length, document.adoptedStyleSheets.length, inkOf(over).count];
  });
  assert.deepEqual(left, [1, 0, 0]);
  assert.equal(await listeners(), before);
});

test("a cue's own painter gets its data, in place of the ring", async (t) => {
  const { drawn, left } = await inPage(t, async () => {
    const crack = (context, { directive }) => context.fillRect(-directive.data.reach, -2, 2 * directive.data.reach, 4);
    const game = await startGame({ styles: { cue: { crack } } });
    game.presenter.play({ type: "cue", cue: "crack", entity: "ogre", data: { reach: 50 } });
    game.step(100);
    const drawn = game.ink();
    game.step(1000);
    return { drawn, left: game.ink().count };
  });
  assertNear(drawn, { x: 400, y: 250 });
  assert.deepEqual([drawn.count, left], [100 * 4, 0]);
});

test("numbers on neighbours at the top of a phone are whole, apart, and below the game's HUD", async (t) => {
  const frames = await inPage(t, async () => {
    const game = await startGame({ over: addCanvas(390, 500), show: { damageNumbers: true } });
    game.root().style.setProperty("--hitwire-top", "40px");
    for (const id of [0, 1, 2]) game.spawn(id, 5 + id * 20, 20);
    for (const id of [0, 1, 2, 0, 1, 2]) game.hit(445, id);
    const { x, y } = game.over.getBoundingClientRect();
    return [16, 100, 200, 300].map((ms) => {
      game.step(ms);
      const boxes = game.nodes("number").map((node) => node.getBoundingClientRect());
      const touches = (a, b) =>
        a !== b && a.left < b.right + 4 && b.left < a.right + 4 && Math.abs(a.y - b.y) < a.height - 2;
      const isClear = (box) => box.left > x - 1 && box.top > y + 39 && !boxes.some((other) => touches(box, other));
      return boxes.filter(isClear).length;
    });
  });
  assert.deepEqual(frames, [6, 6, 6, 6]);
});
