// The example mods' shots and foes, in SVG on a square from -16 to 16. What flies points to the right.
import { disc, star } from "./glyphs.mjs";

/** @type {(d: string, fill: string, edge?: string) => string} */
const path = (d, fill, edge = "none") => `<path d="${d}" fill="${fill}" stroke="${edge}" stroke-linejoin="round"/>`;
/** @type {(transform: string, ...parts: string[]) => string} */
const moved = (transform, ...parts) => `<g transform="${transform}">${parts.join("")}</g>`;
/** @type {(count: number, draw: (index: number) => string) => string[]} */
const each = (count, draw) => Array.from({ length: count }, (_, index) => draw(index));

const INK = "#1b2030";
const FLAME = "M0-5q1 2 2.5 4A2.9 2.9 0 1 1-2.5-1Q-1-2 0-5z";

const blade = each(4, (edge) =>
  moved(
    `rotate(${90 * edge})`,
    path("M-3-3Q-4-12 5-15 2-9 4-3z", "#e8f3ff", INK),
    path("M1-3Q0-10 5-15 2-9 4-3z", "#7fa6c9"),
  ),
);

/** @type {(frame: number) => string} */
function pool(frame) {
  const flames = each(9, (index) => {
    const [angle, far, height] = [2.4 * index, 3.9 * Math.sqrt(index), 0.7 + 0.14 * ((frame + 3 * index) % 4)];
    const place = `translate(${far * Math.cos(angle)} ${far * Math.sin(angle)}) scale(0.85 ${height})`;
    return moved(place, path(FLAME, "#ff8a1f"), moved("translate(0 1) scale(0.5)", path(FLAME, "#ffe680")));
  });
  return path(disc(0, 0, 15.5), "#c42d0c50", "#ff7a1aa0") + flames.join("");
}

/** @type {(frame: number) => string} */
const spitter = (frame) =>
  moved(
    `scale(${[1, 1.04, 1, 0.95][frame]} ${[1, 0.95, 1, 1.04][frame]})`,
    path(star(11, 14.8, 11.5, 0, 0), "#7b35c9", INK),
    path(disc(0, 0, 11), "#b06cf5"),
    path(disc(0, -3, 5.5), "#fff", INK),
    path(disc(0, -2.5, 2.6), "#d6176f"),
    path("M-7-9.5L0-6.5 7-9.5 6-11H-6z", "#7b35c9"),
    path(disc(0, 6.5, [2, 2.5, 3, 2.5][frame]), "#3a0d5c", INK),
  );

/** By file: its pixels a side, and its frames. @type {Record<string, [number, string[]]>} */
export const sprites = {
  "arsenal/sprites/blade.png": [
    48,
    each(3, (frame) => moved(`rotate(${30 * frame})`, ...blade, path(disc(0, 0, 4), "#38b6ff", INK))),
  ],
  "arsenal/sprites/bolt.png": [
    48,
    [
      path("M-10-1.2H8v2.4h-18z", "#d9a866", INK) +
        path("M-15-4.5h5L-6 0l-4 4.5h-5L-12 0z", "#38b6ff", INK) +
        path("M5-4.5L15.5 0 5 4.5 7 0z", "#f2f8ff", INK),
    ],
  ],
  "arsenal/sprites/missile.png": [
    48,
    each(
      2,
      (frame) =>
        path(`M-7-3.5L${-16 + 3 * frame} 0-7 3.5z`, frame ? "#ffe680" : "#ff8a1f") +
        path("M-9-8L0-3v6l-9 5 2-8z", "#ff5a47", INK) +
        path("M-7-4H7v8H-7z", "#f2f8ff", INK) +
        path("M7-4q6 1 8.5 4Q13 3 7 4z", "#ff5a47", INK),
    ),
  ],
  "arsenal/sprites/boomerang.png": [
    48,
    each(6, (frame) =>
      moved(
        `rotate(${60 * frame})`,
        path("M-13 3L-3-8q3-2.5 6 0L13 3q2 5-3.5 4L0-1-9.5 7Q-15 8-13 3z", "#f0b35c", INK),
        path("M-10.5 1l3.5 3.5 1.5-1.3L-9-.6zM10.5 1L7 4.5 5.5 3.2 9-.6z", "#c2382b"),
      ),
    ),
  ],
  "arsenal/sprites/pool.png": [112, each(4, pool)],
  "arsenal/sprites/spitter.png": [64, each(4, spitter)],
  "arsenal/sprites/spit.png": [
    32,
    [path(disc(0, 0, 15), "#d633ff60") + path(disc(0, 0, 10.5), "#e055ff", INK) + path(disc(3, -3, 4), "#fff")],
  ],
  "spells/sprites/flame.png": [
    48,
    each(2, (frame) =>
      moved(
        `scale(1 ${frame ? -1 : 1})`,
        path("M5-10a10 10 0 0 1 0 20Q-4 10-13 6l6-2-9-5 9-2-4-5q9-2 16-2z", "#ff6d00", "#a32a00"),
        path("M6-6.5a6.5 6.5 0 0 1 0 13Q0 6-7 0 0-6 6-6.5z", "#ffd54f"),
        path(disc(7, 0, 3.5), "#fffbe6"),
      ),
    ),
  ],
};
