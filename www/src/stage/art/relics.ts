// Each relic is drawn about its middle, within 10 steps of it.
import { colorOf } from "../maths.ts";
import { INK, newCanvas, Pen } from "./pen.ts";
import { GOLD } from "./people.ts";

const BONE = "#f4efe0";
const ICON_PX = 128;

const RELICS = new Map<string, (pen: Pen) => void>(
  Object.entries({
    glove(pen) {
      pen.shape("M-4 5L-8-1Q-7-3-4.5-1V-7Q-3-9-1.5-7Q0-10 1.5-7Q3-9 4-6Q6-7 6-4V2L4 5Z", "#ffb648");
      pen.line("M-1.5-6V-2M1.5-6V-2M4-5V-2");
      pen.shape("M-4.5 5H4.5V8.5H-4.5Z", "#ff4d5e");
    },
    lens(pen) {
      pen.limb("M3 3L7.5 7.5", "#9a6436", 2.4);
      pen.ball(-2, -2, 6.4, 6.4, GOLD);
      pen.ball(-2, -2, 4.2, 4.2, "#bdf1ff");
    },
    charm(pen) {
      pen.limb("M0 0Q1 6 4 8.5", "#3f9d4a", 1.2);
      for (let leaf = 0; leaf < 4; leaf++)
        pen.at(0, -1, () => pen.shape("M0 0C-8-5-2-10 0-6C2-10 8-5 0 0Z", "#5fd36d"), (leaf * Math.PI) / 2);
    },
    bell(pen) {
      pen.ball(0, 6.5, 2, 2, GOLD);
      pen.shape("M-8 6Q-5 3-5-2Q-5-8 0-8.5Q5-8 5-2Q5 3 8 6Z", "#80d8ff");
      pen.mark("M1.5-6L-3 0H-0.5L-1.5 5L3-1.5H0.5Z", "#fff");
    },
    mask(pen) {
      pen.shape("M-7-9L-3-5H3L7-9Q9 3 0 9Q-9 3-7-9Z", "#ff4d5e");
      pen.bothSides(() => pen.mark("M1.2 0L5.5-2.5L4.5 1.5Z", "#fff3a8"));
      pen.line("M-2.5 4.5H2.5");
    },
    feather(pen) {
      pen.shape("M8-9Q9 5-5 6Q-7-7 8-9Z", "#ff8a2a");
      pen.limb("M-8 9L3-4", "#ffe14d", 0.8);
    },
    whetstone(pen) {
      pen.shape("M-9 3L3-6L9-3V1L-3 8L-9 6Z", "#8e9bb8");
      pen.shape("M-3-9L-2-6L1-5L-2-4L-3-1L-4-4L-7-5L-4-6Z", "#fff");
    },
    plate(pen) {
      pen.shape("M0-9L8-6Q8 5 0 9Q-8 5-8-6Z", "#c3cfe2");
      pen.line("M0-6V6M-5-2H5", "#5a6890", 1.6);
    },
    boots(pen) {
      pen.shape("M-4-8H3V1Q9 2 9 7H-4Z", "#c98a4b");
      pen.shape("M-2 0Q-9 0-9.5-7Q-3-6-2 0Z", "#fff");
    },
    fang(pen) {
      pen.shape("M-6-7Q0-10 6-7Q6 4-3 9Q0 1-6-7Z", BONE);
      pen.mark("M-1.2 2L4 1Q2 6-3 9Z", "#e0294a");
    },
    keg(pen) {
      pen.limb("M0-5Q0-9 4-8", BONE, 0.8);
      pen.dot(5, -8, 2, "#ffe14d");
      pen.shape("M-5-5H5Q9 2 5 9H-5Q-9 2-5-5Z", "#c2452e");
      pen.line("M-6.5-1H6.5M-6.5 5H6.5", INK, 1.3);
    },
    skull(pen) {
      pen.shape("M-4 8V5C-12 0-7-8 0-8C7-8 12 0 4 5V8Z", BONE);
      pen.bothSides(() => pen.dot(3.2, -0.5, 2.2, INK));
      pen.line("M-1.4 5.5V8M1.4 5.5V8");
    },
  } satisfies Record<string, (pen: Pen) => void>),
);

/** For the relics that have no file, by keys such as "hoard-keg". */
export function relicIcons(): Record<string, HTMLCanvasElement> {
  const icons = ["whetstone", "plate", "boots", "fang", "keg", "skull"].map((name) => {
    const pen = new Pen(newCanvas(ICON_PX, ICON_PX));
    pen.at(ICON_PX / 2, ICON_PX / 2, () => drawRelic(pen, name), 0, ICON_PX / 22);
    return [`hoard-${name}`, pen.context.canvas];
  });
  return Object.fromEntries(icons);
}

/** One with no art is a gem in a colour of its own. */
export function drawRelic(pen: Pen, effect: string): void {
  const draw = RELICS.get(effect.slice(effect.indexOf(":") + 1));
  if (draw) draw(pen);
  else pen.shape("M-5-6H5L9-1L0 9L-9-1Z", colorOf(effect));
}
