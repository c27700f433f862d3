// The game: input, AI, weapons, waves and the menu keys.
import { createWorldSync, type World } from "hitwire";
import type { EventOf } from "hitwire/view";
import Phaser from "phaser";
import type { Actor } from "./actor";
import { makeSounds, makeTextures } from "./assets";
import { Combat } from "./combat";
import * as effects from "./effects";
import { ARROW_SPEED, HERO_START, KINDS, type Kind, LEVEL, type Level, MIMIC, PILLARS } from "./level";
import { readSave, type Save, type Shot, writeSave } from "./save";

type Arrow = Phaser.Physics.Arcade.Image & { shot: Shot };
interface Start {
  level?: Level;
  loaded?: { world: World; save: Save };
}

const HERO = 0;
const CLEAVE_HALF_ANGLE = Math.PI * 0.4;

export class Arena extends Phaser.Scene {
  level = LEVEL;
  combat!: Combat;
  arrows!: Phaser.Physics.Arcade.Group;
  private bars!: Phaser.GameObjects.Graphics;
  private cursors: Phaser.Types.Input.Keyboard.CursorKeys | undefined;

  constructor() {
    super("arena");
  }

  get hero(): Actor {
    return this.combat.actors.get(HERO) as Actor;
  }

  create({ level = this.level, loaded }: Start): void {
    if (!this.textures.exists("hero")) {
      makeTextures(this);
      makeSounds(this);
    }
    this.level = level;
    this.add.image(0, 0, "floor").setOrigin(0);
    this.bars = this.add.graphics().setDepth(4);
    this.arrows = this.physics.add.group({ classType: Phaser.Physics.Arcade.Image, defaultKey: "arrow" });
    this.combat = new Combat(this, loaded?.world ?? createWorldSync(level.config));
    this.addColliders();
    this.listen();

    if (loaded) {
      for (const { id, facing, readyAtMs } of loaded.save.actors) {
        const actor = this.combat.actors.get(id);
        if (actor) Object.assign(actor, { readyAtMs }).face(facing);
      }
      for (const shot of loaded.save.arrows) this.launch(shot);
    } else {
      this.spawn("hero", HERO_START);
    }
    effects.say(loaded ? "Loaded." : "");
  }

  override update(): void {
    const { combat } = this;
    if (combat.actors.size === 1) for (const enemy of this.level.wave) this.spawn(enemy.kind, enemy);
    combat.steer((actor) => (actor === this.hero ? this.followKeys() : this.hunt(actor)));
    for (const arrow of this.flying()) {
      if (!this.physics.world.bounds.contains(arrow.x, arrow.y)) arrow.disableBody(true, true);
    }
    effects.drawBars(this.bars, combat.actors.values());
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
    this.events.on("damaged", (actor: Actor, { amount, tags }: EventOf<"damaged">) => {
      if (!tags.includes("blackFlash")) effects.number(actor, amount);
      if (this.cache.audio.has("hit")) this.sound.play("hit", { volume: 0.3 });
    });
    this.events.on("died", (actor: Actor) => {
      effects.burst(actor, { color: 0xdddddd, count: 14 });
      if (actor === this.hero) this.combat.world.respawn(HERO, HERO_START);
      else this.combat.world.despawn(actor.entity.id);
    });

    const commands: Record<string, () => void> = {
      Space: () => this.heroAttack(() => this.cleave()),
      KeyF: () => this.heroAttack(() => this.shoot(this.hero)),
      KeyP: () => this.togglePause(),
      KeyS: () => this.attempt("save", () => this.save()),
      KeyL: () => this.attempt("load", () => this.loadSave()),
      KeyR: () => this.scene.restart({}),
    };
    // On the window, as a paused scene hears no keys.
    const onKey = ({ code, repeat, ctrlKey, metaKey }: KeyboardEvent) => {
      if (!repeat && !ctrlKey && !metaKey) commands[code]?.();
    };
    window.addEventListener("keydown", onKey);
    this.events.once(Phaser.Scenes.Events.SHUTDOWN, () => {
      window.removeEventListener("keydown", onKey);
      this.events.off("damaged").off("died");
    });
  }

  private spawn(kind: Kind, position: { x: number; y: number }): void {
    const role = kind === "hero" ? "player" : "enemy";
    const disguise = kind === "mimic" ? MIMIC : undefined;
    this.combat.spawn({ kind, name: kind, role, position, disguise, maxHealth: KINDS[kind].maxHealth });
  }

  private followKeys(): void {
    if (!this.cursors) return;
    const { left, right, up, down } = this.cursors;
    const [x, y] = [Number(right.isDown) - Number(left.isDown), Number(down.isDown) - Number(up.isDown)];
    if (x || y) this.hero.walk(Math.atan2(y, x));
  }

  private hunt(enemy: Actor): void {
    const { hero, combat } = this;
    enemy.face(enemy.angleTo(hero));
    if (!enemy.reaches(hero)) enemy.walk(enemy.facing);
    else if (enemy.tryAttack(combat.world.timeMs)) {
      if (enemy.entity.kind === "archer") this.shoot(enemy);
      else combat.hit(hero, { ...combat.credit(enemy), amount: enemy.stats.damage });
    }
  }

  private heroAttack(attack: () => void): void {
    if (this.sys.isActive() && this.hero.tryAttack(this.combat.world.timeMs)) attack();
  }

  private cleave(): void {
    const { hero, combat } = this;
    const isAhead = (actor: Actor) =>
      Math.abs(Phaser.Math.Angle.Wrap(hero.angleTo(actor) - hero.facing)) <= CLEAVE_HALF_ANGLE;
    const targets = [...combat.actors.values()].filter((it) => it !== hero && hero.reaches(it) && isAhead(it));
    // One attackId makes the hits one swing, with one Black Flash roll. The cooldown makes the time unique.
    const swing = { ...combat.credit(hero), amount: hero.stats.damage, attackId: Math.round(combat.world.timeMs) };
    effects.slash(hero, CLEAVE_HALF_ANGLE);
    for (const target of targets) combat.hit(target, swing);
  }

  private shoot(actor: Actor): void {
    const { x, y, facing: angle, stats } = actor;
    this.launch({ x, y, angle, amount: stats.damage, byHero: actor === this.hero, credit: this.combat.credit(actor) });
  }

  private launch(shot: Shot): void {
    const arrow: Arrow = this.arrows.get(shot.x, shot.y);
    arrow.shot = shot;
    arrow.setBodySize(6, 6).enableBody(true, shot.x, shot.y, true, true).setRotation(shot.angle).setDepth(3);
    arrow.setVelocity(Math.cos(shot.angle) * ARROW_SPEED, Math.sin(shot.angle) * ARROW_SPEED);
  }

  private land(arrow: Arrow, target: Actor): void {
    const { byHero, credit, amount } = arrow.shot;
    if (!arrow.active || !target.active || byHero === (target === this.hero)) return;
    arrow.disableBody(true, true);
    this.combat.hit(target, { ...credit, amount, tags: ["arrow"] });
  }

  private flying(): Arrow[] {
    return this.arrows.getMatching("active", true) as Arrow[];
  }

  private togglePause(): void {
    if (this.sys.isPaused()) {
      this.sys.resume();
      this.sound.resumeAll();
    } else {
      this.sys.pause();
      this.sound.pauseAll();
    }
    effects.say(this.sys.isPaused() ? "Paused." : "");
  }

  private save(): void {
    writeSave({
      snapshot: this.combat.world.snapshot(),
      actors: [...this.combat.actors].map(([id, { facing, readyAtMs }]) => ({ id, facing, readyAtMs })),
      arrows: this.flying().map(({ shot, x, y }) => ({ ...shot, x, y })),
    });
    effects.say("Saved.");
  }

  /** Restores into a new world first, so that a bad save leaves the game in play untouched. */
  private loadSave(): void {
    const save = readSave();
    const world = createWorldSync();
    try {
      world.restore(save.snapshot);
    } catch (error) {
      world.dispose();
      throw error;
    }
    this.scene.restart({ loaded: { world, save } });
  }

  private attempt(verb: string, action: () => void): void {
    try {
      action();
    } catch (error) {
      effects.say(`Could not ${verb}: ${(error as Error).message}`);
    }
  }
}
