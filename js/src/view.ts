// The fold of Outputs that renderers and thin multiplayer clients use. It has no wasm in it.
export { createView } from "./view/create.js";
export { forViewer } from "./view/fold.js";
export type {
  Aura,
  DirectiveOf,
  EventOf,
  Handlers,
  Music,
  Playback,
  Shot,
  ShotPlace,
  View,
  ViewEffect,
  ViewEntity,
  ViewOptions,
} from "./view/types.js";

/** `0xff8800` as `"#ff8800"`. */
export function cssColor(color: number): string {
  return `#${color.toString(16).padStart(6, "0")}`;
}
