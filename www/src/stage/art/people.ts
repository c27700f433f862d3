// The figures that stand on two legs, or did before they met the sea.
import { INK, type Look, type Pen, type Pose } from "./pen.ts";

const SKIN = "#ffd2a6";
const STEEL = "#c3cfe2";
export const GOLD = "#ffc93f";

function legs(pen: Pen, { stride }: Pose, color: string, boots: string): void {
  for (const side of [-1, 1]) {
    const [x, y] = [side * (2.6 + stride * 3.4), -1.5 - Math.max(0, side * stride) * 1.6];
    pen.limb(`M${side * 2.4} -8L${x} ${y}`, color, 3);
    pen.ball(x + 0.8, y, 2.8, 1.7, boots);
  }
}

function torso(pen: Pen, color: string, belt: string): void {
  pen.shape("M-4.5-18H4.5Q7-12 6.5-6Q0-4-6.5-6Q-7-12-4.5-18Z", color);
  pen.line("M-5.6-9Q0-7.6 5.6-9", belt, 1.9);
  pen.dot(1, -8.4, 1.3, GOLD);
}

function face(pen: Pen, skin: string): void {
  pen.ball(0, 0, 8, 7.2, skin);
  pen.eye(0.6, 1, 1.6);
  pen.eye(5.2, 1, 1.6);
  pen.dot(-2.2, 3.6, 1.5, "#ff6f7a66", 0.9);
  pen.line("M2 4.4Q3 5.2 4 4.4", INK, 0.6);
}

const head = (pen: Pen, { sway }: Pose, draw: () => void): void => pen.at(0.5, -23 + sway * 0.5, draw);

export function spots(pen: Pen, places: readonly (readonly [number, number])[]): void {
  for (const [x, y] of places) {
    pen.dot(x, y, 1.25, "#4a2a14");
    pen.dot(x + 0.2, y, 0.5, "#e08a1e");
  }
}

function hero(pen: Pen, pose: Pose): void {
  const flutter = pose.sway * 2;
  pen.shape(`M-2-18Q-9-20-16 ${-17 + flutter}L-13-14L-16 ${-10 + flutter}Q-8-11-2-15Z`, "#ff4d5e");
  legs(pen, pose, "#2b3050", "#8a5230");
  torso(pen, "#3f74e0", "#5b3620");
  pen.limb("M-4.5-16.5Q0-14.5 5-16.5", "#ff4d5e", 2.4);
  pen.ball(-6, -11, 2, 2, SKIN);
  head(pen, pose, () => {
    face(pen, SKIN);
    pen.shape("M-7 4L-11 0L-9-2L-12-7L-7-7L-6-12L-2-9L2-13L4-9L10-9L8-6L10-2L5-3.5L3-1.5L0-4L-4-1Z", "#f4f1ff");
  });
}

function goblin(pen: Pen, pose: Pose): void {
  legs(pen, pose, "#6fb843", "#5a9a38");
  pen.shape("M-4-15H4L7-5L4-6.5L2-4L-1-6L-4-4L-7-6Z", "#93592f");
  pen.at(1, -19 + pose.sway * 0.6, () => {
    pen.bothSides(() => {
      pen.shape(`M6-3L15 ${-6 + pose.sway}Q13 2 6 3Z`, "#86cf4e");
      pen.mark("M8-1.5L12.5-3.5L9 1Z", "#e78a86");
    });
    pen.shape("M-2-5L-3-10L0-8L2-11L3-5Z", "#c9452e");
    pen.ball(0, 0, 7.6, 6.4, "#86cf4e");
    pen.eye(-1.2, -0.4, 2, "#ffef6b");
    pen.eye(4.2, -0.4, 2, "#ffef6b");
    pen.line("M-3.5-3.4L0.5-1.8M6.4-3.4L2.6-1.8M-2 3.2Q2 5 5 3");
    pen.mark("M-1.2 3.6L-0.4 1.7L0.5 4ZM3 3.9L3.9 1.7L4.5 3.3Z", "#fff");
  });
}

function skeleton(pen: Pen, pose: Pose): void {
  const bone = "#f4efe0";
  legs(pen, pose, bone, bone);
  pen.limb("M0-7V-16M-3.5-7.5H3.5M-4-11H4M-4.5-14H4.5", bone, 1.4);
  pen.at(0.5, -21 + pose.sway * 0.6, () => {
    pen.shape("M-2.5 6.5V4C-10 0-6-7 0-7C7-7 10 0 5 4V6.5Z", bone);
    pen.eye(-0.8, -0.5, 2.2, "#3b2a55");
    pen.eye(4.2, -0.5, 2.2, "#3b2a55");
    pen.line("M0 4.5V6.5M2.5 4.5V6.5");
  });
}

function warlord(pen: Pen, pose: Pose): void {
  pen.shape(`M-6-21H5L8-3L2-1L-3-3L-8-1L${-15 + pose.sway} -3Q-11-12-6-21Z`, "#a81f3a");
  legs(pen, pose, "#3a3850", "#55546f");
  pen.shape("M-8-20H8L7-9L8.5-5H-8.5L-7-9Z", "#565675");
  pen.line("M-6.5-9H6.5", GOLD, 1.5);
  pen.shape("M0.5-16.5L3-13.5L0.5-10.5L-2-13.5Z", "#ff4d5e");
  pen.bothSides(() => {
    pen.shape("M8-21L13.5-26L12-18Z", "#f1e6cc");
    pen.ball(8.5, -17.5, 4.4, 3.6, "#77789c");
  });
  head(pen, pose, () =>
    pen.bothSides(() => {
      pen.shape("M4-5Q9-6 8.5-14Q14-5 6-1Z", "#f1e6cc");
      pen.shape("M0-8Q6.5-8 6.5-1L6 5L2 6.5L0 4Z", "#6b6c8f");
      pen.mark("M0-0.6L5.4-2.6V1L1.3 2V5H0Z", INK);
      pen.mark("M1.4 0L4.6-1.3V0.4L1.4 1Z", "#ff5b3d");
      pen.mark("M0-9.5L2-6L0-3Z", GOLD);
    }),
  );
}

function mage(pen: Pen, pose: Pose): void {
  pen.shape(`M-4-18H4L${8.5 + pose.stride} -1Q0 1.5 ${-8.5 + pose.stride} -1Z`, "#7d4ce0");
  pen.line("M-7-3Q0-1 7-3", GOLD, 1.2);
  head(pen, pose, () => {
    face(pen, SKIN);
    pen.shape("M-4 4Q3 2.5 8 3.5Q8 10 2.5 14Q-3 10-4 4Z", "#f6f4ff");
    pen.ball(0, -4.4, 12, 2.8, "#6437c4");
    pen.shape(`M-6.5-5Q-4-11-4-14L${-9 + pose.sway} -16Q0-21 3-14L6.5-5Q0-3-6.5-5Z`, "#7d4ce0");
    pen.line("M-5.4-6.2Q0-4.6 5.4-6.2", GOLD, 1.6);
    pen.dot(0, -11.5, 1.3, GOLD);
  });
}

function jaguarWarrior(pen: Pen, pose: Pose): void {
  legs(pen, pose, "#cf8d58", "#7a4722");
  torso(pen, "#f4b13a", "#17a58c");
  spots(pen, [
    [-2, -14],
    [3, -12.5],
  ]);
  head(pen, pose, () => {
    for (const [index, color] of ["#17c3a0", "#ff4d5e", "#17c3a0"].entries()) {
      pen.at(-3, -3, () => pen.ball(0, -8, 2.2, 6.5, color), -1.2 + index * 0.5 + pose.sway * 0.06);
    }
    face(pen, "#dc9b64");
    pen.ball(5, -8, 2.4, 2.4, "#f4b13a");
    pen.shape("M-8 4Q-11-9 0-9Q9-9 9-2L-3-2.5L-4 6Z", "#f4b13a");
    pen.mark("M-1-2L0 0L1-2ZM6-2L7 0L8-2Z", "#fff");
    spots(pen, [
      [-5.5, -3],
      [-1, -6],
      [4, -5],
    ]);
  });
  pen.ball(-6, -11, 4.4, 4.4, "#17c3a0");
  pen.dot(-6, -11, 1.8, GOLD);
}

function merfolkAbove(pen: Pen, pose: Pose): void {
  pen.shape("M-4.5-18H4.5L5-9H-5Z", "#9fe3e0");
  pen.line("M-3-16Q0.5-12.5 4-16", "#fff", 1.3);
  head(pen, pose, () => {
    pen.shape(`M0-8Q-12-8-10 3L${-13 + pose.sway} 11Q-4 12-2 4Z`, "#ff7aa8");
    face(pen, "#aeeeea");
    pen.shape("M-8 2Q-9-9 1-8.5Q9-8 8.5-1Q4-3 3-5Q-1-1-5-1Z", "#ff7aa8");
    pen.shape("M-5 2L-11-3L-9 1L-11 4Z", "#2fc7b8");
    pen.shape("M-3-8L-3-12L-0.5-10L1.5-13.5L3-10L5.5-11.5L5-7.5Z", GOLD);
  });
}

function merfolk(pen: Pen, pose: Pose): void {
  pen.at(-12, -6, () => pen.shape("M2 2Q-7 2-9-4Q-4-5-2-3Q-3-8 1-10Q5-4 2 2Z", "#6ff0cf"), pose.sway * 0.3);
  pen.shape("M-5-10H5Q7 1-3 0.5Q-10 0-12.5-6Q-6-3-5-10Z", "#1db5a6");
  pen.line("M-3-6q1.5 2 3 0q1.5 2 3 0M-4-3q1.5 2 3 0", "#b4ffe9", 0.7);
  merfolkAbove(pen, pose);
}

function merfolkOnLand(pen: Pen, pose: Pose): void {
  legs(pen, pose, "#9fe3e0", "#2fc7b8");
  merfolkAbove(pen, pose);
  pen.shape("M-5-10H5L7-4.5L3.5-6L1-4L-2-6L-7-4.5Z", "#2e9e5b");
}

/** A lancer in scale armour, astride a great serpent. */
export function rider(pen: Pen, pose: Pose): void {
  pen.limb("M0-8L3-3L1 1", "#8794ad", 3);
  torso(pen, STEEL, "#b02a48");
  pen.line("M-3-14q1 2 2 0q1 2 2 0q1 2 2 0", "#66718c", 0.7);
  head(pen, pose, () => {
    pen.shape(`M0-9Q-3-17-12 ${-10 + pose.sway}Q-6-10-4-5Z`, "#ff4d5e");
    pen.shape("M-7 5Q-9-6 0-10Q9-6 7.5 5Q0 8-7 5Z", STEEL);
    pen.line("M-1 0H6.5M3.5 0V4.5", INK, 1.9);
    pen.line("M-7-2.6Q0-4.4 7-2.6", GOLD, 1.2);
  });
}

function dummy(pen: Pen, { sway }: Pose): void {
  pen.ball(0, -1, 6, 2.2, "#7a5232");
  pen.limb("M0-1V-18M-11-16H11", "#a9743f", 2.6);
  pen.bothSides(() => pen.shape("M10-17.5L14.5-19.5L13.5-16L14.5-12.5L10-14.5Z", "#f5d663"));
  pen.ball(0, -13, 6.6, 7.4, "#e2bd7c");
  for (const [index, color] of ["#e8414f", "#fff4de", "#e8414f"].entries()) pen.dot(0, -13, 4.6 - index * 1.6, color);
  pen.at(
    0,
    -25,
    () => {
      pen.shape("M-3-4L-5-10L-1-7.5L1-11L2-7L6-9L3-4Z", "#f5d663");
      pen.ball(0, 0, 6, 5.4, "#ecce96");
      pen.line("M-3.4-2l2 2m0-2l-2 2M1.6-2l2 2m0-2l-2 2M-2 2.6Q0 3.6 2 2.6", INK, 0.8);
    },
    sway * 0.07,
  );
}

export const PEOPLE: readonly Look[] = [
  { name: "hero", width: 1, height: 1.8, weapon: "sword", draw: hero },
  { name: "goblin", width: 1, height: 1.45, weapon: "club", draw: goblin },
  { name: "skeleton", width: 0.8, height: 1.45, weapon: "sword", draw: skeleton },
  { name: "warlord", width: 1.3, height: 1.8, weapon: "axe", draw: warlord },
  { name: "mage", width: 1, height: 2.05, weapon: "staff", draw: mage },
  { name: "jaguarWarrior", width: 1, height: 1.9, weapon: "club", draw: jaguarWarrior },
  { name: "merfolk", width: 1.3, height: 1.8, weapon: "trident", draw: merfolk },
  { name: "merfolkOnLand", width: 1, height: 1.8, weapon: "trident", draw: merfolkOnLand },
  { name: "dummy", width: 1, height: 1.75, draw: dummy },
];
