// A short fight that shows all four mechanics, printed as a timeline.
import { createWorld } from "hitwire";

const world = await createWorld({
  seed: 7,
  // Far likelier and milder than the defaults, so that a short fight shows everything.
  blackFlash: { chancePercent: 40, damageMultiplier: 2.5 },
  digivolution: { chancePercent: 100, rollOnLethal: true, transformationSeconds: 3 },
  shapeChanger: {
    forms: {
      mage: { maxHealth: 10, slots: { hand: 2 }, changeTo: "dragon" },
      dragon: { maxHealth: 125, scale: 3, changeTo: "mage" },
    },
  },
});

/**
 * What a game would act on.
 * @param {import("hitwire").Event} event
 * @returns {string | undefined}
 */
function describeEvent(event) {
  switch (event.type) {
    case "damaged":
      return `${event.source} hits ${event.entity} for ${event.amount}, leaving ${Math.round(event.health)}`;
    case "healed":
      return `${event.entity} regains ${event.amount} health`;
    case "died":
      return `${event.entity} dies`;
    case "blackFlash":
      return `BLACK FLASH! ${event.base} becomes ${event.amount} (streak ${event.streak})`;
    case "digivolutionStarted":
      return `${event.entity} starts to digivolve, protected for ${event.durationMs / 1000} s`;
    case "digivolutionFinished":
      return `${event.entity} is now the ${event.form} form: ${Math.round(event.maxHealth)} health, ${event.scale}× size`;
    case "revealed":
      return `the cactus was ${event.entity} all along`;
    case "disguised":
      return `${event.entity} is a cactus again`;
    case "shapeChanged":
      return `${event.entity} turns from ${event.from} into ${event.to} (cause: ${event.cause})`;
    case "itemDestroyed":
      return `${event.entity} has no ${event.slot} now, and the ${event.item} is destroyed`;
  }
}

/**
 * What a game would draw or play.
 * @param {import("hitwire").Directive} directive
 * @returns {string | undefined}
 */
function describeDirective(directive) {
  switch (directive.type) {
    case "hud":
    case "chat":
      return `  ▸ ${directive.type}: ${directive.text}`;
    case "music":
      return `  ▸ music: ${directive.sound}`;
    case "flip":
    case "spin":
      return `  ▸ ${directive.entity} ${directive.type}s`;
  }
}

/**
 * @param {number} timeMs
 * @param {string | undefined} text
 * @returns {void}
 */
function print(timeMs, text) {
  if (text) console.log(`${(timeMs / 1000).toFixed(2).padStart(7)} s  ${text}`);
}

world.subscribe(({ events, directives }) => {
  for (const event of events) print(event.timeMs, describeEvent(event));
  for (const directive of directives) print(directive.timeMs, describeDirective(directive));
});

/**
 * @param {number} seconds
 * @returns {void}
 */
function wait(seconds) {
  for (let frame = 0; frame < seconds * 60; frame++) world.tick(1000 / 60);
}

/**
 * @param {string} target
 * @returns {void}
 */
function fightToTheDeath(target) {
  while (world.get(target).alive) {
    const { blocked } = world.damage({ source: "hero", target, amount: 30 });
    if (blocked) print(world.timeMs, `hero's blow glances off: ${target} is ${blocked}`);
    wait(blocked ? 2 : 0.5);
  }
}

world.spawn({ id: "hero", role: "player", maxHealth: 100, health: 60 });

console.log("Disguise: the hero walks past a cactus");
world.spawn({
  id: "mimic",
  role: "enemy",
  maxHealth: 40,
  position: { x: 10, y: 0 },
  disguise: { prop: "Cactus", radius: 4 },
});
world.move("hero", 8, 0);
wait(1);
world.move("hero", 20, 0);
wait(2.5);

console.log("\nBlack Flash and Digivolution: the hero fights a slime");
world.spawn({ id: "slime", role: "enemy", maxHealth: 200 });
fightToTheDeath("slime");

console.log("\nShape Changer: the hero strikes down a mage");
world.spawn({ id: "wizard", shape: { form: "mage", items: [{ id: "staff", slot: "hand" }] } });
fightToTheDeath("wizard");

world.dispose();
