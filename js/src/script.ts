// The classic script, which defines the global `hitwire`.
export { createWorld, createWorldSync, HitwireError } from "./index.js";
export { createView, cssColor, forViewer } from "./view.js";
