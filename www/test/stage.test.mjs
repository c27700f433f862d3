import assert from "node:assert/strict";
import { after, afterEach, before, test } from "node:test";
import { openPlayground } from "./support.mjs";

let page;
let errors;
let close;

/** Runs in the page, ahead of its own scripts. */
function installProbes() {
  window.heard = { pitches: [] };
  const { setValueAtTime } = AudioParam.prototype;
  AudioParam.prototype.setValueAtTime = function (value, time) {
    if (value > 20) heard.pitches.push(Math.round(value));
    return setValueAtTime.call(this, value, time);
  };

  window.load = (scene, config) => {
    window.session = playground.session;
    session.load(scene, config && { config });
    session.paused = true;
  };
  window.drawn = () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
  window.run = (frames) => {
    for (let frame = 0; frame < frames; frame++) session.step();
    return drawn();
  };
  /** Runs unpaused, but within one task, so that the page's own loop adds no frame. */
  window.listen = (act) => {
    heard.pitches = [];
    session.paused = false;
    act();
    session.paused = true;
    return heard.pitches;
  };
  window.strike = () => session.world.damage({ source: session.playerId, target: "dummy", amount: 20 });
  window.texts = (selector) => [...document.querySelectorAll(selector)].map((node) => node.textContent);
  window.pixels = () => {
    const canvas = document.querySelector(".stage-canvas");
    const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
    copy.drawImage(canvas, 0, 0);
    return new Uint32Array(copy.getImageData(0, 0, canvas.width, canvas.height).data.buffer);
  };
  window.picture = () => pixels().reduce((hash, pixel) => (Math.imul(hash, 31) + pixel) | 0, 0);
  window.count = (color) => {
    const wanted = (0xff000000 | ((color & 255) << 16) | (color & 0xff00) | (color >> 16)) >>> 0;
    return pixels().filter((pixel) => pixel === wanted).length;
  };
  /** The Black Flash scene, with a pack on the dummy whose rule runs when it is struck. */
  window.openWithPack = (emits, more = {}) => {
    const rules = [{ on: "damaged", do: emits.map((emit) => ({ emit })) }];
    load("black-flash", { packs: [{ format: 2, id: "test", effects: { show: { rules, ...more } } }] });
    session.world.signal({ type: "apply", entity: "dummy", effect: "test:show" });
  };
}

before(async () => {
  ({ page, errors, close } = await openPlayground());
  await page.addInitScript(installProbes);
  await page.reload();
  await page.waitForFunction(() => window.playground);
});
afterEach(() => assert.deepEqual(errors.splice(0), []));
after(() => close?.());

test("there is no audio while paused or muted", async () => {
  await page.evaluate(() => load("black-flash", { blackFlash: { chancePercent: 100 } }));
  await page.keyboard.press("x");
  const heard = await page.evaluate(() => {
    strike();
    const paused = window.heard.pitches.length;
    playground.stage.muted = true;
    const muted = listen(strike).length;
    playground.stage.muted = false;
    return { paused, muted, playing: listen(strike).length > 0 };
  });
  assert.deepEqual(heard, { paused: 0, muted: 0, playing: true });
});

test("the transformation theme is joined where the transformation has got to, and stops with it", async () => {
  const { opening, joined, afterwards } = await page.evaluate(() => {
    const hear = (frames) => {
      load("black-flash", { digivolution: { chancePercent: 100, transformationSeconds: 2 } });
      session.world.damage({ target: "dummy", amount: session.world.get("dummy").maxHealth * 0.9, indirect: true });
      run(frames);
      return listen(() => session.elapse(60));
    };
    return { opening: hear(0), joined: hear(74), afterwards: hear(130) };
  });
  const [d4, bFlat4] = [294, 466];
  assert.ok(opening.includes(d4) && !opening.includes(bFlat4), `the first bar opens on D: ${opening}`);
  assert.ok(joined.includes(bFlat4) && !joined.includes(d4), `the second bar opens on B flat: ${joined}`);
  assert.deepEqual(afterwards, []);
});

test("a Black Flash shows its splat, red and black blood, the HUD with its icon, and a streak's chat", async () => {
  const shown = await page.evaluate(async () => {
    load("black-flash", {
      blackFlash: {
        chancePercent: 100,
        redParticlePercent: 50,
        blackParticlePercent: 50,
        hitSplatDurationSeconds: 1,
        notificationMessage: "Flash {streak}",
        streakChatMessage: "Streak {streak}",
      },
    });
    await drawn();
    const before = [count(0xff0000), count(0)];
    strike();
    strike();
    await run(40);
    return {
      before,
      bleeds: [count(0xff0000) > 50, count(0) > 50],
      splats: texts(".hitwire-splat"),
      hud: texts(".hitwire-banner:has(svg)"),
      chat: texts(".hitwire-line"),
      color: document.querySelector(".hitwire-line").style.color,
    };
  });
  assert.deepEqual(shown, {
    before: [0, 0],
    bleeds: [true, true],
    splats: ["2000", "4000"],
    hud: ["Flash 2"],
    chat: ["Streak 2"],
    color: "rgb(255, 48, 48)",
  });
});

test("the four notification styles differ in colour and icon, and their text stays text", async () => {
  const markup = "<img src=x><b>hello</b>";
  const shown = await page.evaluate(async (text) => {
    openWithPack(
      ["Default", "Success", "Warning", "Danger"].map((style) => ({
        type: "notification",
        text,
        style,
        audience: "other",
      })),
    );
    strike();
    await drawn();
    return [...document.querySelectorAll(".hitwire-notification")].map((node) => ({
      text: node.textContent,
      color: getComputedStyle(node).borderLeftColor,
      icon: node.querySelector("path").getAttribute("d"),
    }));
  }, markup);
  assert.deepEqual(
    shown.map(({ text }) => text),
    Array(4).fill(markup),
  );
  assert.equal(new Set(shown.map(({ color }) => color)).size, 4);
  assert.equal(new Set(shown.map(({ icon }) => icon)).size, 4);
});

test("effects stand still while paused, follow a seek, and are not doubled by playing on", async () => {
  await page.evaluate(() => load("black-flash", { blackFlash: { chancePercent: 100 } }));
  await page.keyboard.down("Space");
  const shown = await page.evaluate(async () => {
    await run(5);
    const first = picture();
    session.selected = session.playerId;
    await drawn();
    const isStill = picture() === first;
    await run(1);
    const moves = picture() !== first;
    const splats = [texts(".hitwire-splat")];
    for (const frame of [0, 5, 0]) {
      session.seek(frame);
      await drawn();
      splats.push(texts(".hitwire-splat"));
    }
    await run(5);
    return { isStill, moves, splats: [...splats, texts(".hitwire-splat")].map(({ length }) => length) };
  });
  await page.keyboard.up("Space");
  assert.deepEqual(shown, { isStill: true, moves: true, splats: [1, 0, 1, 0, 1] });
});

test("every kind, form, prop and evolution has a look of its own, and so has an unknown one", async () => {
  const pictures = await page.evaluate(async () => {
    const kinds = "hero slime goblin wolf bat dummy mimic warlord minion gryphon constructor".split(" ");
    const shapes =
      "mage dragon jaguarWarrior werejaguar hydra5 hydra4 hydra3 hydra2 hydra1 merfolk merfolkOnLand cataphract serpent".split(
        " ",
      );
    const props = ["Cactus", "Mushroom", "CursedSkull", "Plumpling", "Barrel"];
    const forms = Object.fromEntries(shapes.map((form) => [form, { maxHealth: 10 }]));
    const specs = [
      ...kinds.map((kind) => ({ kind, maxHealth: 10 })),
      ...shapes.map((form) => ({ shape: { form } })),
      ...props.map((prop) => ({ maxHealth: 10, disguise: { prop, radius: 1 } })),
    ];
    load("black-flash", { shapeChanger: { forms } });
    const all = [];
    const pose = async (spec, act) => {
      session.world.spawn({ id: "model", role: "enemy", position: { x: 9, y: 9 }, ...spec });
      act?.();
      await drawn();
      all.push(picture());
      session.world.despawn("model");
    };
    for (const spec of specs) await pose(spec);
    for (const name of ["burst", "fortress", "speed", "mega"]) {
      // Alike in size and colour, so that only the art can differ.
      load("black-flash", { digivolution: { chancePercent: 100, transformationSeconds: 0, forms: [{ name }] } });
      await pose({ kind: "wolf", maxHealth: 10 }, () => session.world.damage({ target: "model", amount: 9 }));
    }
    return all;
  });
  assert.equal(new Set(pictures).size, 11 + 13 + 5 + 4);
});

test("a pack's unknown particles, aura, sound and music all get a default", async () => {
  const shown = await page.evaluate(async () => {
    const emits = [
      { type: "particles", effect: "zorp", color: "#ff00ff", count: 30 },
      { type: "sound", sound: "zorp" },
    ];
    openWithPack(emits, {
      show: [
        { type: "aura", effect: "zorp", colors: ["#00ffff", "#00ffff"] },
        { type: "music", sound: "zorp" },
      ],
    });
    const music = listen(() => session.elapse(60)).length > 0;
    const sound = listen(() => session.world.damage({ target: "dummy", amount: 1 })).length;
    await run(8);
    const particles = count(0xff00ff) > 0;
    await run(60);
    const aura = count(0x00ffff) > 0;
    session.world.signal({ type: "remove", entity: "dummy", effect: "test:show" });
    await run(70);
    return { music, hasMoreThanTheThud: sound > 2, particles, aura, left: count(0xff00ff) + count(0x00ffff) };
  });
  assert.deepEqual(shown, { music: true, hasMoreThanTheThud: true, particles: true, aura: true, left: 0 });
});

test("spins, flips, cues, teleports, freezing and dizziness each change the picture", async () => {
  const pictures = await page.evaluate(async () => {
    const stun = (type) => () => session.world.signal({ type, entity: "dummy", durationMs: 1000 });
    const cases = [
      [{ type: "sound", sound: "unseen" }],
      [{ type: "spin", degreesPerSecond: 600, durationMs: 500 }],
      [{ type: "flip" }],
      [{ type: "cue", cue: "shake" }],
      [{ type: "cue", cue: "zorp" }],
      ...[stun("freeze"), stun("dizzy"), () => session.world.respawn(session.playerId, { x: 13, y: 9 })].map((act) => [
        { type: "sound", sound: "unseen" },
        act,
      ]),
    ];
    const all = [];
    for (const [emit, act] of cases) {
      openWithPack([emit]);
      strike();
      act?.();
      await run(10);
      all.push(picture());
    }
    return all;
  });
  assert.equal(new Set(pictures).size, 8);
});

test("a flooding pack leaves the overlay small, with the newest text showing", async () => {
  const { nodes, newest } = await page.evaluate(async () => {
    const text = "{self.health}";
    const messages = ["hud", "notification", "chat"].map((type) => ({ type, text, audience: "other" }));
    openWithPack([...messages, { type: "hitSplat", text }, { type: "particles", effect: "blood", count: 1000 }]);
    session.world.update("dummy", { health: 10_500 });
    for (let hit = 0; hit < 500; hit++) strike();
    await run(1);
    return { nodes: document.querySelectorAll(".hitwire-presenter *").length, newest: texts(".hitwire-line").at(-1) };
  });
  assert.ok(nodes < 100, `${nodes} nodes`);
  assert.equal(newest, "500");
});

test("the player's and the boss's bars follow their vitals", async () => {
  const readings = await page.evaluate(async () => {
    load("boss");
    session.world.update(session.playerId, { baseMaxHealth: 200, health: 150, maxStamina: 80, stamina: 20 });
    session.world.update("warlord", { baseMaxHealth: 1000, health: 900 });
    await drawn();
    return texts(".stage-meter:not([hidden])");
  });
  assert.deepEqual(readings, ["150 / 200", "20 / 80", "900 / 1000"]);
  await page.evaluate(() => load("arena") ?? drawn());
  assert.equal(await page.locator(".stage-boss").isVisible(), false);
});

test("a mod's own icon and translation show in its banner, on its ability's button and above its holder", async () => {
  const shown = await page.evaluate(async () => {
    const art = new OffscreenCanvas(8, 8).getContext("2d");
    art.fillStyle = "#ff00ff";
    art.fillRect(0, 0, 8, 8);
    const bytes = new Uint8Array(await (await art.canvas.convertToBlob()).arrayBuffer());
    const rules = [{ on: "damaged", do: [{ emit: { type: "hud", text: "Hello", icon: "gem", audience: "other" } }] }];
    const wave = { name: "Hello there", attach: "self.has('player')", use: { cooldown: 1 } };
    load("black-flash", { packs: [{ format: 2, id: "test", effects: { show: { icon: "gem", rules }, wave } }] });
    const assets = new Map(["gem", "test:gem"].map((key) => [key, { type: "image/png", bytes }]));
    session.dress({ assets, translate: (subject) => (subject.text ?? subject).replace("Hello", "Olá") });
    // The workshop would put its own files back, a moment after a scene has opened.
    session.dress = () => {};
    session.world.signal({ type: "apply", entity: "dummy", effect: "test:show" });
    strike();
    for (let wait = 0; wait < 500 && !document.querySelector(".hitwire-picture"); wait++) await drawn();
    await run(1);
    const seen = {
      words: [
        ...texts(".hitwire-banner"),
        document.querySelector("hitwire-hud").shadowRoot.querySelector("[part~=slot]").ariaLabel,
      ],
      hasIcon: count(0xff00ff) > 100,
    };
    delete session.dress;
    return seen;
  });
  assert.deepEqual(shown, { words: ["Olá", "Olá there"], hasIcon: true });
});

test("banners stack, clear of each other and of the health panels, at any size", async () => {
  for (const [width, height] of [
    [390, 844],
    [844, 390],
    [1400, 844],
  ]) {
    await page.setViewportSize({ width, height });
    for (const [scene, target, parts] of [
      ["black-flash", "dummy", 3],
      ["boss", "warlord", 4],
    ]) {
      const boxes = await page.evaluate(
        async ([scene, target]) => {
          const rules = [{ on: "dealt", do: [{ emit: { type: "hud", text: "A banner of a pack's own, and long" } }] }];
          const packs = [{ format: 2, id: "test", effects: { show: { attach: "self.has('player')", rules } } }];
          load(scene, { blackFlash: { chancePercent: 100 }, packs });
          session.world.damage({ source: session.playerId, target, amount: 1 });
          await run(15);
          const nodes = document.querySelectorAll(".hitwire-banner, .stage-player, .stage-boss:not([hidden])");
          return [...nodes].map((node) => node.getBoundingClientRect().toJSON());
        },
        [scene, target],
      );
      assert.equal(boxes.length, parts);
      const meet = (a, b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
      assert.ok(!boxes.some((a) => boxes.some((b) => meet(a, b))), `${scene} at ${width} px`);
    }
  }
});

test("a fall greys the stage and names the killer, and the word outlasts the hero's return", async () => {
  const shown = await page.evaluate(async () => {
    const look = () => [texts(".stage-verdict"), getComputedStyle(document.querySelector(".stage-canvas")).filter];
    load("boss");
    session.world.signal({ type: "remove", entity: session.playerId, effect: "classics:secondWind" });
    session.world.damage({ source: "warlord", target: session.playerId, amount: 9999 });
    await run(1);
    const fallen = look();
    await run(120);
    return { fallen, risen: look() };
  });
  const words = ["You fellSlain by The Warlord. You rise again at the start, and are safe for a moment."];
  assert.deepEqual(shown, { fallen: [words, "grayscale(0.85) brightness(0.7)"], risen: [words, "none"] });
});

test("a victory over the boss is still on show after eight seconds, and not before the blow", async () => {
  const shown = await page.evaluate(async () => {
    load("boss");
    await run(2);
    session.command({ op: "damage", target: "warlord", amount: 1e6 });
    await run(480);
    const late = texts(".stage-victory");
    session.seek(1);
    await drawn();
    return [late, texts(".stage-victory")];
  });
  assert.deepEqual(shown, [["Victory!The Warlord will be back."], []]);
});

test("a blow on a transforming foe says Immune", async () => {
  const shown = await page.evaluate(async () => {
    load("black-flash", { digivolution: { chancePercent: 100 } });
    session.world.damage({ target: "dummy", amount: session.world.get("dummy").maxHealth * 0.9 });
    await run(60);
    strike();
    await run(5);
    return texts(".hitwire-number");
  });
  assert.deepEqual(shown, ["Immune"]);
});

test("a health panel thins out while the hero is under it", async () => {
  const filters = await page.evaluate(async () => {
    load("boss");
    const panels = [...document.querySelectorAll(".stage-player, .stage-boss")];
    const all = [];
    for (const place of [
      { x: 1, y: 1 },
      { x: 14, y: 1 },
      { x: 9, y: 9 },
    ]) {
      Object.assign(session.bodies.get(session.playerId), place);
      await run(1);
      all.push(panels.map((panel) => getComputedStyle(panel).filter));
    }
    return all;
  });
  const thin = "opacity(0.25)";
  assert.deepEqual(filters, [
    [thin, "none"],
    ["none", thin],
    ["none", "none"],
  ]);
});

test("with reduced motion an idle scene is still, and a Black Flash neither shakes nor dims it", async () => {
  const watch = () =>
    page.evaluate(async () => {
      load("black-flash", { blackFlash: { chancePercent: 100 } });
      // The guards stroll, which is the game's motion and not decoration.
      for (const { id, kind } of [...session.view.entities.values()])
        if (kind === "goblin") session.world.signal({ type: "freeze", entity: id, durationMs: 9000 });
      await drawn();
      const first = picture();
      await run(20);
      const idles = picture() !== first;
      const topRow = () => pixels().slice(0, 500).join();
      const before = topRow();
      strike();
      await run(2);
      return { idles, jolts: topRow() !== before, splats: texts(".hitwire-splat") };
    });
  assert.deepEqual(await watch(), { idles: true, jolts: true, splats: ["2000"] });
  await page.emulateMedia({ reducedMotion: "reduce" });
  assert.deepEqual(await watch(), { idles: false, jolts: false, splats: ["2000"] });
  await page.emulateMedia({ reducedMotion: "no-preference" });
});

test("the camera shows the whole scene where there is room, and follows the player on a phone", async () => {
  const look = () =>
    page.evaluate(async () => {
      load("arena");
      session.bodies.get(session.playerId).x = 18;
      await drawn();
      const { left, right } = document.querySelector(".stage-canvas").getBoundingClientRect();
      return [left, right].map((x) => playground.stage.toWorld(x, 0).x);
    });
  const [left, right] = await look();
  assert.ok(left <= 0 && right >= 28, `${left} to ${right}`);
  await page.setViewportSize({ width: 390, height: 844 });
  const [near, far] = await look();
  assert.ok(far - near < 20 && Math.abs((near + far) / 2 - 18) < 0.1, `${near} to ${far}`);
});
