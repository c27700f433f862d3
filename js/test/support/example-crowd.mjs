// The fight that `budget: true` is sized for.

const ENTITIES = 2000;

/**
 * Plays 10 s on 2,000 entities, 4 apart, with 20 hits a frame. Each holds every effect of the pack that a game
 * would give, and all spawn in one frame, so that their timers fall together. Returns the problems.
 */
export function playCrowd(world, pack) {
  const text = JSON.stringify(pack);
  const tags = [...text.matchAll(/self\.has\('(\w+)'\)/g)].map((match) => match[1]);
  const effects = Object.keys(pack.effects)
    .filter((name) => !pack.effects[name].attach && !text.includes(`"apply":"${name}"`))
    .map((name) => `${pack.id}:${name}`);
  const problems = [];
  world.subscribe(({ events }) => problems.push(...events.filter(({ type }) => type === "packProblem")));
  for (let id = 0; id < ENTITIES; id++) {
    const position = { x: 4 * (id % 50), y: 4 * Math.floor(id / 50) };
    world.spawn({ id, team: id % 2 ? "red" : "blue", maxHealth: 1000, position, tags, effects });
  }
  for (let turn = 0; turn < 600 * 20; turn++) {
    const target = (turn * 37) % ENTITIES;
    const { events } = world.damage({ source: (target + 1) % ENTITIES, target, amount: 100 });
    for (const { type, entity } of events) if (type === "died") world.respawn(entity);
    if (turn % 20 === 19) world.tick(1000 / 60);
  }
  return problems;
}
