// What a library needs for an index of mods. It is loaded when that is first used.
export { download, fetchIcon } from "./mods/sharing/download.js";
export { fetchIndex } from "./mods/sharing/format.js";
export { listingsOf } from "./mods/sharing/select.js";
