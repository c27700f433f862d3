// The game's own movement, reach and AI.
import type { Host } from "hitwire/host";
import type { ViewEntity } from "hitwire/view";
import { type Scene, Vector3 } from "three";
import { Actor } from "./actor.ts";
import { collide } from "./arena.ts";
import { cast, HERO } from "./level.ts";
import { SWING_MS, SWORD_REACH } from "./slash.ts";

const HERO_SPEED = 6;
const ENEMY_SPEED = 2.2;
const SIGHT = 5;
/** The fallen lie this long, as a mod may raise them. */
const CORPSE_MS = 3000;

export interface Input {
  keys: ReadonlySet<string>;
  /** The way from the hero to a held pointer. */
  pointer: Vector3 | undefined;
}

interface Fighter {
  actor: Actor;
  entity: ViewEntity;
  team: string;
}

export function createGame(host: Host<Actor>, scene: Scene, announce: (outcome: string) => void) {
  const { world, view, presenter } = host;
  let swings = 0;

  const everyone = (): Fighter[] =>
    [...view.entities.values()].flatMap((entity) => {
      const actor = host.bodyOf(entity.id);
      return actor ? [{ actor, entity, team: world.get(entity.id).team }] : [];
    });

  const gap = (from: Actor, to: Actor) => from.position.distanceTo(to.position);

  function startCooldown(actor: Actor, durationMs: number): boolean {
    if (world.timeMs < actor.readyAtMs) return false;
    actor.readyAtMs = world.timeMs + durationMs;
    return true;
  }

  /** Moves along `way`, and not past its end. Returns whether it met a wall. */
  function walk(actor: Actor, way: Vector3, metres: number): boolean {
    if (way.lengthSq() === 0) return false;
    actor.face(way);
    return collide(actor.position.add(way.clampLength(0, metres)));
  }

  /** Enemies and summons alike. The hero's side sees the whole arena, but for mimics that hide. */
  function steer({ actor, entity }: Fighter, foes: Fighter[], seconds: number): void {
    const { id, role, control, appearance } = entity;
    const metres = ENEMY_SPEED * control.speedMultiplier * seconds;
    const seen = foes.filter((foe) => !foe.entity.appearance.prop);
    const [foe] = seen.sort((a, b) => gap(actor, a.actor) - gap(actor, b.actor));
    if (control.mode === "walk" && control.target) {
      const way = new Vector3().copy(control.target).sub(actor.position);
      if (walk(actor, way, metres)) world.signal({ type: "hitWall", entity: id });
    } else if (control.mode === "free" && foe) {
      const far = gap(actor, foe.actor) - appearance.scale / 2;
      if (far > SIGHT && role === "enemy") return;
      if (far > 0.8) walk(actor, foe.actor.position.clone().sub(actor.position), metres);
      else if (startCooldown(actor, 1000))
        world.damage({ source: id, target: foe.entity.id, amount: 6, tags: ["melee"] });
    }
  }

  /** A held pointer walks the hero that way, and swings at whoever comes in reach. */
  function obey({ actor, entity }: Fighter, foes: Fighter[], { keys, pointer }: Input, seconds: number): void {
    if (entity.control.mode !== "free") return;
    const held = (...codes: string[]) => Number(codes.some((code) => keys.has(code)));
    const x = held("KeyD", "ArrowRight") - held("KeyA", "ArrowLeft");
    const z = held("KeyS", "ArrowDown") - held("KeyW", "ArrowUp");
    walk(actor, pointer?.clone() ?? new Vector3(x, 0, z), HERO_SPEED * entity.control.speedMultiplier * seconds);
    const inReach = foes.filter((foe) => gap(actor, foe.actor) < SWORD_REACH + foe.entity.appearance.scale / 2);
    const swingsNow = keys.has("Space") || (pointer && inReach.length > 0);
    if (!swingsNow || !startCooldown(actor, 350)) return;
    actor.spin(360_000 / SWING_MS, SWING_MS);
    presenter.play({ type: "particles", effect: "slash", entity: HERO });
    const swing = { source: HERO, amount: entity.stats.power, attackId: ++swings, tags: ["melee"] };
    for (const foe of inReach) world.damage({ ...swing, target: foe.entity.id });
  }

  function dress(dtMs: number): void {
    for (const entity of view.entities.values()) {
      const actor = host.bodyOf(entity.id);
      actor?.dress(entity, Boolean(host.spriteOf(actor)), dtMs);
    }
  }

  return {
    restart(): void {
      host.paused = false;
      host.restart();
      announce("");
      for (const { position, ...spec } of cast) host.add(new Actor(scene, { x: 0, y: 0, z: 0, ...position }), spec);
      dress(0);
    },

    update(dtMs: number, input: Input): void {
      const all = everyone();
      for (const fighter of all) {
        const { actor, entity, team } = fighter;
        const foes = all.filter((other) => other.team !== team && other.entity.alive);
        if (entity.id !== HERO) steer(fighter, foes, dtMs / 1000);
        else {
          obey(fighter, foes, input, dtMs / 1000);
          announce(entity.alive ? (foes.length > 0 ? "" : "The arena is clear.") : "You fell.");
        }
        actor.advance(dtMs);
        actor.deadMs = entity.alive ? 0 : actor.deadMs + dtMs;
        if (actor.deadMs > CORPSE_MS && entity.id !== HERO) host.remove(actor);
      }
      host.step(dtMs);
      dress(dtMs);
    },
  };
}
