// What a creature is spawned as.
import type { Id, World } from "hitwire";
import type { Creature } from "./model.ts";

type Spec = Creature["spec"];

/** For one whose health came from a form. */
const PLAIN_HEALTH = 60;

/** The wolf with the id "wolf-5" is "Wolf 5", so that it can be told from the others. */
export function numbered(spec: Spec, id: Id): Spec {
  const number = /\d+$/.exec(String(id));
  return number ? { ...spec, name: `${spec.name ?? spec.kind} ${number}` } : spec;
}

/** Less the effects, stats and form that an edited config has lost. */
export function withinConfig({ effects = [], stats = {}, shape, ...plain }: Spec, { catalog, config }: World): Spec {
  const declared = [config, ...config.packs].flatMap((holder) => Object.keys(holder.stats ?? {}));
  return {
    ...(shape && config.shapeChanger?.forms[shape.form] ? { shape } : { maxHealth: PLAIN_HEALTH }),
    ...plain,
    effects: effects.filter((wanted) => catalog.some(({ effect }) => effect === wanted)),
    stats: Object.fromEntries(Object.entries(stats).filter(([name]) => declared.includes(name))),
  };
}
