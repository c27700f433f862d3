// The game: input, AI, weapons, waves and the menu keys.
import { createWorldSync, type Id } from "hitwire";
import type { ModLibrary } from "hitwire/mods";
import Phaser from "phaser";
import type { Actor } from "./actor";
import { makeTextures } from "./assets";
import { Combat } from "./combat";
import { abilitiesOf, drawHotbar } from "./hotbar";
import { ARROW_SPEED, HEIGHT, HERO_START, KINDS, type Kind, MIMIC, PILLARS, WAVE, type Wave, WIDTH } from "./level";
import { type Loaded, loadSave, type Shot, writeSave } from "./save";
import { whenOver } from "./scene-life";

type Arrow = Phaser.Physics.Arcade.Image & { shot: Shot };

const HERO = 0;
const CLEAVE_HALF_ANGLE = Math.PI * 0.4;

function say(text: string): void {
  (document.getElementById("status") as HTMLElement).textContent = text;
}

export class Arena extends Phaser.Scene {
  wave = WAVE;
  combat!: Combat;
  arrows!: Phaser.Physics.Arcade.Group;
  private cursors: Phaser.Types.Input.Keyboard.CursorKeys | undefined;

  constructor(private readonly mods: ModLibrary) {
    super("arena");
  }

  get hero(): Actor {
    return this.combat.actors.get(HERO) as Actor;
  }

  create({ wave = this.wave, loaded }: { wave?: Wave; loaded?: Loaded }): void {
    if (!this.textures.exists("hero")) makeTextures(this);
    this.wave = wave;
    this.add.image(0, 0, "floor").setOrigin(0);
    this.physics.world.setBounds(0, 0, WIDTH, HEIGHT);
    this.arrows = this.physics.add.group({ classType: Phaser.Physics.Arcade.Image, defaultKey: "arrow" });
    this.combat = new Combat(this, loaded?.world ?? createWorldSync(this.mods.current.config), this.mods);
    this.addColliders();
    this.listen();

    if (loaded) {
      for (const { id, ...motion } of loaded.save.actors)
        Object.assign(this.combat.actors.get(id)?.motion ?? {}, motion);
      for (const shot of loaded.save.arrows) this.launch(shot);
    } else {
      this.spawn("hero", HERO_START);
    }
    this.cameras.main.setZoom(1.5).setBounds(0, 0, WIDTH, HEIGHT).startFollow(this.hero, true, 0.15, 0.15);
    say(loaded ? "Loaded." : "");
  }

  override update(_time: number, deltaMs: number): void {
    const { combat, hero } = this;
    for (const { entity } of combat.actors.values()) if (!entity.alive) this.clearAway(entity.id);
    if (this.foesOf(hero).length === 0) for (const { kind, x, y } of this.wave) this.spawn(kind, { x, y });
    combat.steer(deltaMs, (actor) => (actor === hero ? this.followKeys() : this.hunt(actor)));
    for (const arrow of this.flying()) {
      if (!this.physics.world.bounds.contains(arrow.x, arrow.y)) arrow.disableBody(true, true);
    }
    drawHotbar(this.mods, hero.entity, combat.world.timeMs);
  }

  private addColliders(): void {
    const { combat, arrows, physics } = this;
    const pillars = physics.add.staticGroup();
    for (const { x, y } of PILLARS) pillars.create(x, y, "pillar");
    physics.add.collider(combat.pool, combat.pool);
    physics.add.collider(combat.pool, pillars, (actor) => combat.bump(actor as Actor));
    physics.add.overlap(arrows, pillars, (arrow) => (arrow as Arrow).disableBody(true, true));
    physics.add.overlap(arrows, combat.pool, (arrow, actor) => this.land(arrow as Arrow, actor as Actor));
  }

  private listen(): void {
    this.cursors = this.input.keyboard?.createCursorKeys();
    const commands: Record<string, () => void> = {
      Space: () => this.heroAttack(() => this.cleave()),
      KeyF: () => this.heroAttack(() => this.shoot(this.hero)),
      KeyP: () => this.togglePause(),
      KeyS: () => this.attempt("save", () => this.save()),
      KeyL: () => this.attempt("load", () => this.scene.restart({ loaded: loadSave(this.mods.current.config) })),
      KeyR: () => this.scene.restart({}),
    };
    for (let slot = 0; slot < 9; slot++) commands[`Digit${slot + 1}`] = () => this.useAbility(slot);
    // On the window, as a paused scene hears no keys.
    const onKey = ({ code, repeat, ctrlKey, metaKey }: KeyboardEvent) => {
      if (!repeat && !ctrlKey && !metaKey) commands[code]?.();
    };
    window.addEventListener("keydown", onKey);
    whenOver(this, () => window.removeEventListener("keydown", onKey));
  }

  private spawn(kind: Kind, position: { x: number; y: number }): void {
    const role = kind === "hero" ? "player" : "enemy";
    const disguise = kind === "mimic" ? MIMIC : undefined;
    this.combat.spawn({ kind, name: kind, role, position, disguise, maxHealth: KINDS[kind].maxHealth });
  }

  /** For the dead, and for summons whose time is up. */
  private clearAway(id: Id): void {
    const { presenter, world } = this.combat;
    presenter.play({ type: "particles", entity: id, effect: "smoke", color: 0xdddddd, count: 10 });
    if (id === HERO) world.respawn(HERO, HERO_START);
    else world.despawn(id);
  }

  private followKeys(): void {
    if (!this.cursors) return;
    const { left, right, up, down } = this.cursors;
    const [x, y] = [Number(right.isDown) - Number(left.isDown), Number(down.isDown) - Number(up.isDown)];
    if (x || y) this.hero.walk(Math.atan2(y, x));
  }

  private foesOf({ team }: Actor): Actor[] {
    return [...this.combat.actors.values()].filter((other) => other.team !== team);
  }

  /** A mimic that hides is not noticed. */
  private nearestFoe(actor: Actor): Actor | undefined {
    const seen = this.foesOf(actor).filter(({ entity }) => !entity.appearance.prop);
    return seen.sort((a, b) => actor.gapTo(a) - actor.gapTo(b))[0];
  }

  /** Enemies and summons alike. */
  private hunt(actor: Actor): void {
    const { combat } = this;
    const { id, kind, stats } = actor.entity;
    const foe = this.nearestFoe(actor);
    if (!foe) return;
    actor.motion.facing = actor.angleTo(foe);
    if (actor.gapTo(foe) > 0) {
      actor.walk(actor.motion.facing);
      if (actor.tryDash(combat.world.timeMs, actor.gapTo(foe)))
        combat.presenter.play({ type: "particles", entity: id, effect: "dust", color: 0xffc66b, count: 8 });
    } else if (actor.tryAttack(combat.world.timeMs)) {
      if (kind === "archer") this.shoot(actor);
      else combat.hit(foe, { ...combat.credit(actor), amount: stats.power });
    }
  }

  private useAbility(slot: number): void {
    const ability = abilitiesOf(this.mods, this.hero.entity)[slot];
    if (!ability || !this.sys.isActive()) return;
    const target = this.nearestFoe(this.hero)?.entity.id;
    const { refused } = this.combat.world.use({ entity: HERO, effect: ability.effect, target });
    say(refused ? `Not now (${refused}).` : "");
  }

  private heroAttack(attack: () => void): void {
    if (this.sys.isActive() && this.hero.tryAttack(this.combat.world.timeMs)) attack();
  }

  private cleave(): void {
    const { hero, combat } = this;
    const isAhead = (actor: Actor) =>
      Math.abs(Phaser.Math.Angle.Wrap(hero.angleTo(actor) - hero.motion.facing)) <= CLEAVE_HALF_ANGLE;
    const targets = this.foesOf(hero).filter((foe) => hero.gapTo(foe) <= 0 && isAhead(foe));
    // One attackId makes the hits one swing, with one Black Flash roll. The cooldown makes the time unique.
    const attackId = Math.round(combat.world.timeMs);
    const swing = { ...combat.credit(hero), amount: hero.entity.stats.power, attackId };
    this.showSlash(hero);
    for (const target of targets) combat.hit(target, swing);
  }

  private showSlash({ x, y, motion, kind: { reach } }: Actor): void {
    const blade = this.add.graphics({ x, y }).setDepth(3).setRotation(motion.facing);
    blade.fillStyle(0xdff4ff, 0.22).slice(0, 0, reach, -CLEAVE_HALF_ANGLE, CLEAVE_HALF_ANGLE).fillPath();
    blade.lineStyle(3, 0xffffff).beginPath().arc(0, 0, reach, -CLEAVE_HALF_ANGLE, CLEAVE_HALF_ANGLE).strokePath();
    const fade = () => (blade.alpha > 0.15 ? blade.setAlpha(blade.alpha - 0.1) : blade.destroy());
    this.time.addEvent({ delay: 20, repeat: 9, callback: fade });
    this.combat.presenter.play({ type: "sound", sound: "swing", volume: 0.4 });
  }

  private shoot(actor: Actor): void {
    const { x, y, motion, entity, team } = actor;
    const credit = this.combat.credit(actor);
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
    this.combat.hit(target, { ...credit, amount, tags: ["arrow"] });
  }

  private flying(): Arrow[] {
    return this.arrows.getMatching("active", true) as Arrow[];
  }

  private togglePause(): void {
    if (this.sys.isPaused()) this.sys.resume();
    else this.sys.pause();
    say(this.sys.isPaused() ? "Paused." : "");
  }

  private save(): void {
    writeSave({
      snapshot: this.combat.world.snapshot(),
      actors: [...this.combat.actors].map(([id, { motion }]) => ({ id, ...motion })),
      arrows: this.flying().map(({ shot, x, y }) => ({ ...shot, x, y })),
    });
    say("Saved.");
  }

  private attempt(verb: string, action: () => void): void {
    try {
      action();
    } catch (error) {
      say(`Could not ${verb}: ${(error as Error).message}`);
    }
  }
}
