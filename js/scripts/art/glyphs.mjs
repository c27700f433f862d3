// The drawings of the example mods' icons, as SVG paths on a square of 24.

/** @typedef {{ dim?: string, fill?: string, line?: string, cut?: string }} Glyph Its layers, from the back. */

/** @type {(x: number, y: number, radius: number) => string} */
export const disc = (x, y, radius) =>
  `M${x - radius} ${y}a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0z`;

/** @type {(points: number, outer: number, inner: number, x?: number, y?: number) => string} */
export function star(points, outer, inner, x = 12, y = 12) {
  const corners = Array.from({ length: 2 * points }, (_, index) => {
    const [angle, radius] = [(index * Math.PI) / points, index % 2 ? inner : outer];
    return `${x + radius * Math.sin(angle)} ${y - radius * Math.cos(angle)}`;
  });
  return `M${corners.join("L")}z`;
}

const SHIELD = "M12 2l9 3c0 9-3 14-9 17C6 19 3 14 3 5z";
const HEART = "M12 22C-7 9 7-3 12 7c5-10 19 2 0 15z";
const DROP = "M12 1l6.5 11a7.5 7.5 0 1 1-13 0z";
const FLAME = "M12 1c1 6 8 8 8 14a8 8 0 0 1-16 0c0-3 1-5 3-7l2 4c2-3 1-7 3-11z";
const SMALL_FLAME = "M12 6c1 3 4 4 4 7a4 4 0 0 1-8 0c0-2 3-3 4-7z";
const BOLT = "M15 1L4 14h6l-2 9L20 9h-7z";
const SKULL = "M7 22v-4a9 9 0 1 1 10 0v4z";
const FACE = `${disc(8.3, 11.5, 2.4)}${disc(15.7, 11.5, 2.4)}M12 14l1.4 3h-2.8zM9.7 19h1v3h-1zM13.3 19h1v3h-1z`;
const SWORD = { fill: "M22 2l-1 5-10 9-3-3 9-10z", line: "M5.5 12.5l6 6M8 16l-4.5 4.5" };
const BARREL = "M6 2h12q5 10 0 20H6Q1 12 6 2z";
const HOOPS = "M3 6.5h18V8H3zM3 16h18v1.5H3z";
const CROWN = "M2 6l5.5 5L12 3l4.5 8L22 6l-2 11H4zM4 19h16v3H4z";
const MASK = "M3 3q9 3 18 0v8c0 7-5 10-9 12-4-2-9-5-9-12z";
const GLARE = "M5.5 8l5 3q-4 3-5-3zM18.5 8l-5 3q4 3 5-3z";
const CROSS = "M10.5 8h3v3h3v3h-3v3h-3v-3h-3v-3h3z";

/** @type {Record<string, Glyph>} */
export const GLYPHS = {
  arrow: { fill: "M22 2l-3 10-7-7z", line: "M17 7L4 20M3 15h6v6" },
  axe: { fill: "M11 7l4-6q9 3 8 11l-8-1z", line: "M16 5L4 22" },
  banner: { fill: "M6 3h16l-4 5.5 4 5.5H6z", line: "M5 2v20", cut: star(4, 3.5, 1.2, 12, 8.5) },
  barrel: { fill: BARREL, cut: HOOPS },
  bell: {
    fill: `M12 1c8 0 6 12 10 17H2C6 13 4 1 12 1zM9 20a3 3 0 0 0 6 0z`,
    cut: "M13.5 5L9 11h2.5l-1 5L15 9.5h-2.5z",
  },
  blades: { dim: disc(12, 12, 9), fill: star(4, 12, 4), cut: disc(12, 12, 1.8) },
  blast: { dim: star(8, 12, 7), fill: star(8, 8.5, 4) },
  blink: { dim: disc(5, 18, 4), fill: star(4, 8, 2.4, 16, 8), line: "M5 18l5-4.5" },
  bolt: { fill: BOLT },
  bone: {
    fill: `M4.5 17L17 4.5 19.5 7 7 19.5z${[
      [4, 17],
      [7, 20],
      [17, 4],
      [20, 7],
    ]
      .map(([x, y]) => disc(x, y, 2.7))
      .join("")}`,
  },
  boomerang: {
    fill: "M1 14L9 3q3-2.5 6 0l8 11q1 5-4 3.5L12 9l-7 8.5Q0 19 1 14z",
    dim: "M5 20q7 4 14 0-7 7-14 0z",
    cut: "M2 10l6 4.5.8-1L3 9zM22 10l-6 4.5-.8-1L21 9z",
  },
  bomb: {
    fill: disc(10, 14, 8.5) + star(5, 4, 1.6, 20, 4),
    line: "M14 9l4-3.5",
    cut: "M4 14a6 6 0 0 1 5-6v2a4 4 0 0 0-3 4z",
  },
  castle: { fill: "M3 3h4v3h3V3h4v3h3V3h4v7l-2 2v10H5V12l-2-2z", cut: "M9 22v-5a3 3 0 0 1 6 0v5z" },
  chevrons: { fill: "M12 2l10 7v5L12 7 2 14V9z", dim: "M12 11l10 7v5l-10-7-10 7v-5z" },
  clover: {
    fill: disc(7.5, 6.5, 4.3) + disc(16.5, 6.5, 4.3) + disc(7.5, 15, 4.3) + disc(16.5, 15, 4.3),
    line: "M12 10v12",
  },
  coin: { fill: disc(12, 12, 10.5), cut: star(5, 7, 3) },
  crown: { fill: CROWN },
  dagger: { dim: "M1 9Q12-3 23 9 12 21 1 9z", fill: "M9.5 9h5L12 23z", line: "M8 9h8M12 3v6" },
  drop: { fill: DROP, cut: "M7 15h2a3 3 0 0 0 3 3.5v2A5 5 0 0 1 7 15z" },
  egg: {
    fill: "M12 1c5 0 9 9 9 14a9 8 0 0 1-18 0c0-5 4-14 9-14z",
    cut: "M3 11l5 3 4-4 4 4 5-3v2l-5 3.5-4-4-4 4L3 13z",
  },
  eye: { dim: "M0 12Q12-3 24 12 12 27 0 12z", fill: disc(12, 12, 5.5), cut: "M12 7q3 5 0 10-3-5 0-10z" },
  fangs: { dim: "M1 5q11-5 22 0v5H1z", fill: "M3 7h6L6.5 21zM15 7h6l-3.5 14zM9.5 7h5v4h-5z" },
  feather: { fill: "M22 1c0 10-5 18-16 17C5 8 13 2 22 1z", line: "M2 22l5-5", cut: "M6 17L17 6 7.5 18z" },
  fireball: { dim: "M23 1l-3 10 3-1-9 11L3 10l11-9-1 3z", fill: disc(9, 15, 7) },
  fireShield: { fill: SHIELD, cut: SMALL_FLAME },
  fireSword: { dim: FLAME, ...SWORD },
  flame: { fill: FLAME, cut: "M12 13c4 4 4 8 0 8s-4-4 0-8z" },
  frostShield: { fill: SHIELD, cut: star(6, 6, 2, 12, 11) },
  frostSword: { dim: star(6, 12, 6), ...SWORD },
  glove: { fill: "M7 20h11v3H7zM7 18L2 11l2-2 3 3V4h2.5v6h.5V2h2.5v8h.5V3h2.5v7h.5V5h2.5v13z" },
  heal: { fill: HEART, cut: CROSS },
  hourglass: {
    dim: "M5 2h14q0 7-6 10 6 3 6 10H5q0-7 6-10-6-3-6-10z",
    fill: "M8 7h8l-4 5zM6 21l6-5 6 5z",
    line: "M4 2h16M4 22h16",
  },
  lens: { dim: disc(10, 10, 7), line: `${disc(10, 10, 7)}M15.5 15.5L22 22`, fill: star(4, 4, 1.3, 10, 10) },
  mace: { fill: star(8, 8.5, 5.5, 15, 9), line: "M14 10L3 21" },
  mask: { fill: MASK, cut: `${GLARE}M8 18q4-7 8 0z` },
  missile: { fill: "M22 2q0 7-8 13l-1 5-3-4-2-2-4-3 5-1q6-8 13-8z", dim: "M6 14l4 4-9 5z", cut: disc(16, 8, 1.8) },
  orb: { dim: disc(12, 12, 10.5), fill: star(4, 9, 2.8) },
  pool: {
    dim: "M0 18a12 5 0 1 0 24 0 12 5 0 1 0-24 0z",
    fill: "M12 1c1 5 6 7 6 12a6 6 0 0 1-12 0c0-2 1-4 2-5l2 3c1-3 0-6 2-10z",
  },
  quake: { fill: "M9 1h6v7h5l-8 9-8-9h5z", line: "M2 21h20M2 14l3 3M22 14l-3 3" },
  shed: { dim: disc(8, 15, 7), fill: disc(15, 9, 7) },
  shield: { dim: SHIELD, fill: "M12 2v20C6 19 3 14 3 5z", line: SHIELD },
  skull: { fill: SKULL, cut: FACE },
  slash: { fill: "M4 2C26 2 28 20 10 23 22 17 18 6 4 2z", dim: "M2 8c14 1 15 10 4 13 7-5 4-10-4-13z" },
  snow: { line: "M12 2v20M3.3 7l17.4 10M3.3 17L20.7 7M9 3l3 3 3-3M9 21l3-3 3 3", fill: star(6, 5.5, 3.5) },
  spy: { fill: BARREL, cut: `${HOOPS}${disc(9, 12, 1.8)}${disc(15, 12, 1.8)}` },
  stars: {
    fill: star(5, 7.5, 3.2, 9, 9) + star(5, 5, 2.2, 18, 17),
    dim: star(5, 4, 1.8, 6, 20) + star(5, 3, 1.4, 20, 5),
  },
  stop: { line: `${disc(12, 12, 9.5)}M5.5 5.5l13 13`, dim: star(5, 8, 3.5) },
  storm: { dim: "M6 14a5 5 0 0 1 0-9 6.5 6.5 0 0 1 12 0 5 5 0 0 1 0 9z", fill: "M15 6l-8 10h4l-1 8 8-11h-5z" },
  sword: SWORD,
  target: { line: `${disc(12, 12, 7.5)}M12 1v6M12 17v6M1 12h6M17 12h6`, fill: disc(12, 12, 2.5) },
  thorns: { fill: star(10, 12, 7), cut: disc(12, 12, 4.5) },
  triple: { fill: "M9 1L5 13 0 20 3 9zM17 2l-5 14-6 7 4-13zM24 4l-4 12-6 7 4-12z" },
  vial: {
    dim: "M9 2h6v7l6 10q1 3-2 3H5q-3 0-2-3L9 9z",
    fill: "M6.5 14h11l3 5q1 3-2 3h-13q-3 0-2-3z",
    line: "M8 2h8",
    cut: disc(10, 18, 1.5) + disc(14.5, 16.5, 1),
  },
  wind: { line: "M2 8h11a3 3 0 1 0-3-3.5M2 12.5h17a3 3 0 1 0-3-3.5M4 17h10a2.5 2.5 0 1 1-2.5 3" },
};
