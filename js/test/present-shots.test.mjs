// The presenter draws shots where the world has them, at their true size.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear, openPage } from "./support/present-page.mjs";

/** Its `shoot` starts a game in which the hero has launched one green shot along x. */
async function openRange(t) {
  const page = await openPage(t);
  await page.evaluate(() => {
    globalThis.shoot = async (shot, { effect, launch, config, ...options } = {}) => {
      const fire = [{ launch: "it", toward: { x: "self.x + 1", y: "self.y" }, ...launch }];
      const it = { seconds: 9, colors: ["#00ff00", "#00ff00"], shot: { hits: 0, ...shot }, ...effect };
      const game = await startGame({ config: { packs: [packOf("arms", { fire }, { it })], ...config }, ...options });
      game.world.move("hero", 120, 250);
      game.world.move("ogre", 400, 250);
      game.signal("fire", "hero");
      return game;
    };
  });
  return page;
}

test("each shape has a default look of its own size, which goes when it ends or is switched off", async (t) => {
  const page = await openRange(t);
  for (const [shot, box, slack] of [
    [{ radius: 60 }, { x: 120, y: 250, width: 120, height: 120 }, 4],
    [{ length: 200, radius: 10 }, { x: 220, y: 250, width: 220, height: 20 }, 12],
    [{ radius: 100, arc: 60 }, { y: 250, height: 100 }, 5],
    [{ speed: 200, radius: 10 }, { x: 220, y: 250, height: 20 }, 6],
    [{ orbit: 80, turn: 180, radius: 12 }, { x: 120, y: 330, height: 24 }, 6],
  ]) {
    const [drawn, hidden, ended] = await page.evaluate(async (shot) => {
      const game = await shoot(shot);
      game.step(500);
      const drawn = game.ink(isGreen);
      game.presenter.show.shots = false;
      game.step(0);
      const hidden = game.ink().count;
      game.presenter.show.shots = true;
      game.world.clear();
      game.step(400);
      return [drawn, hidden, game.ink().count];
    }, shot);
    assertNear(drawn, box, slack);
    assert.deepEqual([hidden, ended], [0, 0]);
  }
});

test("a sprite has the shot's size and heading, and a beam's is stretched along it", async (t) => {
  const [arrow, beam] = await (await openRange(t)).evaluate(async () => {
    const assets = { bar: new Blob([await pngOf("#f00", 16, 4)], { type: "image/png" }) };
    const inks = [];
    for (const shot of [
      { speed: 100, radius: 20 },
      { length: 100, radius: 5 },
    ]) {
      const game = await shoot(shot, { effect: { sprite: "bar" }, launch: { angle: -90 }, assets });
      game.step(500);
      await until(() => game.step(0) ?? game.ink(isRed).count > 0);
      inks.push(game.ink());
    }
    return inks;
  });
  assertNear(arrow, { x: 120, y: 200, width: 10, height: 40 });
  assertNear(beam, { x: 120, y: 200, width: 10, height: 100 });
});

test("a zone lies on the ground of a game whose y is up", async (t) => {
  const ink = await (await openRange(t)).evaluate(async () => {
    const project = ({ x, y, z }) => ({ x, y: 450 - y + z / 2, scale: 1 });
    const game = await shoot({ radius: 60 }, { config: { game: { up: "y" } }, project });
    game.step(500);
    return game.ink(isGreen);
  });
  assertNear(ink, { x: 120, y: 200, width: 120, height: 60 }, 4);
});

test("a late thin client's shot flies on between messages, and a world that stands still holds its own", async (t) => {
  const [thin, held] = await (await openRange(t)).evaluate(async () => {
    const game = await shoot({ speed: 100, radius: 10 });
    game.step(1000);
    const [view, over] = [createView(), addCanvas()];
    const presenter = present(view, { over, locate: () => undefined });
    view.apply(game.world.sync());
    const xs = [0, 100, 100, 100, 100].map((dtMs, frame) => {
      // This message is 50 ms late.
      if (frame === 2) view.apply(game.world.tick(150));
      presenter.draw(dtMs);
      return inkOf(over.nextSibling.querySelector("canvas"), isGreen).x;
    });
    game.presenter.draw(2000);
    return [xs, game.ink(isGreen)];
  });
  assertNear(thin, [220, 230, 238, 246, 255]);
  assertNear(held, { x: 235 });
});

test("one-shots show at their position, though the shooter is gone", async (t) => {
  const [ink, splats] = await (await openRange(t)).evaluate(async () => {
    const emits = [
      { type: "cue", cue: "boom", data: { radius: 50 } },
      { type: "hitSplat", text: "Pow" },
      { type: "sound", sound: "boom" },
    ];
    const rules = [{ on: "end", do: emits.map((emit) => ({ emit })) }];
    const game = await shoot({ speed: 200, radius: 5 }, { effect: { seconds: 1, rules } });
    game.world.despawn("hero");
    game.world.tick(1000);
    game.step(300);
    return [game.ink(), game.texts("splat")];
  });
  assertNear(ink, { x: 320, y: 250 });
  assert.deepEqual(splats, ["Pow"]);
});

test("a flood of huge shots is drawn only in part, fades in, and hides no other mod's", async (t) => {
  const [fills, opacity, red] = await (await openRange(t)).evaluate(async () => {
    const toward = { x: 1, y: 0 };
    const modOf = (id, count, radius, color) =>
      packOf(
        id,
        { fire: [{ launch: "it", count, toward }] },
        { it: { seconds: 9, colors: [color, color], shot: { radius, hits: 0 } } },
      );
    const game = await startGame({
      config: { packs: [modOf("flood", 64, 1e9, 255), modOf("small", 1, 40, 0xff0000)] },
    });
    game.world.move("hero", 120, 250);
    for (let volley = 0; volley < 4; volley++) game.signal("fire", "hero");
    let fills = 0;
    const context = game.root().querySelector("canvas").getContext("2d");
    context.fill = () => {
      fills++;
      CanvasRenderingContext2D.prototype.fill.call(context);
    };
    game.step(16);
    return [fills, context.getImageData(600, 20, 1, 1).data[3], game.ink(isRed).count];
  });
  assert.ok(fills <= 40, `${fills} fills`);
  assert.ok(opacity > 0 && opacity < 64, `an opacity of ${opacity}`);
  assert.ok(red > 200);
});
