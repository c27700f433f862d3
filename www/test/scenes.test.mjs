import assert from "node:assert/strict";
import { after, afterEach, test } from "node:test";
import { bodyOf, heard, hold, onScreen, order, place, read, run, start, stateOf } from "./play.mjs";
import { openPlayground } from "./support.mjs";

const { page, errors, close } = await openPlayground();
after(close);
afterEach(() => assert.deepEqual(errors.splice(0), []));

const status = () => page.locator("#status").textContent();
const shows = (text) => page.locator("#stage").getByText(text).first().waitFor();
const formOf = async (id) => (await stateOf(page, id)).shape.form;

test("the arena shows a Black Flash, a kill and a Digivolution within five seconds of holding Space", async () => {
  await start(page, "arena");
  await hold(page, ["Space"], 300);
  for (const type of ["blackFlash", "died", "digivolutionStarted"]) assert.ok((await heard(page, type)).length, type);
  assert.match(await status(), /[1-9]\d* defeated/);
});

test("foes wind up before they strike, and a fallen player comes back", async () => {
  await start(page, "arena");
  const woundUp = await page.evaluate(() => {
    const { session } = playground;
    const windsUp = () => [...session.bodies.values()].some((body) => body.swingMs > session.world.timeMs);
    while (!windsUp() && session.frame < 300) session.step();
    return windsUp();
  });
  assert.ok(woundUp);
  assert.deepEqual(await heard(page, "damaged"), []);
  await run(page, 900);
  assert.ok((await heard(page, "died")).some(({ entity }) => entity === "hero"));
  assert.ok((await heard(page, "teleport")).some(({ entity }) => entity === "hero"));
});

test("a new wave follows a beaten one", async () => {
  await start(page, "arena", { blackFlash: { chancePercent: 100 }, digivolution: undefined });
  await hold(page, ["Space"], 600);
  assert.match(await status(), /^Wave [2-9]/);
});

test("walls stop the player, and frozen foes stand still", async () => {
  await start(page, "arena");
  await page.keyboard.press("e");
  const before = await bodyOf(page, "slime-4");
  await hold(page, ["a"], 120);
  assert.equal((await bodyOf(page, "hero")).x, 8.45);
  assert.equal((await bodyOf(page, "slime-4")).x, before.x);
});

test("Black Flash: a streak deals 2,000, 4,000 and 6,000, and the stage shows it", async () => {
  await start(page, "black-flash", { blackFlash: { chancePercent: 100 } });
  await hold(page, ["Space"], 55);
  assert.deepEqual(
    (await heard(page, "blackFlash")).map(({ amount }) => amount),
    [2000, 4000, 6000],
  );
  assert.equal(await status(), "Streak 3");
  await shows(/6,?000/);
  const [{ explanation }] = (await read(page, "hits")).slice(-1);
  assert.equal(explanation.result.amount, 6000);
});

test("Digivolution: the wounded hold still, and then all three forms appear", async () => {
  await start(page, "digivolution");
  await page.keyboard.press("e");
  const [{ entity }] = await heard(page, "digivolutionStarted");
  const { x, y } = await bodyOf(page, entity);
  await run(page, 239);
  assert.equal(await status(), "None has evolved");
  const { position } = await stateOf(page, entity);
  assert.deepEqual(position, { x, y, z: 0 });
  await run(page, 2);
  for (const form of ["burst", "fortress", "speed"]) assert.match(await status(), new RegExp(form));
});

test("Digivolution: Burst strikes most often and alone dashes, and Fortress strikes least", async (t) => {
  const results = {};
  for (const name of ["burst", "fortress", "speed"]) {
    const digivolution = { chancePercent: 100, transformationSeconds: 0, forms: [{ name, damage: 0.01 }] };
    await start(page, "digivolution", { digivolution });
    await page.keyboard.press("e");
    results[name] = await page.evaluate(() => {
      const { session } = playground;
      const [hero, foe] = ["hero", "goblin-3"].map((id) => session.bodies.get(id));
      Object.assign(hero, { x: foe.x + 2.4, y: foe.y + 2.4 });
      let longestStep = 0;
      for (let frame = 0; frame < 900; frame++) {
        const { x, y } = foe;
        session.step();
        longestStep = Math.max(longestStep, Math.hypot(foe.x - x, foe.y - y));
      }
      return { longestStep, blows: said.filter(({ type, source }) => type === "damaged" && source === foe.id).length };
    });
  }
  t.diagnostic(JSON.stringify(results));
  const { burst, fortress, speed } = results;
  assert.ok(burst.blows >= 1.4 * speed.blows && speed.blows > fortress.blows);
  assert.ok(burst.longestStep > 3 * Math.max(speed.longestStep, fortress.longestStep));
});

test("a foe's blow lands only on one who is in its red wedge", async () => {
  for (const [turn, beyond, hits] of [
    [0, -0.05, 1],
    [0, 0.05, 0],
    [0.75, -0.05, 1],
    [Math.PI, -0.3, 0],
  ]) {
    await start(page, "black-flash");
    await place(page, "hero", { x: 22.6, y: 6 });
    await run(page, 2);
    const { x, y, aim, reach, strikeFrame } = await bodyOf(page, "goblin-5");
    const apart = reach + (await bodyOf(page, "hero")).radius + beyond;
    await place(page, "hero", { x: x + Math.cos(aim + turn) * apart, y: y + Math.sin(aim + turn) * apart });
    await run(page, strikeFrame);
    assert.equal((await heard(page, "damaged")).length, hits, `${turn}, ${beyond}`);
  }
});

test("a click behind a wall or a ledge goes round it, and one on it stops beside it", async () => {
  for (const [from, click, end = click] of [
    [
      { x: 15, y: 12.5 },
      { x: 15, y: 16 },
    ],
    [
      { x: 10.5, y: 1.5 },
      { x: 11, y: 5 },
    ],
    [
      { x: 12, y: 8 },
      { x: 12, y: 3.8 },
      { x: 12, y: 4.45 },
    ],
    [
      { x: 14.5, y: 14 },
      { x: 17.55, y: 15.5 },
    ],
  ]) {
    await start(page, from.y === 14 ? "disguise" : "black-flash");
    await place(page, "hero", from);
    await run(page, 1);
    const spot = await onScreen(page, click);
    await order(page, () => page.mouse.click(...spot));
    await run(page, 150);
    const { x, y, vx, vy } = await bodyOf(page, "hero");
    assert.ok(Math.hypot(x - end.x, y - end.y) < 0.35, `${x}, ${y}`);
    assert.deepEqual([vx, vy], [0, 0]);
  }
});

/** Walks into the ring at the top left. */
async function wakeCactus() {
  await start(page, "disguise");
  await hold(page, ["a"], 62);
  await hold(page, ["w"], 8);
  assert.equal(await status(), "1 of 4 awake");
}

test("Disguise: a prop wakes in range, and when left looks about, walks home and hides", async () => {
  await start(page, "disguise");
  const props = await page.evaluate(() => [...playground.session.view.entities.values()].map((e) => e.appearance.prop));
  assert.deepEqual(
    props.flatMap((prop) => prop?.name ?? []),
    ["Cactus", "Mushroom", "CursedSkull", "Plumpling"],
  );
  await wakeCactus();
  await run(page, 30);
  await hold(page, ["d"], 62);
  await run(page, 300);
  assert.equal((await heard(page, "flip")).filter(({ entity }) => entity === "cactus").length, 2);
  assert.ok((await heard(page, "control")).some(({ mode }) => mode === "walk"));
  const { x, y, lair } = await bodyOf(page, "cactus");
  assert.ok(Math.hypot(x - lair.x, y - lair.y) < 1);
  assert.equal(await status(), "0 of 4 awake");
});

test("Disguise: freezing and dizziness show the bodies of the props nearby, until they are reset", async () => {
  for (const [key, stun] of Object.entries({ e: "frozen", f: "dizzy" })) {
    await start(page, "disguise");
    await hold(page, ["a"], 20);
    await page.keyboard.press(key);
    await run(page, 2);
    const { stunned, appearance } = await stateOf(page, "cactus");
    assert.deepEqual([stunned, appearance.prop], [stun, null]);
    await page.keyboard.press("g");
    assert.equal(await status(), "0 of 4 awake");
  }
});

/** Leaves a woken mimic at a place, with the player far off. */
async function strand(id, place) {
  await start(page, "disguise");
  await page.evaluate(
    ([id, place]) => {
      const { session } = playground;
      const [mimic, hero] = [session.bodies.get(id), session.bodies.get("hero")];
      Object.assign(mimic, place);
      Object.assign(hero, { x: place.x, y: place.y + 2 });
      session.step();
      Object.assign(hero, { x: 1, y: 1 });
    },
    [id, place],
  );
  await run(page, 300);
}

test("Disguise: a wall on the way home sends it there in smoke, and a ledge stops it", async () => {
  await strand("cactus", { x: 13.5, y: 5 });
  assert.deepEqual((await heard(page, "teleport"))[0].position, { x: 7, y: 5, z: 0 });
  assert.equal((await heard(page, "particles"))[0].effect, "smoke");
  assert.equal((await bodyOf(page, "cactus")).x, 7);

  await strand("plumpling", { x: 13.5, y: 13 });
  const { position, control, appearance } = await stateOf(page, "plumpling");
  assert.deepEqual([control.mode, appearance.prop], ["hold", null]);
  assert.ok(position.x > 14 && position.x < 15.5);
});

test("Shape changers: the dragon loses what it cannot wear, and orders run out in battle", async () => {
  await start(page, "shape-changer");
  await page.keyboard.press("f");
  await page.keyboard.press("q");
  assert.equal(await formOf("hero"), "dragon");
  assert.match(await status(), /^In battle.*carrying crown, amulet$/);
  await shows(/robe/);
  for (let order = 2; order <= 6; order++) await page.keyboard.press("q");
  assert.equal(await formOf("hero"), "dragon");
  assert.equal((await heard(page, "shapeChangeRefused"))[0].reason, "uncontrolled");
});

test("Shape changers: orders stay spent after the mage and the dragon die, and after a second start", async () => {
  await start(page, "shape-changer");
  await page.keyboard.press("f");
  await place(page, "hero", { x: 18, y: 7 });
  await page.evaluate(() => {
    const { session } = playground;
    while (session.world.get("hero").alive && session.frame < 6000) session.step();
  });
  assert.equal((await heard(page, "died"))[0].entity, "hero");
  await run(page, 80);
  for (const key of "qqqqqfq") await page.keyboard.press(key);
  assert.equal((await heard(page, "shapeChanged")).filter(({ cause }) => cause === "order").length, 5);
  assert.equal((await heard(page, "shapeChangeRefused"))[0].reason, "uncontrolled");
  assert.match(await status(), /^In battle/);
});

test("Shape changers: second shapes last until the battle ends, and the hydra's heads grow back", async () => {
  await start(page, "shape-changer");
  await page.keyboard.press("e");
  await page.keyboard.press("e");
  assert.deepEqual(await Promise.all(["jaguar", "cataphract", "hydra"].map(formOf)), [
    "werejaguar",
    "serpent",
    "hydra4",
  ]);
  await page.keyboard.press("g");
  assert.equal(await formOf("jaguar"), "jaguarWarrior");
  assert.equal((await heard(page, "vanished"))[0].entity, "cataphract");
  await run(page, 420);
  const changes = (await heard(page, "shapeChanged")).map(({ to, cause }) => `${to} by ${cause}`);
  for (const change of ["hydra5 by grow", "merfolkOnLand by terrain", "merfolk by terrain"]) {
    assert.ok(changes.includes(change), change);
  }
});

test("Boss: packs alone give three phases and a fall, and then he returns", async () => {
  await start(page, "boss");
  const config = await page.evaluate(() => playground.session.world.config);
  assert.deepEqual([config.blackFlash, config.digivolution, config.shapeChanger], [undefined, undefined, undefined]);
  for (const cry of ["calls the storm", "bursts into flame", "has fallen"]) {
    await page.keyboard.press("e");
    await run(page, 10);
    await shows(`The Warlord ${cry}`);
    await run(page, 90);
  }
  assert.equal(await status(), "Defeated");
  await run(page, 450);
  assert.equal(await status(), "Defeated");
  await run(page, 60);
  assert.equal(await status(), "Phase 1 · 100% health");
});

test("Boss: the slam hits just inside the red ring and not just outside it, at any radius", async () => {
  for (const [slamRadius, beyond] of [
    [5, -0.1],
    [5, 0.1],
    [7, -0.1],
    [3, 0.1],
  ]) {
    await start(page, "boss", { packParams: { boss: { slamRadius } } });
    await run(page, 290);
    const [{ x, y, radius }] = await read(page, "dangers");
    assert.equal(radius, slamRadius);
    await place(page, "hero", { x, y: y + radius + beyond });
    await run(page, 11);
    const slams = (await heard(page, "damaged")).filter(({ tags }) => tags.includes("slam"));
    assert.equal(slams.length, beyond < 0 ? 1 : 0);
    assert.deepEqual(await read(page, "dangers"), []);
  }
});

test("Crowd: there are 2,000, and the fallen return", async () => {
  await start(page, "crowd", { blackFlash: { chancePercent: 100 } });
  assert.equal(await status(), "2000 alive · 0 defeated");
  await page.keyboard.press("e");
  assert.match(await status(), /^1\d{3} alive · \d{2,} defeated$/);
  await run(page, 151);
  assert.match(await status(), /^2000 alive/);
});

test("every scene and action goes on with all the mods taken away", async () => {
  for (const { id, actions } of await read(page, "scenes")) {
    const frame = await page.evaluate(
      ([id, actions]) => {
        const { session } = playground;
        session.load(id, { config: {} });
        for (const action of actions) {
          session.act(action.id);
          session.step();
        }
        return session.frame;
      },
      [id, actions],
    );
    assert.equal(frame, actions.length);
    assert.ok((await stateOf(page, "hero")).alive);
  }
});
