// What the manual's shorter examples take as given.
import { createWorld } from "hitwire";
import { present as presentOver } from "hitwire/present";
import { createView } from "hitwire/view";

export { cssColor } from "hitwire/view";
export const world = await createWorld({ digivolution: {} });
export const view = createView({ viewer: "hero" });
view.follow(world);
world.spawn({ id: "ogre", role: "enemy", maxHealth: 100 });

/** Keeps the presenter, as not every example does. */
export function present(...values) {
  globalThis.presenter = presentOver(...values);
  return globalThis.presenter;
}
