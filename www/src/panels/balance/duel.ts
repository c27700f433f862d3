// The fight that the simulator plays: the scene's player against the selected or first enemy.
import type { Command, EntityState, ResolvedConfig } from "hitwire";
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

/** Its items, and the other lasting effects that the scene gave it. A pack that attaches itself will do so again. */
function outfitOf(config: ResolvedConfig, entity: EntityState | undefined) {
  return config.packs.flatMap(({ id, effects }) => {
    const held = (entity?.effects ?? []).filter(
      ({ effect, remainingMs }) => remainingMs === null && effect.startsWith(`${id}:`),
    );
    const isAttached = held.some(({ effect }) => effects[effect.slice(id.length + 1)].attach !== undefined);
    return held.filter(({ effect }) => {
      const { attach, persists } = effects[effect.slice(id.length + 1)];
      return attach === undefined && (persists || !isAttached);
    });
  });
}

function enter(
  config: ResolvedConfig,
  id: "hero" | "foe",
  like: EntityState | undefined,
  maxHealth: number,
): Command[] {
  const shape = formOf(config, like);
  const outfit = outfitOf(config, like);
  const side = id === "hero" ? ({ role: "player" } as const) : ({ role: "enemy", position: { x: 1, y: 0 } } as const);
  const effects = [...new Set(outfit.map(({ effect }) => effect))];
  const stacked = outfit.filter(({ stacks }) => stacks > 1);
  return [
    { op: "spawn", id, ...side, ...(shape ? { shape } : { maxHealth }), tags: like?.tags ?? [], effects },
    ...stacked.map(
      ({ effect, stacks }): Command => ({ op: "signal", type: "apply", entity: id, effect, stacks: stacks - 1 }),
    ),
  ];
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
