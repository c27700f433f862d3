// The numbers of the barrage, which hitwire and its peer share.

/** The side of the square that all stay within. */
export const FIELD = 180;
export const ENEMY_COUNT = 2000;
export const GUNNERS = 100;
/** One volley in each frame keeps 2,000 shots alive. */
export const VOLLEY = 16;
export const BULLET = { frames: 125, speed: 12, radius: 0.2, damage: 3 };

/** @type {import("hitwire").Pack} */
export const PACK = {
  format: 2,
  id: "guns",
  effects: {
    gun: {
      rules: [
        {
          on: "signal",
          do: [{ launch: "bullet", count: VOLLEY, spread: 360, angle: "data.angle", toward: { x: 1e3, y: "self.y" } }],
        },
      ],
    },
    bullet: {
      seconds: BULLET.frames / 60,
      shot: { speed: BULLET.speed, radius: BULLET.radius, hits: 0 },
      rules: [{ on: "touch", do: [{ damage: BULLET.damage, to: "other" }] }],
    },
  },
};
