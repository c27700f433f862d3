// The figures with more legs than two, or fewer.
import { INK, type Look, type Pen, type Pose } from "./pen.ts";
import { GOLD, rider, spots } from "./people.ts";

export function blob(pen: Pen, { sway }: Pose, color: string): void {
  const [wide, tall] = [11 + sway, 18 - sway * 1.6];
  pen.shape(
    `M${-wide} -4Q${-wide} ${4 - tall} 0 ${-tall}Q${wide} ${4 - tall} ${wide} -4Q${wide} 1 0 1Q${-wide} 1 ${-wide} -4Z`,
    color,
  );
  pen.dot(-4.5, 6 - tall, 2.2, "#ffffffb0", 1.4);
  pen.eye(0, -8 + sway * 0.6, 2);
  pen.eye(6, -8 + sway * 0.6, 2);
  pen.line("M1.6-4Q3 -2.4 4.4-4");
}

function paws(pen: Pen, { stride }: Pose, color: string): void {
  for (const [x, side] of [
    [-8, 1],
    [-5, -1],
    [4, -1],
    [7, 1],
  ] as const) {
    pen.limb(`M${x} -8L${x + side * stride * 3.5} -1.2h1.4`, color, 2.8);
  }
}

function wolf(pen: Pen, pose: Pose): void {
  pen.at(-9, -12, () => pen.shape("M1 2Q-9 3-11-8Q-3-7 2-2Z", "#b9c3d8"), pose.sway * 0.25);
  paws(pen, pose, "#6d7896");
  pen.ball(-1, -11, 10.5, 5.6, "#8793b2");
  pen.shape("M2-17L11-14L10-6L7.5-8L5.5-5L4-8.5L1-8Z", "#e6ebf6");
  pen.at(9, -17 + pose.sway * 0.5, () => {
    pen.shape("M-5-2L-5-10L0-5L3-10.5L5-2Z", "#6d7896");
    pen.shape("M-7 3L-5.5-3Q0-7 5-2.5L11 0Q11 4 4 4.6Q-2 6-7 3Z", "#97a3c2");
    pen.dot(10.4, 0.3, 1.5, INK);
    pen.eye(2, -1, 1.6, "#ffe14d");
    pen.line("M0-3.2L4-2M3 2.8H8.5");
    pen.mark("M5 3L6 5.4L7 3Z", "#fff");
  });
}

function bat(pen: Pen, { sway }: Pose): void {
  pen.at(0, -16 - sway, () => {
    pen.bothSides(() => {
      pen.at(4, 0, () => pen.shape("M0-2Q6-10 15-4Q11-2 11.5 2Q8 0 6.5 4Q3 1 0 3Z", "#6a46ad"), sway * 0.6);
      pen.shape("M1-4L5-10.5L5.5-2Z", "#8c66d6");
    });
    pen.ball(0, 0, 6, 5.6, "#8c66d6");
    pen.bothSides(() => {
      pen.eye(2.4, -0.6, 1.7, "#ffe14d");
      pen.mark("M0.7 2.5L1.6 5L2.5 2.5Z", "#fff");
    });
  });
}

function mimic(pen: Pen, pose: Pose): void {
  const gape = 2.5 + pose.sway * 1.5;
  for (const side of [-1, 1]) pen.limb(`M${side * 4} -6L${side * (5 + pose.stride * 3)} -1h2`, "#8e2f86", 3);
  pen.bothSides(() => pen.shape("M3-22L9-29L9-19Z", "#f1e6cc"));
  pen.ball(0, -14, 11, 10, "#cf4fb0");
  pen.dot(1.5, -10, 7.6, "#3b0d2c", gape + 1);
  for (const x of [-4, -1, 2, 5]) pen.mark(`M${x - 0.4} ${-10.6 - gape}l1.4 3.4l1.4-3.4Z`, "#fff");
  pen.limb(`M2-8Q7-8 8 ${-4 + pose.sway}`, "#ff8a9b", 2.6);
  pen.ball(1.5, -19.5, 3.8, 3.2, "#fffbe0");
  pen.eye(2.4, -19.5, 1.9);
}

function minion(pen: Pen, { stride, sway }: Pose): void {
  pen.dot(0, 0, 7, "#10200f44", 2.4);
  for (const side of [-1, 1]) pen.ball(side * (2.6 + stride * 1.6), -1.2, 2, 1.4, "#5d44a8");
  pen.at(0, -7.5 + sway * 0.7, () => {
    pen.bothSides(() => pen.shape("M2-4L5.6-9L5.6-2Z", "#fff0d0"));
    pen.ball(0, 0, 6.2, 5.6, "#b79cff");
    pen.eye(0, -0.3, 1.8, "#fff7cf");
    pen.eye(3.8, -0.3, 1.8, "#fff7cf");
  });
}

function dragon(pen: Pen, pose: Pose): void {
  const wing = (): void => {
    pen.shape("M0 0L-3-19Q-14-20-22-10Q-16-11-15-5Q-10-8-8-1Q-5-3 0 0Z", "#ff9d4d");
    pen.line("M-3-18L-15-5.5M-3-18L-8-2", "#b5312f");
  };
  pen.at(3, -18, wing, 0.5 + pose.sway * 0.15, 0.85);
  pen.shape(`M-6-15Q-15-7-23 ${-13 + pose.sway * 2}Q-19-1-5-4Z`, "#e2403f");
  paws(pen, pose, "#b5312f");
  pen.ball(0, -12, 11, 8.5, "#e2403f");
  pen.limb("M6-14Q10-19 9-26", "#e2403f", 7);
  pen.line("M3-6.5Q12-10 11.5-23", "#ffdf96", 3);
  pen.at(-2, -16, wing, -pose.sway * 0.2);
  pen.at(11, -29 + pose.sway * 0.6, () => {
    pen.shape("M-4-2L-10-9L-1-5L-2-11L3-4Z", "#fff0d0");
    pen.shape("M-6 1Q-6-6 1-5.5L5-3L11-2Q13 3 9 4.5L-1 5.5Q-6 5-6 1Z", "#ee4f48");
    pen.eye(1.6, -1.2, 1.9, "#ffe14d");
    pen.line("M-0.5-3.8L4-2.4M3 2.6H10M9.4-0.4h0.2");
    pen.mark("M5 2.8L6 5.2L7 2.8Z", "#fff");
  });
}

function werejaguar(pen: Pen, pose: Pose): void {
  const fur = "#f4a52e";
  pen.limb(`M-5-9Q-17-6-14 ${-20 + pose.sway * 2}`, fur, 2.4);
  for (const side of [-1, 1]) pen.limb(`M${side * 3} -10l3 4L${side * (4 + pose.stride * 3)} -1.4h3`, "#dd8c20", 3.6);
  pen.shape("M-8-22Q0-29 9-21L5-8H-5Z", fur);
  pen.dot(2, -14, 3.2, "#fff0d0", 5);
  spots(pen, [
    [-4, -20],
    [-3, -13],
  ]);
  pen.bothSides(() => {
    pen.limb(`M7-21L12-16L12 ${-11 + pose.sway}`, fur, 3.6);
    pen.line(`M10.5 ${-9 + pose.sway}v2.6m1.8-2.4v3m1.8-3.4v2.6`, "#fff", 1);
  });
  pen.at(3, -27 + pose.sway * 0.5, () => {
    pen.bothSides(() => pen.ball(5, -5.5, 2.6, 2.6, "#dd8c20"));
    pen.ball(0, 0, 7.6, 6.2, fur);
    pen.dot(2, 2.8, 4, "#fff0d0", 2.6);
    pen.eye(-1.4, -1, 1.7, "#8dff9a");
    pen.eye(4.6, -1, 1.7, "#8dff9a");
    pen.line("M-3.4-3.6L0.4-2.2M6.4-3.6L3-2.2M-0.5 3.6H5M1.4 1.4h1.4", INK, 1);
    pen.mark("M-0.4 3.8L0.5 7L1.4 3.8ZM3.2 3.8L4.1 7L5 3.8Z", "#fff");
    spots(pen, [[-5, 1.5]]);
  });
}

function snakeHead(pen: Pen, color: string, crest: string): void {
  pen.shape("M-3 1L-8-2L-4.5-3L-5.5-7L0-3.5Z", crest);
  pen.shape("M-4.5 0Q-4-4.5 1-4L7-1.5Q8 2.5 4 3.2Q-4 5-4.5 0Z", color);
  pen.eye(1, -1, 1.5, "#ffe14d");
  pen.line("M2 1.6H6.6", INK, 0.7);
  pen.mark("M3.6 1.8L4.4 4.4L5.2 1.8Z", "#fff");
}

/** Where each head is, in the order in which they are kept. */
const NECKS = [
  [3, -34],
  [14, -27],
  [-8, -31],
  [18, -16],
  [-16, -22],
] as const;

function hydra(pen: Pen, pose: Pose, heads: number): void {
  pen.shape(`M-7-12Q-16-5-23 ${-8 + pose.sway}Q-17 0-6-3Z`, "#2f9e70");
  paws(pen, pose, "#237a58");
  for (const [index, [x, y]] of NECKS.entries()) {
    const nod = pose.sway * (index % 2 ? 1.4 : -1.4);
    if (index < heads) {
      pen.limb(`M${x * 0.3} -11Q${x * 0.9 - 4} ${y * 0.5} ${x - 1} ${y + nod}`, "#38b380", 3.8);
      pen.at(x, y + nod, () => snakeHead(pen, "#45c791", "#c65be0"));
    } else {
      const [endX, endY] = [x * 0.62, -13 + (y + 11) * 0.42];
      pen.limb(`M${x * 0.3} -11L${endX} ${endY}`, "#38b380", 3.8);
      pen.ball(endX, endY, 2, 1.5, "#e8414f");
    }
  }
  pen.ball(0, -9.5, 12, 7, "#2f9e70");
  pen.dot(3, -6.5, 7, "#d9efa0", 3);
  pen.line("M-8-11q1.5 2 3 0q1.5 2 3 0q1.5 2 3 0", "#1c6348", 0.8);
}

function serpent(pen: Pen, { sway }: Pose): void {
  const spine = `M-21 ${-8 + sway * 2}Q-17-1-11-5T0-6Q13 1 11-12Q9-19 13 ${-22 + sway}`;
  pen.limb(spine, "#4f86d9", 6);
  pen.context.setLineDash([0.5, 5]);
  pen.line(spine, GOLD, 2.8);
  pen.context.setLineDash([]);
  pen.line(`M22 ${-22 + sway}h4l2-1.5m-2 1.5l2 1.5`, "#ff4d5e");
  pen.at(14, -23 + sway, () => snakeHead(pen, "#649bf0", GOLD), 0, 1.25);
}

function cataphract(pen: Pen, pose: Pose): void {
  serpent(pen, pose);
  pen.shape("M-9-11H3L4-2H-10Z", "#b02a48");
  pen.at(-3, -6, () => rider(pen, pose), 0, 0.95);
}

export const BEASTS: readonly Look[] = [
  { name: "slime", width: 1.15, height: 0.95, draw: (pen, pose) => blob(pen, pose, "#4fd8e8") },
  { name: "wolf", width: 1.5, height: 1.35, draw: wolf },
  { name: "bat", width: 0.9, height: 1.35, draw: bat },
  { name: "mimic", width: 1.15, height: 1.45, draw: mimic },
  { name: "minion", width: 0.7, height: 0.85, draw: minion },
  { name: "dragon", width: 1.7, height: 2, draw: dragon },
  { name: "werejaguar", width: 1.3, height: 1.8, draw: werejaguar },
  { name: "serpent", width: 1.8, height: 1.55, draw: serpent },
  { name: "cataphract", width: 1.8, height: 2.05, weapon: "spear", draw: cataphract },
  ...[1, 2, 3, 4, 5].map(
    (heads): Look => ({ name: `hydra${heads}`, width: 1.7, height: 2, draw: (pen, pose) => hydra(pen, pose, heads) }),
  ),
];
