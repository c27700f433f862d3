import { icon } from "../dom.ts";
import { byName } from "./maths.ts";

const STAR = "M12 2l3 7 7 .6-5.4 4.8L18.4 22 12 17.8 5.6 22l1.8-7.6L2 9.6 9 9z";
const ICONS: readonly (readonly [RegExp, string])[] = [
  [/flash|bolt|lightning|storm/i, "M15 1L4 14h6l-2 9L20 9h-7z"],
  [/success|check/i, "M2 13l3-3 4.5 4.5L19 4l3 3L9.5 21z"],
  [/warn/i, "M12 2l11 19H1zM11 9v6h2V9zm0 8v2h2v-2z"],
  [/danger|skull|boss|death/i, "M7 22v-4a9 9 0 1 1 10 0v4zM6 10v4h4v-4zm8 0v4h4v-4z"],
  [/default|info/i, "M12 2a10 10 0 1 0 .01 0zM11 6h2v2h-2zm0 4h2v8h-2z"],
  [/heart|heal|life/i, "M12 21C-6 9 7-2 12 7c5-9 18 2 0 14z"],
  [/shield|guard/i, "M12 2l9 3c0 9-3 14-9 17C6 19 3 14 3 5z"],
];

/** An icon's key is never fetched: it chooses a drawing, and any other key gets a star. */
export function iconFor(key: string): SVGElement {
  return icon(byName(ICONS, key) ?? STAR);
}
