// The fight that the simulator plays: the scene's player against the selected or first enemy.
import { type Command, createWorldSync, type EntityState, type ResolvedConfig } from "hitwire";
import type { Scenario } from "hitwire/harness";
import type { Session } from "../../types.ts";

const SWINGS = 120;
const SWING_MS = 500;
const HERO_HEALTH = 1000;

export function opponentIn({ world, view, selected }: Session): EntityState | undefined {
  const id = [selected, ...view.entities.keys()].find((id) => id !== null && view.entities.get(id)?.role === "enemy");
  return id === undefined || id === null ? undefined : world.get(id);
}

/** Its present form, unless the config has lost it. */
export function formOf(config: ResolvedConfig, entity: EntityState | undefined) {
  const shape = entity?.shape;
  return shape && config.shapeChanger?.forms[shape.form] ? { form: shape.form, commander: shape.commander } : undefined;
}

/** Spawns a copy, and gives it each effect that it does not come by unasked, as through `attach`. */
function enter(
  config: ResolvedConfig,
  id: "hero" | "foe",
  like: EntityState | undefined,
  maxHealth: number,
): Command[] {
  const shape = formOf(config, like);
  const side = id === "hero" ? ({ role: "player" } as const) : ({ role: "enemy", position: { x: 1, y: 0 } } as const);
  const steps: Command[] = [
    { op: "spawn", id, ...side, ...(shape ? { shape } : { maxHealth }), tags: like?.tags ?? [] },
  ];
  const stacksOf = ({ effects }: EntityState, wanted: string) =>
    effects.reduce((sum, { effect, stacks }) => sum + (effect === wanted ? stacks : 0), 0);
  const trial = createWorldSync(config);
  try {
    trial.run(steps[0]);
    for (const effect of new Set(like?.effects.map(({ effect }) => effect))) {
      const stacks = stacksOf(like as EntityState, effect) - stacksOf(trial.get(id), effect);
      if (stacks <= 0 || !trial.catalog.some((entry) => entry.effect === effect)) continue;
      const gift: Command = { op: "signal", type: "apply", entity: id, effect, stacks };
      trial.run(gift);
      steps.push(gift);
    }
    return steps;
  } finally {
    trial.dispose();
  }
}

export function duel(session: Session, config: ResolvedConfig, amount: number, foeHealth: number): Scenario {
  const hero = session.world.get(session.playerId);
  const swing: Command[] = [
    { op: "tick", dtMs: SWING_MS },
    { op: "damage", source: "hero", target: "foe", amount },
  ];
  const steps = [...enter(config, "hero", hero, HERO_HEALTH), ...enter(config, "foe", opponentIn(session), foeHealth)];
  if (formOf(config, hero)) {
    steps.push({ op: "signal", type: "battleStarted" });
    swing.push({ op: "signal", type: "changeShape", entity: "hero" });
  }
  return { config, steps: [...steps, { repeat: SWINGS, steps: swing }] };
}
