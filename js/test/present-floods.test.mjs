// The presenter stays pleasant under any pack.
import assert from "node:assert/strict";
import { test } from "node:test";
import { inPage } from "./support/present-page.mjs";

test("five flooding mods stay within the caps, and hide no part of Black Flash", async (t) => {
  const seen = await inPage(t, async () => {
    const flood = [
      { emit: { type: "particles", effect: "counted", count: 1000 } },
      ...["hitSplat", "hud", "notification", "chat"].map((type) => ({ emit: { type, text: "Spam" } })),
    ];
    const packs = [..."abcde"].map((id) => packOf(id, { flood }));
    const particles = new Map();
    const count = (_, { directive: { mod, count } }) => particles.set(mod, (particles.get(mod) ?? 0) + count);
    const config = { packs, blackFlash: { chancePercent: 100 } };
    const game = await startGame({
      config,
      over: addCanvas(500),
      styles: { particles: { counted: count, blood: count } },
    });
    for (let frame = 0; frame < 24; frame++) {
      if (frame === 12) for (const _ of [1, 2]) game.hit();
      for (let turn = 0; turn < 5; turn++) game.signal("flood", "hero");
      particles.clear();
      game.step(40);
    }
    const names = ["splat", "banner", "notification", "line"];
    return {
      counts: names.map((name) => game.nodes(name).length),
      own: names
        .flatMap(game.nodes)
        .filter((node) => node.checkVisibility())
        .map((node) => node.textContent)
        .filter((text) => text !== "Spam"),
      particles: [...particles.values()].reduce((sum, each) => sum + each),
      blood: particles.get(":blackFlash"),
    };
  });
  assert.deepEqual(seen.counts, [12, 4, 4, 5]);
  assert.deepEqual(seen.own, ["100", "200", "Black Flash! x100", "Hero is on a Black Flash streak of: 2x"]);
  assert.ok(seen.particles > 800 && seen.particles <= 900);
  assert.equal(seen.blood, 120);
});

test("floods do not take each other's room in turn, which would be a flicker", async (t) => {
  const youngest = await inPage(t, async () => {
    const flood = [{ emit: { type: "particles", effect: "aged", count: 1000 } }];
    const ages = [];
    const styles = { particles: { aged: (_, { ageMs }) => ages.push(ageMs) } };
    const game = await startGame({ config: { packs: [..."abc"].map((id) => packOf(id, { flood })) }, styles });
    for (let frame = 0; frame < 10; frame++) {
      for (let turn = 0; turn < 10; turn++) game.signal("flood");
      ages.length = 0;
      game.step(16);
    }
    return Math.min(...ages);
  });
  assert.equal(youngest, 160);
});

test("no pack makes anything large flash more than three times a second", async (t) => {
  const rates = await inPage(t, async () => {
    const emit = (type, more) => ({ emit: { type, durationMs: 30, ...more } });
    const bolt = (_, index) =>
      emit("bolt", { effect: "beam", from: { x: 0, y: index * 12 }, at: { x: 320, y: index * 12 } });
    const signals = {
      banner: [emit("hud", { text: "█".repeat(150) })],
      small: [emit("hud", { text: ".", durationMs: 3000 })],
      splat: [emit("hitSplat", { text: "█".repeat(150), style: "blackFlash" })],
      bolts: Array.from({ length: 16 }, bolt),
      picture: Array(10).fill({ emit: { type: "particles", effect: "./spark.png", count: 90 } }),
      ...Object.fromEntries(
        ["#000000", "#ffffff"].map((color) => [
          color,
          Array(5).fill({ emit: { type: "chat", text: "█".repeat(99), color } }),
        ]),
      ),
      aura: [{ apply: "blink" }],
    };
    const blink = { seconds: 0.1, show: [{ type: "aura", effect: "shield", colors: ["#ffffff", "#ffffff"] }] };
    const mods = await modsOf({ "pack.json": packOf("p", signals, { blink }), "spark.png": await pngOf("#fff") });
    const config = { ...mods.config, budget: false, blackFlash: { chancePercent: 100, damageMultiplier: 0 } };
    const send = (name) => (game) => game.signal(name);
    /** What is done at the start of each fifth of a second, and half way through it. */
    const strobes = {
      ...Object.fromEntries(["banner", "splat", "bolts", "picture", "aura"].map((name) => [name, [send(name)]])),
      replaced: [send("banner"), send("small")],
      chat: [send("#000000"), send("#ffffff")],
      blackFlash: [(game) => game.hit()],
    };
    /** How much of the game is covered, from 0 to 1. */
    function cover(game) {
      const { data } = game.root().querySelector("canvas").getContext("2d").getImageData(0, 0, 320, 200);
      let painted = 0;
      for (let at = 3; at < data.length; at += 4) painted += data[at] / 255;
      const areas = (name) => game.nodes(name).map((node) => node.offsetWidth * node.offsetHeight * node.style.opacity);
      // One body's splats lie on top of each other.
      const plates = [...areas("banner"), ...areas("light"), Math.max(0, ...areas("splat"))];
      return plates.reduce((sum, area) => sum + area, painted) / (320 * 200);
    }
    const rates = {};
    for (const [name, causes] of Object.entries(strobes)) {
      const game = await startGame({ config, mods, over: addCanvas(320, 200) });
      game.sprites.set("ogre", { x: 160, y: 100, radius: 100 });
      game.presenter.play({ type: "notification", text: "", icon: "mod:p/spark.png" });
      await until(() => game.step(0) ?? game.nodes("picture").length > 0);
      // A flash is a rise of a tenth, after a fall of as much. The first second may have a few changes more.
      let [flashes, direction, extreme, most] = [0, -1, 0, 0];
      for (let ms = 0; ms < 4000; ms += 50) {
        if (ms % 100 === 0) causes[(ms % 200) / 100]?.(game);
        game.step(50);
        const level = cover(game);
        most = Math.max(most, level);
        if ((level - extreme) * direction > 0) extreme = level;
        else if (Math.abs(level - extreme) > 0.1) {
          [direction, extreme] = [-direction, level];
          flashes += Number(direction > 0 && ms >= 1000);
        }
      }
      rates[name] = { rate: flashes / 3, most };
      game.presenter.dispose();
    }
    return rates;
  });
  for (const [name, { rate, most }] of Object.entries(rates))
    assert.ok(most > 0 && rate <= 3, `${name}: ${rate} a second`);
});

test("a mod that changes its banner in each frame is held back, and its last one still shows", async (t) => {
  const shown = await inPage(t, async () => {
    const game = await startGame();
    const shown = new Set();
    for (let frame = 1; frame <= 60; frame++) {
      if (frame <= 30) game.presenter.play({ type: "hud", text: `x${frame}` });
      game.step(16);
      shown.add(game.texts("banner").join());
    }
    return [...shown];
  });
  assert.deepEqual(shown, ["x1", "x2", "x3", "x21", "x30"]);
});

test("extreme values break nothing, keep text inside the game, and all end", async (t) => {
  const { overflow, longest, painted, left } = await inPage(t, async () => {
    const text = `${"W".repeat(500)} ${"🙂".repeat(100)}`;
    const emitsOf = (value) =>
      [
        { type: "particles", effect: "nova", count: value },
        { type: "hitSplat", text, amount: value, durationMs: value },
        { type: "bolt", effect: "lightning", at: { x: value, y: value }, durationMs: value },
        { type: "bolt", effect: "arrow", at: "self", durationMs: value },
        { type: "cue", cue: "ring", data: { radius: value } },
        { type: "sound", sound: "hit", volume: value },
        { type: "hud", text },
        { type: "notification", text },
        { type: "chat", text },
      ].map((emit) => ({ emit }));
    const values = ["0", "0 - 5", "1 / 1000000000", "1000000000 * 1000000000 * 1000000000"];
    const show = [{ type: "aura", effect: "storm", colors: ["#ffffff", "#000000"] }];
    const effects = values.map((value, index) => [`e${index}`, { seconds: 1, stats: { scale: { mul: value } }, show }]);
    const signals = Object.fromEntries(values.map((value, index) => [`s${index}`, emitsOf(value)]));
    const config = { packs: [packOf("p", signals, Object.fromEntries(effects))] };
    const game = await startGame({
      config,
      over: addCanvas(390, 300),
      show: { healthBars: true, statusIcons: true },
      audio: { context: recorder().context },
    });
    let [overflow, longest, painted] = [0, 0, 0];
    for (const radius of [undefined, -1, 1e30, Number.NaN]) {
      game.sprites.set("ogre", { x: 380, y: 10, radius });
      for (const index of values.keys()) {
        game.apply(`p:e${index}`);
        game.signal(`s${index}`);
        game.step(200);
        painted += Number(game.ink().count > 0);
        const frame = game.over.getBoundingClientRect();
        for (const node of ["splat", "banner", "notification", "line"].flatMap(game.nodes)) {
          const { left, right, top, bottom } = node.getBoundingClientRect();
          if (right > left)
            overflow = Math.max(
              overflow,
              frame.left - left,
              right - frame.right,
              frame.top - top,
              bottom - frame.bottom,
            );
          longest = Math.max(longest, node.textContent.length);
        }
        game.step(6000);
      }
    }
    return { overflow, longest, painted, left: [game.ink().count, game.root().textContent] };
  });
  assert.deepEqual({ overflow, longest, painted, left }, { overflow: 0, longest: 161, painted: 16, left: [0, ""] });
});
