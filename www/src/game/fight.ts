// A scene being played on a world. The same intents and actions always give the same fight.
import { type Command, type DamageResult, type Hit, HitwireError, type Id, type Output, type World } from "hitwire";
import { createView, type ViewEntity } from "hitwire/view";
import { ROWS, type Rows } from "../rows.ts";
import { interrupt, steerFoe } from "./foe.ts";
import {
  type Actor,
  type Creature,
  type Fight,
  FRAME_MS,
  type Intent,
  NEW_RUN,
  PLAYER,
  type Point,
  type Progress,
  SAFE_FRAMES,
  type Script,
} from "./model.ts";
import { confine, distance, separate, terrainAt, travel, wallsOf } from "./physics.ts";
import { steerPlayer } from "./player.ts";
import { answerPush, answerSummons } from "./requests.ts";
import { numbered, withinConfig } from "./specs.ts";

const CORPSE_FRAMES = 70;
const RETURN_FRAMES = 150;
const CROWD_TURNS = 15;
/** A body that holds still is hard to shove, so that props stay where they stand. */
const HELD_WEIGHT = 1000;

export interface Witness {
  called(command: Command, result: unknown): void;
  willHit(hit: Hit): void;
}

export interface Checkpoint {
  readonly snapshot: string;
  readonly progress: Progress;
  readonly actors: readonly Actor[];
}

function copyOf(actor: Actor): Actor {
  return { ...actor, told: { ...actor.told } };
}

function isFoe(actor: Actor): boolean {
  return actor.id !== PLAYER && !actor.creature.isAlly;
}

/** Thousandths are plenty, and they keep an exported fight short. */
function rounded(value: number): number {
  return Math.round(value * 1000) / 1000 + 0;
}

export class LiveFight implements Fight {
  readonly script: Script;
  readonly world: World;
  readonly view = createView();
  readonly actors = new Map<Id, Actor>();
  witness: Witness | null = null;
  /** Whom foes go for: the player and its allies, as this frame began. */
  friends: readonly Actor[] = [];
  progress: Progress = {
    frame: 0,
    random: 1,
    spawned: 0,
    swings: 0,
    kills: 0,
    wave: 0,
    lull: 0,
    inBattle: false,
    drops: [],
    found: null,
    rows: ROWS,
    safeFrame: 0,
    run: NEW_RUN,
  };

  constructor(script: Script, world: World) {
    this.script = script;
    this.world = world;
    this.view.follow(world);
    world.subscribe((output) => this.#obey(output));
  }

  get player(): Actor {
    return this.actors.get(PLAYER) as Actor;
  }

  entity(actor: Actor): ViewEntity {
    return this.view.entities.get(actor.id) as ViewEntity;
  }

  /** The living, less the player and its allies. */
  foes(): Actor[] {
    return [...this.actors.values()].filter((actor) => isFoe(actor) && actor.diedFrame === null);
  }

  /** A mimic that still looks like a prop does not count. */
  nearestFoe(from: Point): Actor | undefined {
    let nearest: Actor | undefined;
    for (const foe of this.foes()) {
      if (nearest && distance(from, foe) >= distance(from, nearest)) continue;
      if (!this.entity(foe).appearance.prop) nearest = foe;
    }
    return nearest;
  }

  /** From 0 up to 1, for the host's own choices. The mechanics roll in the world. */
  random(): number {
    this.progress.random = (Math.imul(this.progress.random, 1664525) + 1013904223) >>> 0;
    return this.progress.random / 2 ** 32;
  }

  /** An edited config can make the world refuse a scene's call. That gives `null`, and the fight goes on. */
  call(command: Command): unknown {
    try {
      const result = this.world.run(command);
      this.witness?.called(command, result);
      return result;
    } catch (error) {
      if (!(error instanceof HitwireError)) throw error;
      // The call was made, and a renderer's fault must not change the fight.
      if (error.code === "listener_failed") {
        reportError(error.cause);
        return error.result;
      }
      this.witness?.called(command, { error: { code: error.code, path: error.path, message: error.message } });
      return null;
    }
  }

  hit(hit: Hit): DamageResult | null {
    this.witness?.willHit(hit);
    return this.call({ op: "damage", ...hit }) as DamageResult | null;
  }

  spawn(creature: Creature, post: Point, name?: Id): void {
    const turn = ++this.progress.spawned;
    const id = name ?? `${creature.spec.kind}-${turn}`;
    const { traits } = creature;
    const spec = numbered(creature.spec, id);
    const position = { x: rounded(post.x), y: rounded(post.y) };
    const actor: Actor = {
      id,
      creature,
      turn,
      post: position,
      goal: position,
      x: position.x,
      y: position.y,
      vx: 0,
      vy: 0,
      pushX: 0,
      pushY: 0,
      slide: null,
      aim: post.x > this.script.width / 2 ? Math.PI : 0,
      radius: traits.radius,
      reach: traits.radius + traits.reach,
      swingMs: null,
      strikeFrame: null,
      readyFrame: 0,
      dashReadyFrame: 0,
      diedFrame: null,
      detour: 0,
      look: creature.look,
      isElite: creature.loot !== undefined,
      lair: spec.disguise && { radius: spec.disguise.radius, ...position },
      told: { ...position, terrain: null, groundAhead: true },
    };
    this.actors.set(id, actor);
    const isIn =
      this.call({ op: "spawn", id, ...spec, position }) ??
      this.call({ op: "spawn", id, ...withinConfig(spec, this.world), position });
    if (!isIn) this.actors.delete(id);
    // The world leaves a latecomer out of the battle.
    else if (this.progress.inBattle) this.call({ op: "signal", type: "battleStarted", entity: id });
  }

  despawn(actor: Actor): void {
    this.call({ op: "despawn", id: actor.id });
    this.actors.delete(actor.id);
  }

  /** Sets the scene's cast on an empty world. */
  begin(seed: number, rows: Rows): void {
    this.progress.rows = rows;
    this.progress.random = seed >>> 0;
    this.script.start(this);
    const walls = wallsOf(this.script);
    if (walls.length > 0) this.call({ op: "setWalls", walls });
  }

  /** Runs one frame. */
  advance(intent: Intent): void {
    this.progress.frame++;
    const isSafe = this.progress.frame < this.progress.safeFrame;
    this.friends = [...this.actors.values()].filter((actor) => (actor.id === PLAYER ? !isSafe : !isFoe(actor)));
    const living: Actor[] = [];
    for (const actor of [...this.actors.values()]) {
      actor.vx = 0;
      actor.vy = 0;
      if (actor.diedFrame === null) {
        this.#steer(actor, intent);
        living.push(actor);
      } else this.#bury(actor, this.progress.frame - actor.diedFrame);
      travel(actor);
    }
    separate(this.script, living, (actor) =>
      this.entity(actor).control.mode === "hold" ? HELD_WEIGHT : actor.creature.traits.weight,
    );
    for (const actor of this.actors.values()) this.#settle(actor);
    this.script.eachFrame?.(this);
    this.call({ op: "tick", dtMs: FRAME_MS });
  }

  save(): Checkpoint {
    const actors = [...this.actors.values()].map(copyOf);
    return { snapshot: this.world.snapshot(), progress: { ...this.progress }, actors };
  }

  /** Takes up a checkpoint's bodies. The world must be at its snapshot. */
  resume({ progress, actors }: Checkpoint): void {
    this.progress = { ...progress };
    this.actors.clear();
    for (const actor of actors) this.actors.set(actor.id, copyOf(actor));
  }

  #steer(actor: Actor, intent: Intent): void {
    const { control, appearance } = this.entity(actor);
    const { traits } = actor.creature;
    actor.radius = traits.radius * Math.min(appearance.scale, 4);
    actor.reach = actor.radius + traits.reach;
    if (actor.id === PLAYER) steerPlayer(this, intent, control);
    else steerFoe(this, actor, control);
  }

  #bury(actor: Actor, frames: number): void {
    const { returns, deadFrames } = actor.creature.traits;
    if (frames < (deadFrames ?? (returns && actor.id !== PLAYER ? RETURN_FRAMES : CORPSE_FRAMES))) return;
    if (returns === "respawned") {
      actor.diedFrame = null;
      this.call({ op: "respawn", id: actor.id, position: actor.post });
      if (actor.id === PLAYER) this.progress.safeFrame = this.progress.frame + SAFE_FRAMES;
      return;
    }
    this.despawn(actor);
    if (returns) this.spawn(actor.creature, actor.post, actor.id);
  }

  /** Keeps a body on open ground, and tells the world where that is. */
  #settle(actor: Actor): void {
    const { id, told } = actor;
    const metWall = confine(this.script, actor);
    if (this.script.crowded && id !== PLAYER && (this.progress.frame + actor.turn) % CROWD_TURNS !== 0) return;
    const [x, y] = [rounded(actor.x), rounded(actor.y)];
    if (x !== told.x || y !== told.y) {
      Object.assign(told, { x, y });
      this.world.move(id, x, y);
    }
    const { control, appearance } = this.entity(actor);
    if (metWall && control.mode === "walk") this.call({ op: "signal", type: "hitWall", entity: id });
    if (appearance.shape === null) return;
    const terrain = terrainAt(this.script, actor);
    if (terrain === told.terrain) return;
    told.terrain = terrain;
    this.call({ op: "update", id, shape: { terrain } });
  }

  #obey({ events, directives }: Output): void {
    for (const event of events) {
      this.script.hear?.(this, event);
      if (event.type === "pushRequested") answerPush(this, event);
      if (event.type === "summonRequested") answerSummons(this, event);
      if (event.type !== "died" && event.type !== "vitals") continue;
      const actor = this.actors.get(event.entity);
      if (!actor) continue;
      if (event.type === "vitals" && event.alive) {
        // A foe that a rule revives has not been defeated.
        if (actor.diedFrame !== null && isFoe(actor)) this.progress.kills = Math.max(0, this.progress.kills - 1);
        actor.diedFrame = null;
      } else if (actor.diedFrame === null) {
        actor.diedFrame = this.progress.frame;
        interrupt(actor);
        if (event.type === "died" && isFoe(actor)) this.progress.kills++;
      }
    }
    for (const directive of directives) {
      if (directive.type !== "flip" && directive.type !== "teleport") continue;
      const actor = this.actors.get(directive.entity);
      if (!actor) continue;
      if (directive.type === "flip") actor.aim = Math.PI - actor.aim;
      else {
        const { x, y } = directive.position;
        Object.assign(actor, { x, y, vx: 0, vy: 0, pushX: 0, pushY: 0, slide: null });
        Object.assign(actor.told, { x, y });
      }
    }
  }
}
