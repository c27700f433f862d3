// Taps the buttons that it finds in a page, so that a new button is tested with no change here.
import assert from "node:assert/strict";

/** Runs in the page. */
function watch(byPart) {
  const [met, tapped, clicks] = [new Set(), new Set(), []];
  let last;
  const under = (root) =>
    [...root.querySelectorAll("*")].flatMap((one) => [one, ...(one.shadowRoot ? under(one.shadowRoot) : [])]);
  const isIn = (node, scope) => Boolean(node && (node.closest(scope) ?? isIn(node.getRootNode().host, scope)));
  const nextFrame = () => new Promise(requestAnimationFrame);
  addEventListener("click", (event) => clicks.push(event.composedPath()), { capture: true });

  /** Less a note, such as "(draft)", and a random id. */
  function nameOf(button) {
    const name = button.ariaLabel ?? (button.querySelector("[part~=name]") ?? button).textContent;
    return name.replace(/ \(.*\)$|(?<=^[a-z]+)-\w+/g, "");
  }

  /** A button may be made anew, so it goes by its part, its name and its place among its like. */
  function untapped(scope) {
    const all = under(document);
    // Open cards cover the rest of the game.
    const cards = all.find((one) => one.matches("[part~=offer]:not([hidden])"));
    const kinds = [];
    return all
      .filter((one) => one.matches("button"))
      .flatMap((button) => {
        const [name, part] = [nameOf(button), button.part.value];
        const kind = `${button.part[1] ?? ""} ${name}`;
        kinds.push(kind);
        const key = `${kind} #${kinds.filter((other) => other === kind).length}`;
        if (name) met.add(byPart ? part : key);
        const isLive = button.checkVisibility() && !button.disabled && (cards?.contains(button) ?? true);
        return isLive && !tapped.has(key) && isIn(button, scope) ? { button, key, name, part } : [];
      });
  }

  /** Its centre, once that is still and uncovered. */
  async function centreOf({ button, name }) {
    for (let [tries, before] = [0]; tries < 600; tries++) {
      const { x, y, width, height } = button.getBoundingClientRect();
      const centre = [Math.round(x + width / 2), Math.round(y + height / 2)];
      const isClear = button.contains(button.getRootNode().elementFromPoint(...centre));
      if (isClear && before === String(centre)) return centre;
      if (!isClear && getComputedStyle(button).pointerEvents !== "none") button.scrollIntoView({ block: "center" });
      before = String(centre);
      await nextFrame();
    }
    throw new Error(`A finger cannot reach the centre of ${name}.`);
  }

  window.taps = {
    async aim(scope) {
      await nextFrame();
      [last] = untapped(scope);
      clicks.length = 0;
      return last && centreOf(last);
    },
    async outcome() {
      const { button, key, name, part } = last;
      const count = () => clicks.filter((path) => path.includes(button)).length;
      // The browser's click may come some time after the finger has left.
      for (let tries = 0; tries < 300 && count() === 0; tries++) await nextFrame();
      await nextFrame();
      tapped.add(key).add(part);
      return { name, part, count: count() };
    },
    missed: () => [...met].filter((key) => !tapped.has(key)),
  };
}

/**
 * `settle` waits for what a tap has set off, and `check(part, name)` may look at that.
 * With `byPart`, a button is not missed if another with its part has had a tap.
 */
export async function watchTaps(page, { settle, check, byPart = false }) {
  await page.evaluate(watch, byPart);
  page.on("filechooser", () => {});

  async function tapNext(scope) {
    await settle();
    const centre = await page.evaluate((scope) => taps.aim(scope), scope);
    if (!centre) return false;
    await page.touchscreen.tap(...centre);
    const { name, part, count } = await page.evaluate(() => taps.outcome());
    assert.equal(count, 1, name);
    await check?.(part, name);
    return true;
  }

  return {
    /** Taps each button in `scope` that has had no tap. A tap may hide the rest, so `open` runs until it shows no more. */
    async tapAll(scope, open) {
      let isFresh;
      do {
        await open?.();
        for (isFresh = false; await tapNext(scope); ) isFresh = true;
      } while (isFresh && open);
    },
    /** The buttons that were ever in the page, hidden or not, and have had no tap. */
    missed: () => page.evaluate(() => taps.missed()),
  };
}
