// The host's half of the game: movement, reach and AI.
import type { Id, World } from "hitwire";
import type { ViewEntity } from "hitwire/view";
import { Vector3 } from "three";
import type { Actor } from "./actor.ts";
import { collide } from "./arena.ts";
import type { Connection } from "./glue.ts";
import { cast, HERO } from "./level.ts";
import { SWING_MS, SWORD_REACH } from "./slash.ts";

const HERO_SPEED = 6;
const ENEMY_SPEED = 2.2;
const SIGHT = 5;

export function createGame(
  world: World,
  { view, actors, presenter, tick }: Connection,
  announce: (outcome: string) => void,
) {
  const readyAtMs = new Map<Id, number>();
  const buriedAtMs = new Map<Id, number>();
  let swings = 0;

  view.bind({
    events: {
      damaged: (_, { entity }) => presenter.play({ type: "sound", sound: "hit", entity, volume: 0.5 }),
      died(_, { entity, timeMs }) {
        if (entity === HERO) announce("You fell. Press R.");
        else buriedAtMs.set(entity, timeMs + 1500);
      },
    },
  });

  function startCooldown(id: Id, durationMs: number): boolean {
    if (world.timeMs < (readyAtMs.get(id) ?? 0)) return false;
    readyAtMs.set(id, world.timeMs + durationMs);
    return true;
  }

  /** Moves along `way`, and not past its end. Returns whether it met a wall. */
  function walk(actor: Actor, way: Vector3, metres: number): boolean {
    if (way.lengthSq() === 0) return false;
    actor.face(way);
    return collide(actor.position.add(way.clampLength(0, metres)));
  }

  function steer({ id, control, appearance }: ViewEntity, actor: Actor, hero: Actor, seconds: number): void {
    const metres = ENEMY_SPEED * control.speedMultiplier * seconds;
    if (control.mode === "walk" && control.target) {
      const way = new Vector3().copy(control.target).sub(actor.position);
      if (walk(actor, way, metres)) world.signal({ type: "hitWall", entity: id });
    } else if (control.mode === "free" && view.entities.get(HERO)?.alive) {
      const way = hero.position.clone().sub(actor.position);
      const gap = way.length() - appearance.scale / 2;
      if (gap > SIGHT) return;
      if (gap > 0.8) walk(actor, way, metres);
      else if (startCooldown(id, 1000)) world.damage({ source: id, target: HERO, amount: 6 });
    }
  }

  function swing(hero: Actor): void {
    if (!startCooldown(HERO, 350)) return;
    hero.spin(360_000 / SWING_MS, SWING_MS);
    presenter.play({ type: "particles", effect: "slash", entity: HERO });
    const attackId = ++swings;
    for (const [target, { position, lift }] of actors) {
      const isInReach = position.distanceTo(hero.position) < SWORD_REACH + lift.scale.x / 2;
      if (target !== HERO && isInReach) world.damage({ source: HERO, target, amount: 16, attackId });
    }
  }

  function obey(keys: ReadonlySet<string>, hero: Actor, seconds: number): void {
    const control = view.entities.get(HERO)?.control;
    if (control?.mode !== "free") return;
    const held = (...codes: string[]) => Number(codes.some((code) => keys.has(code)));
    const x = held("KeyD", "ArrowRight") - held("KeyA", "ArrowLeft");
    const z = held("KeyS", "ArrowDown") - held("KeyW", "ArrowUp");
    walk(hero, new Vector3(x, 0, z), HERO_SPEED * control.speedMultiplier * seconds);
    if (keys.has("Space")) swing(hero);
    if (keys.has("KeyQ")) world.signal({ type: "custom", name: "stomp", entity: HERO });
  }

  return {
    restart(): void {
      world.clear();
      announce("");
      readyAtMs.clear();
      buriedAtMs.clear();
      for (const entity of cast) world.spawn(entity);
    },

    update(dtMs: number, keys: ReadonlySet<string>): void {
      const hero = actors.get(HERO);
      if (!hero) return;
      obey(keys, hero, dtMs / 1000);
      for (const [id, actor] of actors) {
        const entity = view.entities.get(id);
        if (entity?.role === "enemy") steer(entity, actor, hero, dtMs / 1000);
      }
      for (const [id, timeMs] of buriedAtMs) {
        if (world.timeMs < timeMs) continue;
        buriedAtMs.delete(id);
        world.despawn(id);
        if (actors.size === 1) announce("The arena is clear. Press R.");
      }
      tick(dtMs);
    },
  };
}
