// Playing the paused playground a frame at a time, so that no test depends on the machine's speed.

export function run(page, frames) {
  return page.evaluate((count) => {
    for (let frame = 0; frame < count; frame++) playground.session.step();
  }, frames);
}

/** Runs some frames with keys held down. */
export async function hold(page, keys, frames) {
  for (const key of keys) await page.keyboard.down(key);
  await run(page, frames);
  for (const key of keys) await page.keyboard.up(key);
}

/** Presses the stage in a fight that is not paused, as only that takes orders, and yet runs no frame. */
export async function order(page, press) {
  await page.evaluate(() => void Object.assign(playground.session, { speed: 0, paused: false }));
  await press();
  await page.evaluate(() => void Object.assign(playground.session, { paused: true, speed: 1 }));
}

/** Starts a scene, with `settings` laid over its config, and begins to note what the world says. */
export function start(page, id, settings = {}) {
  return page.evaluate(
    ([id, settings]) => {
      const { session } = playground;
      session.paused = true;
      session.load(id, { config: { ...session.scenes.find((scene) => scene.id === id).config, ...settings } });
      window.said = [];
      session.world.subscribe(({ events, directives }) => said.push(...events, ...directives));
      document.querySelector("#stage").focus({ preventScroll: true });
    },
    [id, settings],
  );
}

/** The events and directives of a type since `start`. */
export function heard(page, type) {
  return page.evaluate((type) => said.filter((item) => item.type === type), type);
}

export function stateOf(page, id) {
  return page.evaluate((id) => playground.session.world.get(id), id);
}

export function bodyOf(page, id) {
  return page.evaluate((id) => playground.session.bodies.get(id), id);
}

/** Puts a body somewhere, behind the history's back. */
export function place(page, id, { x, y }) {
  const moved = { x, y, pushX: 0, pushY: 0 };
  return page.evaluate(([id, moved]) => void Object.assign(playground.session.bodies.get(id), moved), [id, moved]);
}

export function read(page, key) {
  return page.evaluate((key) => playground.session[key], key);
}

/** Where a point of the world is on the screen, once the stage has drawn. */
export function onScreen(page, { x, y }) {
  return page.evaluate(
    async ([x, y]) => {
      await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
      const [origin, along] = [playground.stage.toWorld(0, 0), playground.stage.toWorld(1, 1)];
      return [(x - origin.x) / (along.x - origin.x), (y - origin.y) / (along.y - origin.y)];
    },
    [x, y],
  );
}
