// Default art and sound for every directive, over any renderer. It has no wasm in it, and importing it touches no DOM.
export { seedOf } from "./present/keys.js";
export { noise } from "./present/maths.js";
export { present } from "./present/presenter.js";
export type {
  GameAsset,
  Located,
  Moment,
  OwnDirective,
  Painter,
  Presenter,
  PresentOptions,
  Projected,
  Show,
  Sprite,
  Styles,
} from "./present/types.js";
