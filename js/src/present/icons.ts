// An icon with no file: its key chooses a drawing on a square of 24, and any other key gets a star.
import { byName, colorOf } from "./keys.js";

interface Icon {
  readonly color: string;
  readonly path: string;
}

const DROP = "M12 1l6.5 11a7.5 7.5 0 1 1-13 0z";
export const STAR = "M12 2l3 7 7 .6-5.4 4.8L18.4 22 12 17.8 5.6 22l1.8-7.6L2 9.6 9 9z";
const ICONS: readonly (readonly [RegExp, Icon])[] = [
  [/flash|bolt|lightning|storm|shock/i, { color: "#ffe14d", path: "M15 1L4 14h6l-2 9L20 9h-7z" }],
  [/success|check/i, { color: "#5fd38d", path: "M2 13l3-3 4.5 4.5L19 4l3 3L9.5 21z" }],
  [/warn/i, { color: "#ffc24d", path: "M12 2l11 19H1zM11 9v6h2V9zm0 8v2h2v-2z" }],
  [/danger|skull|boss|death/i, { color: "#f1ecff", path: "M7 22v-4a9 9 0 1 1 10 0v4zM6 10v4h4v-4zm8 0v4h4v-4z" }],
  [/default|info/i, { color: "#a9c3ff", path: "M12 2a10 10 0 1 0 .01 0zM11 6h2v2h-2zm0 4h2v8h-2z" }],
  [/heart|heal|life|regen/i, { color: "#ff7d9c", path: "M12 21C-6 9 7-2 12 7c5-9 18 2 0 14z" }],
  [/shield|guard|ward/i, { color: "#7cc4ff", path: "M12 2l9 3c0 9-3 14-9 17C6 19 3 14 3 5z" }],
  [/fire|flame|burn/i, { color: "#ff9440", path: "M12 1c1 6 8 8 8 14a8 8 0 0 1-16 0c0-3 1-5 3-7l2 4c2-3 1-7 3-11z" }],
  [/poison|venom/i, { color: "#8be04e", path: DROP }],
  [/bleed|blood/i, { color: "#ff4d5e", path: DROP }],
  [/wet/i, { color: "#5ab8ff", path: DROP }],
];

export const iconOf = (key: string): Icon => byName(ICONS, key) ?? { color: colorOf(key), path: STAR };
