// Props, weapons, and what an evolution adds to a figure.
import { INK, type Look, type Pen, type Pose, type Weapon } from "./pen.ts";
import { GOLD } from "./people.ts";

function cactus(pen: Pen): void {
  pen.limb("M0-11H-6Q-9-11-9-14V-19M0-15H6Q9-15 9-18V-23", "#3fae6a", 4.4);
  pen.shape("M-4.6 0V-25Q0-33 4.6-25V0Q0 1.5-4.6 0Z", "#4cc276");
  pen.line("M-1.6-2V-25M1.6-2V-25", "#2b8650", 0.7);
  pen.line("M-4-6l-3-1M4-9l3-1M-4-21l-2-2M11-20l2.5-1M-11-16l-2.5-1", "#fff7d6", 0.7);
  pen.shape("M0-28L-4-31L-1.5-31.5L0-34L1.5-31.5L4-31Z", "#ff7aa8");
}

function mushroom(pen: Pen): void {
  pen.shape("M-3.5-13H3.5L5.5-1Q0 2-5.5-1Z", "#fff0d6");
  pen.shape("M-13-12Q-12-26 0-26Q12-26 13-12Q0-7-13-12Z", "#ee4452");
  for (const [x, y, size] of [
    [-6, -17, 2.5],
    [2, -21.5, 2.2],
    [7, -15, 2],
    [0, -13.5, 1.3],
  ] as const) {
    pen.dot(x, y, size, "#fff6e6");
  }
}

function cursedSkull(pen: Pen): void {
  pen.shape("M-8-12Q-12-20-6-26Q-5-22-2-22Q-3-28 3-31Q2-24 6-23L8-26Q12-18 8-12Z", "#9b5cf0");
  pen.shape("M-5 0V-4Q-10-6-9.5-12Q-8-20 0-20Q8-20 9.5-12Q10-6 5-4V0Z", "#efe9d8");
  pen.bothSides(() => {
    pen.dot(4, -10.5, 2.8, INK);
    pen.dot(4, -10.3, 1.1, "#d59bff");
    pen.line("M1.7-3V0");
  });
  pen.mark("M0-8L1.4-5H-1.4Z", INK);
  pen.line("M2-19.5L0.5-17L2.5-15", INK, 0.6);
}

function plumpling(pen: Pen): void {
  pen.limb("M0-15Q0-20 3-22", "#5d8a2f", 2);
  pen.shape("M0-18Q-4-26-11-21Q-6-15 0-18Z", "#7ccc4a");
  pen.bothSides(() => pen.ball(5.5, -8, 6.4, 8, "#f2862a"));
  pen.ball(0, -8, 6, 8.6, "#ffa23e");
  pen.line("M-4.4-9q1.4 1.6 2.8 0M1.6-9q1.4 1.6 2.8 0M-1-5q1 1 2 0");
}

export function crate(pen: Pen, color: string): void {
  pen.shape("M-9-18H9V0H-9Z", color);
  pen.line("M-6.5-15.5H6.5V-2.5H-6.5ZL6.5-2.5M6.5-15.5L-6.5-2.5", "#1d152688", 1.2);
}

export const PROPS: readonly Look[] = [
  { name: "Cactus", width: 1, height: 1.7, draw: cactus },
  { name: "Mushroom", width: 1.2, height: 1.3, draw: mushroom },
  { name: "CursedSkull", width: 1, height: 1.55, draw: cursedSkull },
  { name: "Plumpling", width: 1.2, height: 1.2, draw: plumpling },
];

const WOOD = "#9a6436";
const BLADE = "#e8f0ff";

/** Each points up from a grip at the origin. */
const WEAPONS: Record<Weapon, (pen: Pen) => void> = {
  sword(pen) {
    pen.shape("M-1.8-3V-17L0-21L1.8-17V-3Z", BLADE);
    pen.limb("M0 2V-3M-3.4-3H3.4", GOLD, 1.6);
  },
  club: (pen) => pen.shape("M-1 2L-3-12Q0-17 3-12L1 2Z", WOOD),
  axe(pen) {
    pen.limb("M0 5V-21", "#4a3330", 1.8);
    pen.bothSides(() => pen.shape("M1-18L6-22Q10-16 6-10L1-14Z", "#b9bfd6"));
  },
  staff(pen) {
    pen.limb("M0 8V-16", WOOD, 1.6);
    pen.ball(0, -18, 3, 3, "#ff9a3d");
  },
  spear(pen) {
    pen.limb("M0 6V-19", WOOD, 1.4);
    pen.shape("M0-27L2.2-19H-2.2Z", BLADE);
  },
  trident: (pen) => pen.limb("M0 8V-22M-3.6-20V-16Q0-12 3.6-16V-20", GOLD, 1.3),
};

export const WEAPON_LOOKS = Object.fromEntries(
  Object.entries(WEAPONS).map(([name, draw]): [string, Look] => [name, { name, width: 0.5, height: 1.4, draw }]),
) as Record<Weapon, Look>;

/** Drawn with the origin at the figure's middle, for a figure 30 steps tall. */
export interface Regalia {
  behind(pen: Pen, pose: Pose): void;
  before?(pen: Pen): void;
}

const REGALIA = new Map<string, Regalia>(
  Object.entries({
    burst: {
      behind(pen, { sway }) {
        const flames = `M-12 11Q-22 2-19 ${-10 + sway * 2}L-14-5Q-16-15-9 ${-22 - sway * 2}L-6-15Q-4-23 ${2 + sway * 2} -28Q3-19 7-15L12 ${-22 + sway * 2}Q16-13 14-5L20 ${-11 - sway * 2}Q22 3 12 11Z`;
        pen.shape(flames, "#ff6a1f");
        pen.at(0, 1, () => pen.mark(flames, "#ffe14d"), 0, 0.76);
      },
    },
    fortress: {
      behind: (pen) =>
        pen.bothSides(() => {
          pen.shape("M9 13V-9H7.5V-17H11V-14H13.5V-17H17V-14H19.5V-17H22V-9H20.5V13Z", "#8f6fd0");
          pen.line("M9.5-8H20M9.5 3H20M15 3V8M9.5 8H20", "#4e3587", 0.7);
          pen.dot(15, -3, 1.6, "#ff9fd2", 2.8);
          pen.shape("M0-25L4-18L2-10H0Z", "#ff7ec4");
        }),
      before(pen) {
        pen.shape("M-17 4L-11 2L-5 4Q-5 13-11 16Q-17 13-17 4Z", "#e9defc");
        pen.mark("M-11 5L-8.5 8.5L-11 12.5L-13.5 8.5Z", "#ff69b4");
      },
    },
    speed: {
      behind(pen, { sway }) {
        for (const [index, color] of ["#2f6bff", "#28c3ff", "#a8fbff"].entries()) {
          const bolt = (): void => pen.shape("M0 3L-13 4L-11 0L-28-2L-16-6L-18-9L0-4Z", color);
          pen.at(-1, -2, bolt, -0.3 + index * 0.62 + sway * 0.1);
        }
      },
    },
  } satisfies Record<string, Regalia>),
);

/** An evolution with no art of its own gets a halo. */
const HALO: Regalia = {
  behind: (pen, { sway }) => pen.limb(`M-8 ${-19 + sway}a8 2.6 0 1 0 16 0a8 2.6 0 1 0-16 0`, GOLD, 1.6),
};

export const regaliaOf = (evolution: string): Regalia => REGALIA.get(evolution) ?? HALO;
