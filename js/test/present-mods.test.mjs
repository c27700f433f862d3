// The presenter with mods' files, and with the game's own.
import assert from "node:assert/strict";
import { test } from "node:test";
import { PNG } from "./support/mod-files.mjs";
import { POLICY } from "./support/mods-page.mjs";
import { inPage, openPage } from "./support/present-page.mjs";

test("a mod's icon, sound and translation come from a library, a Resolved or a bundle, set later too", async (t) => {
  const page = await openPage(t, { locale: "de-AT" });
  for (const kind of ["library", "resolved", "bytes", "buffer"]) {
    const seen = await page.evaluate(async (kind) => {
      const sting = [
        { emit: { type: "hud", text: "{self.name} is stung", icon: "./icon.png" } },
        { emit: { type: "sound", sound: "./hiss.wav" } },
      ];
      const files = {
        "pack.json": JSON.stringify(packOf("venom", { sting })),
        "locales/de.json": '{"{self.name} is stung": "Stich für {self.name}"}',
        ...{ "icon.png": await pngOf("#0f0"), "hiss.wav": wavOf(2000) },
      };
      const [resolved, library] = [await modsOf(files), await openModLibrary({ name: kind, createWorld })];
      const { context, record } = recorder();
      const game = await startGame({ config: resolved.config, audio: { context } });
      const bytes = resolved.bundle();
      game.presenter.mods = { library, resolved, bytes, buffer: bytes.buffer }[kind];
      await library.install(files);
      played.length = 0;
      game.signal("sting");
      game.step();
      await until(() => game.nodes("picture").length > 0 && played.length > 0);
      const [german, icon] = [game.texts("banner"), inkOf(game.nodes("picture")[0].firstChild, isGreen).count];
      const hiss = (await record()).pitch(2000, 0.1, 0.4);
      game.presenter.locale = "fr";
      game.signal("sting");
      game.step();
      return { texts: [...german, ...game.texts("banner")], icon, hiss };
    }, kind);
    assert.deepEqual(seen.texts, ["Stich für Ogre", "Ogre is stung"], kind);
    assert.equal(seen.icon, 128 * 128, kind);
    assert.ok(seen.hiss > 0.03, kind);
  }
});

test("a mod's picture is its particles, its aura, its missile and its status icon", async (t) => {
  const counts = await inPage(t, async () => {
    const effect = "./leaf.png";
    const signals = {
      burst: [{ emit: { type: "particles", effect, count: 9 } }],
      bolt: [{ emit: { type: "bolt", effect, at: { x: 50, y: 50 } } }],
    };
    const effects = {
      aura: { seconds: 1, show: [{ type: "aura", effect, colors: ["#ff0000", "#ff0000"] }] },
      status: { seconds: 1, icon: effect },
    };
    const mods = await modsOf({ "pack.json": packOf("p", signals, effects), "leaf.png": await pngOf("#0f0") });
    const game = await startGame({ config: mods.config, mods });
    game.presenter.play({ type: "hud", text: "Leaf", icon: "mod:p/leaf.png" });
    await until(() => game.step(0) ?? game.nodes("picture").length > 0);
    return ["burst", "bolt", "aura", "status"].map((name) => {
      game.presenter.show.statusIcons = name === "status";
      if (name in signals) game.signal(name);
      else game.apply(`p:${name}`);
      game.step(200);
      const { count } = game.ink(isGreen);
      game.step(2000);
      return count;
    });
  });
  assert.ok(
    counts.every((count) => count > 100),
    String(counts),
  );
});

test("the files in Black Flash's folder are its icon and sound, before the game's own", async (t) => {
  const { icon, mods, games } = await inPage(t, async () => {
    const mods = await modsOf({
      "BlackFlash/blackflash_config.json": { chancePercent: 100 },
      "BlackFlash/icons/black_flash_icon.png": await pngOf("#0f0"),
      "BlackFlash/sounds/black_flash.wav": wavOf(2000),
    });
    const { context, record } = recorder();
    const assets = { black_flash: new Blob([wavOf(3000)]) };
    const game = await startGame({ config: mods.config, mods, assets, audio: { context } });
    game.hit();
    game.step();
    await until(() => game.nodes("picture").length > 0 && played.length > 0);
    const tape = await record();
    const icon = inkOf(game.nodes("picture")[0].firstChild, isGreen).count;
    return { icon, mods: tape.pitch(2000, 0.1, 0.4), games: tape.pitch(3000, 0.1, 0.4) };
  });
  assert.ok(icon > 0 && mods > 0.03 && games < 0.001);
});

test("a mod's music loops until its effect ends, and takes over from the default when the mods come", async (t) => {
  const { before, looped, after } = await inPage(t, async () => {
    const effects = { song: { seconds: 1.5, show: [{ type: "music", sound: "./song.wav", volume: 1 }] } };
    const mods = await modsOf({ "pack.json": { format: 2, id: "p", effects }, "song.wav": wavOf(5000, 0.2) });
    const { context, record } = recorder(2);
    const game = await startGame({ config: mods.config, audio: { context } });
    game.apply("p:song");
    const tape = await record(async (ms) => {
      if (ms === 500) game.presenter.mods = mods;
      game.step(50);
      if (ms === 500) await until(() => played.some(({ buffer }) => buffer.duration < 0.5));
    });
    return {
      before: [tape.loudness(0, 0.5), tape.pitch(5000, 0, 0.5)],
      looped: tape.pitch(5000, 1, 1.4),
      after: tape.loudness(1.7),
    };
  });
  assert.ok(before[0] > 0.01 && before[1] < 0.003 && looped > 0.03 && after < 1e-5);
});

test("a file that cannot be decoded gets the default, and one warning that names it", async (t) => {
  const { warned, drawings, loudness } = await inPage(t, async () => {
    const go = [{ emit: { type: "hud", text: "Hi", icon: "./a.png" } }, { emit: { type: "sound", sound: "./a.wav" } }];
    const cut = { "a.png": (await pngOf("#0f0")).slice(0, 30), "a.wav": wavOf(440).slice(0, 30) };
    const mods = await modsOf({ "pack.json": packOf("p", { go }), ...cut });
    const { context, record } = recorder();
    const game = await startGame({ config: mods.config, mods, audio: { context } });
    const tape = await record(async () => {
      game.signal("go");
      game.step(50);
      await until(() => warnings.length >= 1);
    });
    return {
      warned: [...warnings, ...mods.warnings],
      drawings: game.root().querySelectorAll("svg").length,
      loudness: tape.loudness(),
    };
  });
  const warning = (key) => `hitwire: "mod:p/${key}" cannot be decoded, so it gets the default.`;
  assert.deepEqual([warned.length, warned[0]], [2, warning("a.png")]);
  assert.match(warned[1], /^a\.wav: The sound is damaged/);
  assert.ok(drawings === 1 && loudness > 0.01);
});

test("at most 256 MiB of decoded sound is kept", async (t) => {
  const { decoded, warned } = await inPage(t, async () => {
    const { context } = recorder();
    // Each file's one byte is its size in tens of MiB. The buffers only claim that size, so that the test needs none.
    const decoded = [];
    context.decodeAudioData = async (bytes) => {
      const [size] = new Uint8Array(bytes);
      decoded.push(size);
      return Object.defineProperty(context.createBuffer(1, 1, 8000), "length", { value: (size * 10 * 2 ** 20) / 4 });
    };
    const sizes = [10, 11, 10, 12, 10, 11, 26, 26];
    const assets = new Map(sizes.map((size) => [`s${size}`, new Blob([Uint8Array.of(size)])]));
    const { presenter } = await startGame({ assets, audio: { context } });
    for (const [index, size] of sizes.entries()) {
      presenter.play({ type: "sound", sound: `s${size}` });
      presenter.draw(16);
      await until(() => (size < 26 ? played.length > index : warnings.length > 0));
    }
    return { decoded, warned: warnings.length };
  });
  assert.deepEqual(decoded, [10, 11, 12, 11, 26]);
  assert.equal(warned, 1);
});

test("the game's own assets may be of any kind", async (t) => {
  const script = async () => {
    const bytes = await pngOf("#0f0");
    const blob = new Blob([bytes]);
    const pictures = {
      ...{ path: "/art/icon.png", url: new URL("/art/icon.png", location), blob, file: { type: "image/png", bytes } },
      ...{ bitmap: await createImageBitmap(blob), canvas: addCanvas(4, 4) },
      image: Object.assign(new Image(), { src: "/art/icon.png" }),
    };
    const { context } = recorder();
    const buffer = context.createBuffer(1, 100, 8000);
    const game = await startGame({ assets: { ...pictures, buffer }, audio: { context } });
    for (const icon of Object.keys(pictures)) {
      game.presenter.play({ type: "hud", text: icon, icon });
      game.step(400);
      await until(() => game.nodes("picture").length > 0 || warnings.length > 0);
    }
    game.presenter.play({ type: "sound", sound: "buffer" });
    return [warnings, played[0].buffer === buffer];
  };
  const options = { policy: `${POLICY}; connect-src 'self'; img-src 'self'`, files: { "/art/icon.png": PNG } };
  assert.deepEqual(await inPage(t, script, options), [[], true]);
});

test("markup in a mod's text, its keys or a name stays text", async (t) => {
  const MARKUP = `"><img src=x onerror=alert(1)>; color: red`;
  const page = await openPage(t);
  const { texts, images } = await page.evaluate(async (markup) => {
    const go = [
      { emit: { type: "hud", text: markup, icon: markup, layout: markup } },
      { emit: { type: "notification", text: markup, icon: markup } },
      { emit: { type: "hitSplat", text: markup, style: markup } },
      { emit: { type: "chat", text: "{self.name}" } },
    ];
    const game = await startGame({ config: { packs: [packOf("p", { go })] } });
    game.spawn("imp", 200, 200, { name: markup });
    game.signal("go", "imp");
    game.step();
    return { texts: ["banner", "notification", "splat", "line"].flatMap(game.texts), images: document.images.length };
  }, MARKUP);
  assert.deepEqual([texts, images], [Array(4).fill(MARKUP), 0]);
});

test("the player is told by name of a mod that is suspended, until it is resumed", async (t) => {
  const script = async () => {
    const rules = Array(8).fill({ on: "interval", do: Array(8).fill({ heal: 1, to: { near: 1000 } }) });
    const pack = { format: 2, id: "jd_hog", name: "Hog", effects: { e: { attach: true, every: 0.05, rules } } };
    const mods = await modsOf({ "pack.json": pack, "locales/de.json": { Hog: "Vielfraß" } });
    const game = await startGame({ config: mods.config, mods: mods.bundle(), show: { notifications: false } });
    for (let id = 0; id < 100; id++) game.spawn(id, 0, 0, { position: { x: 0, y: 0 } });
    await until(() => game.step(100) ?? game.nodes("notice").length > 0);
    const told = game.texts("notice");
    game.world.signal({ type: "resume", pack: "jd_hog" });
    game.presenter.draw(16);
    return [told, game.texts("notice")];
  };
  assert.deepEqual(await inPage(t, script, { locale: "de" }), [
    ["Vielfraß asked too much of the game, so it has been paused."],
    [],
  ]);
});
