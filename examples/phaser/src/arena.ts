// The game: input, AI, weapons, waves and the menu keys.
import type { EntitySpec, Hit, SummonSpec } from "hitwire";
import type { Host } from "hitwire/host";
import type { ViewEntity } from "hitwire/view";
import Phaser from "phaser";
import { Actor } from "./actor";
import { makeTextures } from "./assets";
import {
  ARROW_SPEED,
  CORPSE_MS,
  HEIGHT,
  HERO,
  HERO_START,
  KINDS,
  type Kind,
  kindOf,
  MIMIC,
  MOST_ACTORS,
  PILLARS,
  WALLS,
  WAVE,
  type Wave,
  WIDTH,
} from "./level";
import { type Credit, readSave, type Shot, writeSave } from "./save";
import { whenOver } from "./scene-life";

type Arrow = Phaser.Physics.Arcade.Image & { shot: Shot };
type Point = { x: number; y: number };

const CLEAVE_HALF_ANGLE = Math.PI * 0.4;

function say(text: string): void {
  (document.getElementById("status") as HTMLElement).textContent = text;
}

export class Arena extends Phaser.Scene {
  wave = WAVE;
  host!: Host<Actor>;
  pool!: Phaser.Physics.Arcade.Group;
  arrows!: Phaser.Physics.Arcade.Group;
  private cursors: Phaser.Types.Input.Keyboard.CursorKeys | undefined;

  get hero(): Actor {
    return this.host.bodyOf(HERO) as Actor;
  }

  get actors(): Actor[] {
    return this.pool.getMatching("active", true) as Actor[];
  }

  create({ wave = this.wave }: { wave?: Wave }): void {
    if (!this.textures.exists("hero")) makeTextures(this);
    this.wave = wave;
    this.add.image(0, 0, "floor").setOrigin(0);
    this.physics.world.setBounds(0, 0, WIDTH, HEIGHT);
    this.arrows = this.physics.add.group({ classType: Phaser.Physics.Arcade.Image, defaultKey: "arrow" });
    this.pool = this.physics.add.group({ classType: Actor, defaultKey: "hero", collideWorldBounds: true });
    this.addColliders();
    this.listen();
    // After physics has moved the sprites.
    this.events.on(Phaser.Scenes.Events.POST_UPDATE, this.tick, this);
    whenOver(this, () => {
      this.events.off(Phaser.Scenes.Events.POST_UPDATE, this.tick, this);
      this.host.restart();
    });
    this.spawn("hero", HERO_START);
    this.begin("");
  }

  override update(_time: number, deltaMs: number): void {
    const { hero } = this;
    if (!hero.entity.alive) this.host.world.respawn(HERO, HERO_START);
    for (const actor of this.actors) if (actor.motion.deadMs > CORPSE_MS) this.host.remove(actor);
    if (this.foesOf(hero).length === 0) for (const { kind, x, y } of this.wave) this.spawn(kind, { x, y });
    for (const actor of this.actors) if (actor.active) this.steer(actor, deltaMs);
    for (const arrow of this.flying()) {
      if (!this.physics.world.bounds.contains(arrow.x, arrow.y)) arrow.disableBody(true, true);
    }
  }

  summon(spec: SummonSpec): void {
    if (this.actors.length < MOST_ACTORS) this.enter(spec, spec.position);
  }

  private begin(status: string): void {
    this.host.world.setWalls(WALLS);
    this.cameras.main.setZoom(1.5).setBounds(0, 0, WIDTH, HEIGHT).startFollow(this.hero, true, 0.15, 0.15);
    say(status);
  }

  private tick(_time: number, deltaMs: number): void {
    this.host.step(deltaMs);
    for (const actor of this.actors) actor.dress(Boolean(this.host.spriteOf(actor)));
  }

  /** Runs the game's own AI or input, if the world leaves the actor free. */
  private steer(actor: Actor, deltaMs: number): void {
    const { mode, target } = actor.entity.control;
    actor.setVelocity(0).setPushable(mode !== "hold");
    if (mode === "walk" && target) actor.walkTo(target);
    else if (mode === "free" && actor === this.hero) this.obey();
    else if (mode === "free") this.hunt(actor);
    actor.advance(deltaMs);
  }

  /** A walk home has no time limit, so the world must hear when something is in the way. */
  private bump({ entity }: Actor): void {
    if (entity.control.mode === "walk") this.host.world.signal({ type: "hitWall", entity: entity.id });
  }

  private credit({ entity: { id } }: Actor): Credit {
    return { source: id, sourceLife: this.host.world.get(id).life };
  }

  /** The game's armour comes off after the attacker's multipliers, and always lets 1 through. */
  private hit({ entity, active }: Actor, hit: Omit<Hit, "target">): void {
    if (active)
      this.host.world.damage({ tags: ["melee"], ...hit, target: entity.id, reduction: entity.stats.armor, minimum: 1 });
  }

  private addColliders(): void {
    const { pool, arrows, physics } = this;
    const pillars = physics.add.staticGroup();
    for (const { x, y } of PILLARS) pillars.create(x, y, "pillar");
    physics.add.collider(pool, pool);
    physics.add.collider(pool, pillars, (actor) => this.bump(actor as Actor));
    physics.add.overlap(arrows, pillars, (arrow) => (arrow as Arrow).disableBody(true, true));
    physics.add.overlap(arrows, pool, (arrow, actor) => this.land(arrow as Arrow, actor as Actor));
  }

  private listen(): void {
    this.cursors = this.input.keyboard?.createCursorKeys();
    const commands: Record<string, () => void> = {
      Space: () => this.heroAttack(() => this.cleave()),
      KeyF: () => this.heroAttack(() => this.shoot(this.hero)),
      KeyP: () => this.togglePause(),
      KeyS: () => this.attempt("save", () => this.save()),
      KeyL: () => this.attempt("load", () => this.restore()),
      KeyR: () => this.restart(),
    };
    // On the window, as a paused scene hears no keys.
    const onKey = ({ code, repeat, ctrlKey, metaKey }: KeyboardEvent) => {
      if (!repeat && !ctrlKey && !metaKey) commands[code]?.();
    };
    const onClick = ({ target }: Event) => {
      const button = (target as Element).closest("button");
      // Or Space would press it again.
      button?.blur();
      commands[button?.value ?? ""]?.();
    };
    const listening = new AbortController();
    window.addEventListener("keydown", onKey, { signal: listening.signal });
    document.getElementById("commands")?.addEventListener("click", onClick, { signal: listening.signal });
    whenOver(this, () => listening.abort());
  }

  private spawn(kind: Kind, position: Point): void {
    const role = kind === "hero" ? "player" : "enemy";
    const disguise = kind === "mimic" ? MIMIC : undefined;
    this.enter({ kind, name: kind, role, disguise, maxHealth: KINDS[kind].maxHealth }, position);
  }

  /** Spawns under the lowest free id, with its kind's stats unless it has its own. */
  private enter(spec: Omit<EntitySpec, "id">, { x, y }: Point): void {
    let id = 0;
    while (this.host.world.has(id)) id++;
    const actor: Actor = this.pool.get(x, y).wake(x, y);
    this.embody(
      actor,
      this.host.add(actor, { ...spec, id, stats: { ...KINDS[kindOf(spec.kind)].stats, ...spec.stats } }),
    );
  }

  private embody(actor: Actor, entity: ViewEntity): Actor {
    // A mod may have made it vanish at once.
    if (actor.active) Object.assign(actor, { entity, team: this.host.world.get(entity.id).team }).dress(false);
    return actor;
  }

  /** A held pointer walks the hero there, and cleaves at whoever comes in reach. */
  private obey(): void {
    const {
      hero,
      cursors,
      input: { activePointer },
    } = this;
    const x = Number(cursors?.right.isDown) - Number(cursors?.left.isDown);
    const y = Number(cursors?.down.isDown) - Number(cursors?.up.isDown);
    if (x || y) hero.walk(Math.atan2(y, x));
    if (!activePointer.isDown) return;
    const goal = this.cameras.main.getWorldPoint(activePointer.x, activePointer.y);
    if (goal.distance(hero) > 8) hero.walkTo(goal);
    const foe = this.nearestFoe(hero);
    if (!foe || hero.gapTo(foe) > 0) return;
    hero.motion.facing = hero.angleTo(foe);
    this.heroAttack(() => this.cleave());
  }

  private foesOf({ team }: Actor): Actor[] {
    return this.actors.filter((other) => other.team !== team && other.entity.alive);
  }

  /** A mimic that hides is not noticed. */
  private nearestFoe(actor: Actor): Actor | undefined {
    const seen = this.foesOf(actor).filter(({ entity }) => !entity.appearance.prop);
    return seen.sort((a, b) => actor.gapTo(a) - actor.gapTo(b))[0];
  }

  /** Enemies and summons alike. */
  private hunt(actor: Actor): void {
    const { host } = this;
    const { id, kind, stats } = actor.entity;
    const foe = this.nearestFoe(actor);
    if (!foe) return;
    actor.motion.facing = actor.angleTo(foe);
    if (actor.gapTo(foe) > 0) {
      actor.walk(actor.motion.facing);
      if (actor.tryDash(host.world.timeMs, actor.gapTo(foe)))
        host.presenter.play({ type: "particles", entity: id, effect: "dust", color: 0xffc66b, count: 8 });
    } else if (actor.tryAttack(host.world.timeMs)) {
      if (kind === "archer") this.shoot(actor);
      else this.hit(foe, { ...this.credit(actor), amount: stats.power });
    }
  }

  private heroAttack(attack: () => void): void {
    if (this.sys.isActive() && this.hero.tryAttack(this.host.world.timeMs)) attack();
  }

  private cleave(): void {
    const { hero, host } = this;
    const isAhead = (actor: Actor) =>
      Math.abs(Phaser.Math.Angle.Wrap(hero.angleTo(actor) - hero.motion.facing)) <= CLEAVE_HALF_ANGLE;
    const targets = this.foesOf(hero).filter((foe) => hero.gapTo(foe) <= 0 && isAhead(foe));
    // One attackId makes the hits one swing, with one Black Flash roll. The cooldown makes the time unique.
    const attackId = Math.round(host.world.timeMs);
    const swing = { ...this.credit(hero), amount: hero.entity.stats.power, attackId };
    this.showSlash(hero);
    for (const target of targets) this.hit(target, swing);
  }

  private showSlash({ x, y, motion, kind: { reach } }: Actor): void {
    const blade = this.add.graphics({ x, y }).setDepth(3).setRotation(motion.facing);
    blade.fillStyle(0xdff4ff, 0.22).slice(0, 0, reach, -CLEAVE_HALF_ANGLE, CLEAVE_HALF_ANGLE).fillPath();
    blade.lineStyle(3, 0xffffff).beginPath().arc(0, 0, reach, -CLEAVE_HALF_ANGLE, CLEAVE_HALF_ANGLE).strokePath();
    const fade = () => (blade.alpha > 0.15 ? blade.setAlpha(blade.alpha - 0.1) : blade.destroy());
    this.time.addEvent({ delay: 20, repeat: 9, callback: fade });
    this.host.presenter.play({ type: "sound", sound: "swing", volume: 0.4 });
  }

  private shoot(actor: Actor): void {
    const { x, y, motion, entity, team } = actor;
    const credit = this.credit(actor);
    this.launch({ x, y, angle: motion.facing, amount: entity.stats.power, byHero: team === this.hero.team, credit });
  }

  private launch(shot: Shot): void {
    const arrow: Arrow = this.arrows.get(shot.x, shot.y);
    arrow.shot = shot;
    arrow.setBodySize(6, 6).enableBody(true, shot.x, shot.y, true, true).setRotation(shot.angle).setDepth(3);
    arrow.setVelocity(Math.cos(shot.angle) * ARROW_SPEED, Math.sin(shot.angle) * ARROW_SPEED);
  }

  private land(arrow: Arrow, target: Actor): void {
    const { byHero, credit, amount } = arrow.shot;
    if (!arrow.active || !target.active || byHero === (target.team === this.hero.team)) return;
    arrow.disableBody(true, true);
    this.hit(target, { ...credit, amount, tags: ["ranged"] });
  }

  private flying(): Arrow[] {
    return this.arrows.getMatching("active", true) as Arrow[];
  }

  private togglePause(): void {
    this.host.paused = !this.host.paused;
    say(this.host.paused ? "Paused." : "");
  }

  private restart(): void {
    this.host.paused = false;
    this.scene.restart({});
  }

  private save(): void {
    writeSave({
      snapshot: this.host.save(),
      actors: this.actors.map(({ entity, motion }) => ({ id: entity.id, ...motion })),
      arrows: this.flying().map(({ shot, x, y }) => ({ ...shot, x, y })),
    });
    say("Saved.");
  }

  /** The host refuses a bad save before it changes anything. Today's mods hold, not the save's. */
  private restore(): void {
    const { host } = this;
    const { snapshot, actors, arrows } = readSave();
    host.load(snapshot, (entity, { x, y }) => this.embody(this.pool.get(x, y).wake(x, y), entity));
    // A snapshot of format 1 is from before the game had stats.
    if (JSON.parse(snapshot).format === 1)
      for (const { entity, kind } of this.actors) host.world.update(entity.id, { baseStats: kind.stats });
    for (const { id, ...motion } of actors) Object.assign(host.bodyOf(id)?.motion ?? {}, motion);
    for (const arrow of this.flying()) arrow.disableBody(true, true);
    for (const shot of arrows) this.launch(shot);
    host.paused = false;
    this.begin("Loaded.");
  }

  private attempt(verb: string, action: () => void): void {
    try {
      action();
    } catch (error) {
      say(`Could not ${verb}: ${(error as Error).message}`);
    }
  }
}
