// The game: bodies, steering and who strikes whom. What a strike does is up to the world and its mods.
import type { World } from "hitwire";
import { createView } from "hitwire/view";
import { around, HEIGHT, type Intent, type Point, packPlaces, REACH, TICK_MS, WIDTH } from "../protocol.js";

const PLAYER = { role: "player", maxHealth: 100, speed: 130, damage: 10, cooldownMs: 400 } as const;
const SLIME = { role: "enemy", maxHealth: 100, speed: 45, damage: 2, cooldownMs: 1200 } as const;
const SIGHT = 110;
const BITE_RANGE = 32;
const RESPAWN_MS = 3000;
const KILLS_FOR_AN_OFFER = 3;
const GOLDEN_ANGLE = 2.399963;
export const IDLE: Intent = { x: 0, y: 0, attack: false };

interface Fighter {
  readonly id: string;
  readonly breed: typeof PLAYER | typeof SLIME;
  readonly body: Point;
  readonly home: Point;
  /** The side from which it closes in, so that a crowd spreads out. */
  readonly angle: number;
  intent: Intent;
  /** When it may next strike or, if it is dead, rise. */
  readyMs: number;
  kills: number;
}

const distance = (a: Point, b: Point) => Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2);
const clamp = (value: number, max: number) => Math.max(0, Math.min(max, value));

export class Arena {
  private readonly fighters = new Map<string, Fighter>();
  /** Reading health and control from a view costs no call into the world. */
  private readonly view = createView();
  private spawns = 0;
  private swings = 0;

  constructor(
    private readonly world: World,
    enemies: number,
  ) {
    this.view.follow(world);
    this.view.bind({
      add: ({ id }) => this.fighters.get(String(id)),
      events: {
        died: (fighter, { timeMs, killer }) => {
          if (fighter) fighter.readyMs = timeMs + RESPAWN_MS;
          const victor = this.fighters.get(String(killer));
          if (victor?.breed === PLAYER && victor.kills++ % KILLS_FOR_AN_OFFER === 0)
            world.offer({ entity: victor.id, pool: "upgrade" });
        },
      },
    });
    for (let n = 0; n < enemies; n++) this.add(`e${n}`, "Slime", SLIME, 35 + 165 * Math.sqrt(n / enemies));
  }

  addPlayer(id: string, name: string): void {
    this.add(id, name, PLAYER, 25);
  }

  /** Every body is in everyone's sight here. With `sees`, send each player the places of only those that it has. */
  places(): Uint8Array {
    return packPlaces(this.view.entities.keys(), (id) => (this.fighters.get(String(id)) as Fighter).body);
  }

  remove(id: string): void {
    this.world.despawn(id);
    this.fighters.delete(id);
  }

  /** Only the latest intent counts, so sending more of them makes nobody faster. */
  intend(id: string, intent: Intent): void {
    const fighter = this.fighters.get(id);
    if (fighter) fighter.intent = intent;
  }

  step(): void {
    const now = this.world.timeMs;
    const living = [...this.fighters.values()].filter(({ id }) => this.view.entities.get(id)?.alive);
    const players = living.filter(({ breed }) => breed === PLAYER);
    const slimes = living.filter(({ breed }) => breed === SLIME);

    for (const fighter of this.fighters.values()) {
      const entity = this.view.entities.get(fighter.id);
      if (!entity) continue;
      const { mode, target, speedMultiplier } = entity.control;
      if (!entity.alive && now >= fighter.readyMs) this.revive(fighter);
      if (mode === "hold") continue;

      const isPlayer = fighter.breed === PLAYER;
      if (mode === "walk" && target) fighter.intent = toward(fighter.body, target, false);
      else if (!isPlayer) fighter.intent = think(fighter, players, now);
      this.walk(fighter, speedMultiplier);
      if (fighter.intent.attack && now >= fighter.readyMs) this.strike(fighter, isPlayer ? slimes : players, now);
    }
    this.world.tick(TICK_MS);
  }

  private add(id: string, name: string, breed: Fighter["breed"], radius: number): void {
    const angle = this.spawns++ * GOLDEN_ANGLE;
    const home = { x: WIDTH / 2 + Math.cos(angle) * radius * 1.6, y: HEIGHT / 2 + Math.sin(angle) * radius };
    const body = { ...home };
    this.fighters.set(id, { id, breed, body, home, angle, intent: IDLE, readyMs: 0, kills: 0 });
    this.world.spawn({ id, name, role: breed.role, maxHealth: breed.maxHealth, radius: 10, position: home });
  }

  private revive({ id, body, home }: Fighter): void {
    Object.assign(body, home);
    this.world.respawn(id, home);
  }

  private walk({ id, body, breed, intent }: Fighter, speedMultiplier: number): void {
    if (intent.x === 0 && intent.y === 0) return;
    const stride = (breed.speed * speedMultiplier * TICK_MS) / 1000 / Math.max(1, distance(intent, IDLE));
    body.x = clamp(body.x + intent.x * stride, WIDTH);
    body.y = clamp(body.y + intent.y * stride, HEIGHT);
    this.world.move(id, body.x, body.y);
  }

  private strike(fighter: Fighter, foes: Fighter[], now: number): void {
    fighter.readyMs = now + fighter.breed.cooldownMs;
    const swing = { source: fighter.id, amount: fighter.breed.damage, attackId: this.swings++ };
    for (const foe of foes) {
      if (distance(fighter.body, foe.body) <= REACH) this.world.damage({ ...swing, target: foe.id });
    }
  }
}

function toward(from: Point, to: Point, attack: boolean): Intent {
  // It slows over the last few pixels, so as not to overshoot.
  const length = Math.max(8, distance(from, to));
  return { x: (to.x - from.x) / length, y: (to.y - from.y) / length, attack };
}

function think({ body, home, angle }: Fighter, players: Fighter[], now: number): Intent {
  const prey = players.find((player) => distance(home, player.body) < SIGHT);
  if (!prey) return toward(body, around(home, angle + now / 900, 16), false);
  return toward(body, around(prey.body, angle + now / 4000, 28), distance(body, prey.body) <= BITE_RANGE);
}
