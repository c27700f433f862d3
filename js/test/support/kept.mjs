/**
 * Plays a short game in which every object of hitwire's is kept through `keep`, and returns all that it saw.
 * @param {Record<string, Function>} hitwire `createWorldSync`, `createView` and `record`.
 * @param {<T>(object: T) => T} keep
 */
export function playKept({ createWorldSync, createView, record }, keep) {
  const world = keep(createWorldSync(keep({ seed: 1 })));
  const view = keep(createView());
  const healths = [];
  view.follow(world);
  view.bind(keep({ vitals: (_, entity) => void healths.push(entity.health) }));
  world.spawn(keep({ id: "ogre", role: "enemy", maxHealth: 100, tags: ["big"] }));
  const checkpoint = keep(world.checkpoint());
  world.damage(keep({ target: "ogre", amount: 30 }));
  world.rewind(checkpoint);
  world.move("ogre", 1, 2);
  world.tick(16);
  world.restore(world.snapshot());

  const recording = keep(record(world));
  const recorded = recording.world;
  const saved = recorded.checkpoint();
  recorded.damage({ target: "ogre", amount: 5 });
  recorded.checkpoint(keep(saved));
  recorded.kill("ogre");
  recorded.rewind(saved);
  const { config, steps } = recording.scenario();
  const replay = createWorldSync(config);
  for (const step of steps.slice(0, -1)) replay.run(step);

  const seen = {
    healths: [...healths],
    health: [world.get("ogre").health, view.entities.get("ogre").health],
    timeMs: [world.timeMs, view.timeMs],
    isReplayed: replay.hash() === world.hash(),
  };
  checkpoint.dispose();
  world.dispose();
  return { ...seen, left: view.entities.size };
}

export const KEPT_GAME = {
  healths: [100, 70, 100, 95, 0, 95],
  health: [95, 95],
  timeMs: [16, 16],
  isReplayed: true,
  left: 0,
};
