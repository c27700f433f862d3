// A small game that knows no mod: it has bodies and a frame loop, and answers pushes and summons.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { createWorldSync } from "hitwire";

const AXES = ["x", "y", "z"];

function readPacks(folder) {
  const url = new URL(`../mechanics/${folder}/`, import.meta.url);
  return readdirSync(url).map((file) => JSON.parse(readFileSync(new URL(file, url), "utf8")));
}

/** One pack for each mechanic. */
export const mechanicPacks = readPacks("packs");
/** The statuses and items that the mechanics' games have of their own. */
export const gamePacks = readPacks("games");

export function assertNear(actual, expected, tolerance = 1e-6) {
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not within ${tolerance} of ${expected}`);
}

class Game {
  events = [];
  #pushes = [];
  #summoned = 0;

  constructor(world) {
    this.world = world;
    world.subscribe(({ events }) => {
      for (const event of events) this.#hear(event);
    });
  }

  #hear(event) {
    this.events.push(event);
    if (event.type === "summonRequested") this.world.spawn({ id: `summon${++this.#summoned}`, ...event.spec });
    if (event.type === "vanished") this.world.despawn(event.entity);
    if (event.type !== "pushRequested") return;
    if (event.durationMs === 0) this.#shift(event.entity, event.offset, 1);
    else this.#pushes.push({ ...event, leftMs: event.durationMs });
  }

  #shift(id, offset, fraction) {
    const { position } = this.world.get(id);
    this.world.move(id, ...AXES.map((axis) => position[axis] + (offset[axis] ?? 0) * fraction));
  }

  player(id, spec) {
    this.world.spawn({ id, role: "player", maxHealth: 100, ...spec });
  }

  enemy(id, spec) {
    this.world.spawn({ id, role: "enemy", maxHealth: 100, ...spec });
  }

  /** Returns the hit's amount, which is 0 if it was blocked. */
  hit(source, target, amount, ...tags) {
    return this.world.damage({ source, target, amount, tags }).amount;
  }

  apply(entity, effect, more) {
    this.world.signal({ type: "apply", entity, effect, ...more });
  }

  custom(name, entity, more) {
    this.world.signal({ type: "custom", name, entity, ...more });
  }

  /** Everyone takes this many turns. */
  turns(count) {
    for (let turn = 0; turn < count; turn++) {
      this.world.signal({ type: "turnStart" });
      this.world.signal({ type: "turnEnd" });
    }
  }

  /** Frames last 1 ms, so that an example's times can be checked as they are written. */
  run(ms) {
    for (let frame = 0; frame < ms; frame++) {
      this.#pushes = this.#pushes.filter((push) => push.leftMs > 0 && this.isAlive(push.entity));
      for (const push of this.#pushes) {
        this.#shift(push.entity, push.offset, Math.min(1, push.leftMs--) / push.durationMs);
      }
      this.world.tick(1);
    }
  }

  isAlive(id) {
    return this.world.has(id) && this.world.get(id).alive;
  }

  health(id) {
    return this.world.get(id).health;
  }

  stacks(id, effect) {
    const instances = this.world.get(id).effects.filter((instance) => instance.effect === effect);
    return instances.reduce((sum, { stacks }) => sum + stacks, 0);
  }

  sent(type) {
    return this.events.filter((event) => event.type === type);
  }

  /** The ids of the living entities of a kind. */
  living(kind) {
    return this.world.ids().filter((id) => this.isAlive(id) && this.world.get(id).kind === kind);
  }
}

/** A game with one mechanic's pack. The test fails if the pack warns at load or skips any work. */
export function play(t, id, { params, ...config } = {}) {
  const packs = [...gamePacks, mechanicPacks.find((pack) => pack.id === id)];
  const game = new Game(createWorldSync({ seed: 1, packs, packParams: params && { [id]: params }, ...config }));
  assert.deepEqual(game.world.warnings, []);
  t.after(() => {
    game.world.dispose();
    assert.deepEqual(game.sent("packProblem"), []);
  });
  return game;
}
