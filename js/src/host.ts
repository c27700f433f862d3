// The whole integration in one call, made of the other entries. Importing it touches no DOM.
export { createHost } from "./host/create.js";
export { createHud } from "./host/hud/create.js";
export type { Aim, Hud, HudCommand, HudOptions, Parts } from "./host/hud/types.js";
export type { Words } from "./host/hud/words.js";
export type { BodySpec, Host, HostHandlers, HostOptions, Row } from "./host/types.js";
