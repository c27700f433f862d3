// The barrage by hand: swept circles over a grid of linked lists, building the Outputs that hitwire does.
import { BULLET, ENEMY_COUNT, FIELD, GUNNERS, VOLLEY } from "../workloads/barrage-design.mjs";

/**
 * @typedef {object} Bullet
 * @property {string} handle
 * @property {number} source
 * @property {number} x
 * @property {number} y
 * @property {number} stepX
 * @property {number} stepY
 * @property {number} lastFrame
 * @property {number[]} touched
 */

const CELL = 3;
const SIDE = FIELD / CELL + 1;
const REACH = BULLET.radius + 0.5;
const STRIDE = BULLET.speed / 60;
const EFFECT = "guns:bullet";

/** @type {(coordinate: number) => number} */
const cellOf = (coordinate) => Math.min(SIDE - 1, Math.max(0, (coordinate / CELL) | 0));

export function createWorldSync() {
  const [xs, ys, healths] = [0, 1, 2].map(() => new Float64Array(ENEMY_COUNT + GUNNERS));
  const [firstInCell, nextInCell] = [new Int32Array(SIDE * SIDE), new Int32Array(ENEMY_COUNT)];
  /** @type {Bullet[]} */
  const bullets = [];
  let [frame, timeMs, serial] = [0, 0, GUNNERS];

  /** Whom it meets in this step, nearest first. @type {(bullet: Bullet) => {id: number, along: number}[] | undefined} */
  function sweep({ x, y, stepX, stepY, touched }) {
    let met;
    const [left, right] = [cellOf(x - REACH - STRIDE), cellOf(x + REACH + STRIDE)];
    for (let row = cellOf(y - REACH - STRIDE), last = cellOf(y + REACH + STRIDE); row <= last; row++) {
      for (let column = left; column <= right; column++) {
        for (let id = firstInCell[row * SIDE + column]; id >= 0; id = nextInCell[id]) {
          const toX = xs[id] - x;
          const toY = ys[id] - y;
          const squared = toX * toX + toY * toY;
          if (squared > (REACH + STRIDE) ** 2 || touched.includes(id)) continue;
          const gap = squared - REACH * REACH;
          const toward = toX * stepX + toY * stepY;
          const clearance = toward * toward - gap * STRIDE * STRIDE;
          if (gap > 0 && (toward <= 0 || clearance < 0)) continue;
          // Those that it overlaps already come first, by their distance.
          const along = gap <= 0 ? gap : gap / (toward + Math.sqrt(clearance));
          if (along > 1) continue;
          met ??= [];
          met.push({ id, along });
        }
      }
    }
    return met?.sort((a, b) => a.along - b.along);
  }

  return {
    /** @param {{id: number, maxHealth: number, position: {x: number, y: number}}} spec */
    spawn({ id, maxHealth, position }) {
      [xs[id], ys[id], healths[id]] = [position.x, position.y, maxHealth];
    },
    /** @type {(id: number, x: number, y: number) => void} */
    move(id, x, y) {
      xs[id] = x;
      ys[id] = y;
    },
    /** @param {{entity: number, data: {angle: number}}} signal */
    signal({ entity, data }) {
      const [directives, x, y] = [/** @type {object[]} */ ([]), xs[entity], ys[entity]];
      for (let place = 0; place < VOLLEY; place++) {
        const angle = ((data.angle + (360 * place) / VOLLEY + 180) % 360) - 180;
        const stepX = STRIDE * Math.cos((angle * Math.PI) / 180);
        const stepY = STRIDE * Math.sin((angle * Math.PI) / 180);
        const handle = `${++serial}.9`;
        bullets.push({ handle, source: entity, x, y, stepX, stepY, lastFrame: frame + BULLET.frames, touched: [] });
        // biome-ignore format: in the order of hitwire's fields
        directives.push({
          type: "shot", timeMs, handle, effect: EFFECT, entity: null, position: { x, y, z: 0 }, sinceMs: timeMs, angle,
          speed: BULLET.speed, turn: 0, orbit: null, radius: BULLET.radius, length: 0, arc: 0, up: "z", colors: null,
          startedMs: timeMs, durationMs: (BULLET.frames * 1000) / 60,
        });
      }
      return { timeMs, events: [], directives };
    },
    tick() {
      timeMs = (++frame * 1000) / 60;
      const events = [];
      const directives = [];
      firstInCell.fill(-1);
      for (let id = 0; id < ENEMY_COUNT; id++) {
        const cell = cellOf(ys[id]) * SIDE + cellOf(xs[id]);
        nextInCell[id] = firstInCell[cell];
        firstInCell[cell] = id;
      }
      let kept = 0;
      for (const bullet of bullets) {
        const met = sweep(bullet);
        if (met) {
          for (const { id } of met) {
            bullet.touched.push(id);
            healths[id] -= BULLET.damage;
            // biome-ignore format: in the order of hitwire's fields
            events.push({
              type: "damaged", timeMs, entity: id, source: bullet.source, amount: BULLET.damage, dealt: BULLET.damage,
              health: healths[id], tags: [], indirect: true, effect: EFFECT,
            });
          }
        }
        bullet.x += bullet.stepX;
        bullet.y += bullet.stepY;
        if (bullet.lastFrame > frame) bullets[kept++] = bullet;
        else directives.push({ type: "stop", timeMs, handle: bullet.handle });
      }
      bullets.length = kept;
      return { timeMs, events, directives, pendingMs: 0 };
    },
  };
}
