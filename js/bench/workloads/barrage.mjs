// A frame in which piercing shots fly among 2,000 moving enemies.
import { ENEMY_COUNT, FIELD, GUNNERS, PACK } from "./barrage-design.mjs";
import { FRAME_MS, HEALTH } from "./cast.mjs";

/** @type {import("../contenders.mjs").Workload} */
export const barrage = (library) => play(library, 1);

/** @type {import("../contenders.mjs").Workload} */
export const tenfoldBarrage = (library) => play(library, 10);

/**
 * @param {import("../contenders.mjs").Library} library
 * @param {number} volleys In each frame.
 * @returns {import("../contenders.mjs").Step}
 */
function play({ createWorldSync }, volleys) {
  const world = createWorldSync({ packs: [PACK] });
  /** Scatters evenly, and on no grid. @type {(id: number) => {x: number, y: number}} */
  const spotOf = (id) => ({ x: ((id * 0.7548777) % 1) * FIELD, y: ((id * 0.5698403) % 1) * FIELD });
  const enemies = Array.from({ length: ENEMY_COUNT }, (_, id) => {
    world.spawn({ id, role: "enemy", maxHealth: HEALTH, position: spotOf(id) });
    return { id, ...spotOf(id), stepX: Math.cos(id) / 20, stepY: Math.sin(id) / 20 };
  });
  for (let id = ENEMY_COUNT; id < ENEMY_COUNT + GUNNERS; id++)
    world.spawn({ id, role: "player", maxHealth: HEALTH, position: spotOf(id), effects: ["guns:gun"] });

  return (frame) => {
    for (const enemy of enemies) {
      if (enemy.x + enemy.stepX < 0 || enemy.x + enemy.stepX > FIELD) enemy.stepX *= -1;
      if (enemy.y + enemy.stepY < 0 || enemy.y + enemy.stepY > FIELD) enemy.stepY *= -1;
      enemy.x += enemy.stepX;
      enemy.y += enemy.stepY;
      world.move(enemy.id, enemy.x, enemy.y);
    }
    const outputs = [];
    for (let volley = frame * volleys; volley < (frame + 1) * volleys; volley++) {
      const [entity, data] = [ENEMY_COUNT + (volley % GUNNERS), { angle: (volley % 89) / 4 + 0.125 }];
      outputs.push(world.signal({ type: "custom", name: "fire", entity, data }));
    }
    outputs.push(world.tick(FRAME_MS));
    return outputs;
  };
}
