// The presenter stays over the game, whatever the camera and the page do.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear, inPage, openPage } from "./support/present-page.mjs";

test("effects and splats follow a moving camera, and vanish behind it", async (t) => {
  const [still, moved, behind] = await inPage(t, async () => {
    let camera;
    const project = ({ x, y }) => camera && { x: (x - camera.x) * camera.zoom, y: y * camera.zoom, scale: camera.zoom };
    const game = await startGame({ project });
    camera = { x: 0, zoom: 1 };
    game.presenter.play({ type: "cue", entity: "ogre", cue: "slam", data: { radius: 100 } });
    game.presenter.play({ type: "hitSplat", entity: "ogre", text: "Pow" });
    game.step(400);
    return [camera, { x: 100, zoom: 0.8 }, undefined].map((next) => {
      camera = next;
      game.step(0);
      return { ...game.ink(), splat: game.nodes("splat")[0].getBoundingClientRect().toJSON() };
    });
  });
  assertNear(still, { x: 400, y: 250, width: 200 });
  assertNear(moved, { x: 240, y: 200, width: 160 });
  assertNear({ x: moved.splat.x - still.splat.x, y: moved.splat.y - still.splat.y }, { x: -160, y: -50 });
  assert.deepEqual([behind.count, behind.splat.width], [0, 0]);
});

test("it draws at the device's pixel ratio, after a resize and under a CSS zoom too", async (t) => {
  const script = async () => {
    const game = await startGame();
    game.presenter.play({ type: "cue", entity: "ogre", cue: "slam" });
    return ["", "width: 500px; height: 300px", "width: 500px; height: 300px; scale: 1.5"].map((css) => {
      game.over.style.cssText = css;
      game.step(50);
      const { width, height } = game.root().querySelector("canvas");
      return { ...game.ink(), width, height };
    });
  };
  const [first, resized, zoomed] = await inPage(t, script, { deviceScaleFactor: 2 });
  assertNear(first, { x: 800, y: 500, width: 1280, height: 800 }, 1);
  assertNear(resized, { x: 800, y: 500, width: 1000, height: 600 }, 1);
  assertNear(zoomed, { x: 1200, y: 750, width: 1500, height: 900 }, 1);
});

/** `#game` is `over`, and has a border of `border` pixels on the screen. */
const HOSTS = {
  "a scrolled page": { css: "#game { margin: 900px }" },
  "a scrolled box": { css: "main { position: relative; overflow: auto; height: 300px } #game { margin: 500px }" },
  "a border": { css: "#game { border: 12px solid; margin: 7px }", border: 12 },
  "a scaled canvas": { css: "#game { transform: scale(0.5); border: 10px solid }", border: 5 },
  "a scaled ancestor": { css: "main { transform: scale(0.75) translate(40px); padding: 30px }" },
  "a centring flex box": { css: "main { display: flex; justify-content: center; gap: 40px }" },
  "a fixed canvas": { css: "#game { position: fixed; top: 50px; right: 0; z-index: 5 } main { height: 2000px }" },
  "right-to-left text": { css: "html { direction: rtl }" },
  "rules for every canvas": {
    css: "canvas { margin: 20px; border: 3px solid; background: red; width: 50% }",
    border: 3,
  },
  "an element that the game fills": {
    tag: "div",
    css: "#game { height: 300px; margin: 40px; border: 4px solid }",
    border: 4,
  },
  "a canvas in a shadow root": { shadow: "parent" },
  "an element with a shadow root": { tag: "div", shadow: "own", css: "#game { height: 300px }" },
};

test("the overlay covers the game exactly, takes no clicks and moves nothing", async (t) => {
  const page = await openPage(t);
  for (const [name, host] of Object.entries(HOSTS)) {
    const seen = await page.evaluate(async ({ css = "", tag = "canvas", shadow, border = 0 }) => {
      const main = document.body.appendChild(document.createElement("main"));
      const parent = shadow === "parent" ? main.attachShadow({ mode: "open" }) : main;
      const over = parent.appendChild(Object.assign(document.createElement(tag), { id: "game" }));
      if (shadow === "own") over.attachShadow({ mode: "open" });
      document.adoptedStyleSheets = [await new CSSStyleSheet().replace(css)];
      const before = over.getBoundingClientRect().toJSON();
      const game = await startGame({ over });
      const after = over.getBoundingClientRect().toJSON();
      game.presenter.play({ type: "hud", text: "Hello" });
      over.scrollIntoView();
      scrollBy(0, 20);
      game.step();
      const canvas = game.root().querySelector("canvas");
      const { x, y, width, height } = over.getBoundingClientRect();
      const seen = {
        ...{ before, after, overlay: canvas.getBoundingClientRect().toJSON() },
        game: { x: x + border, y: y + border, width: width - 2 * border, height: height - 2 * border },
        clicked: over.getRootNode().elementFromPoint(x + width / 2, y + 30)?.id,
        looks: [getComputedStyle(canvas).backgroundColor, getComputedStyle(game.nodes("banner")[0]).display],
      };
      game.presenter.dispose();
      main.remove();
      return seen;
    }, host);
    await t.test(name, () => {
      assertNear(seen.overlay, seen.game, 1);
      assert.deepEqual(seen.after, seen.before);
      assert.equal(seen.clicked, "game");
      assert.deepEqual(seen.looks, ["rgba(0, 0, 0, 0)", "flex"]);
    });
  }
});

test("it waits for a canvas that is not in the page yet, and hides with it", async (t) => {
  const seen = await inPage(t, async () => {
    const game = await startGame({ over: addCanvas(640, 400, new DocumentFragment()) });
    const changes = [() => document.body.append(game.over), () => game.over.toggleAttribute("hidden")];
    return [...changes, changes[1]].map((change) => {
      change();
      game.step();
      return game.root().offsetWidth;
    });
  });
  assert.deepEqual(seen, [640, 0, 640]);
});
