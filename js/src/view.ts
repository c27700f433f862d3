// The fold of Outputs that renderers and thin multiplayer clients use. It has no wasm in it.

export { forViewer } from "./view/audience.js";
export { createView } from "./view/create.js";
export { openStream } from "./view/stream.js";
export type {
  Aura,
  DirectiveOf,
  EventOf,
  Handlers,
  Music,
  Playback,
  Shot,
  ShotPlace,
  Stream,
  StreamOptions,
  View,
  ViewEffect,
  ViewEntity,
  ViewOptions,
} from "./view/types.js";

/** `0xff8800` as `"#ff8800"`. */
export function cssColor(color: number): string {
  return `#${color.toString(16).padStart(6, "0")}`;
}
