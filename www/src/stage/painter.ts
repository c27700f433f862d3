// Puts one moment on the canvas, from the ground up.
import type { Session } from "../types.ts";
import type { Actor } from "./actor.ts";
import type { Frame } from "./camera.ts";
import { drawDanger } from "./dangers.ts";
import { drawDrops } from "./drops.ts";
import {
  drawBadges,
  drawFigure,
  drawFootprint,
  drawLair,
  drawPointer,
  drawSelection,
  isPlain,
  stamp,
} from "./figures.ts";
import { BEYOND, Ground } from "./ground.ts";
import type { Cast } from "./handlers.ts";
import { drawTree, type Tree } from "./trees.ts";

/** `world.get` is too dear for a whole crowd. */
const MOST_STATES = 32;
/** Among more than this many, the player is pointed out. */
const CROWD = 60;
/** So it is among this many within this distance, itself included. */
const [BRAWL, BRAWL_RADIUS] = [5, 3];
const CROWD_BAR_MS = 1500;

/** Farthest first. Depth and index are packed into one number, as a typed sort needs no callback. */
function byDepth<T extends { readonly y: number }>(things: readonly T[]): T[] {
  const keys = new Float64Array(things.length);
  for (let index = 0; index < keys.length; index++) {
    keys[index] = Math.max(0, Math.round(things[index].y * 100)) * keys.length + index;
  }
  return Array.from(keys.sort(), (key) => things[key % keys.length]);
}

export class Painter {
  readonly #session: Session;
  readonly #cast: Cast;
  #ground: Ground | undefined;

  constructor(session: Session, cast: Cast) {
    this.#session = session;
    this.#cast = cast;
  }

  paint(frame: Frame, actors: Iterable<Actor>): void {
    const { context, camera, nowMs } = frame;
    const { presenter, jolt } = this.#cast;
    const { density } = camera;
    const unit = camera.zoom * density;
    if (this.#ground?.pixelsPerUnit !== unit) this.#ground = new Ground(this.#session.scene, unit);
    const seen = this.#inSight(frame, actors);
    const detailed = seen.filter((actor) => !isPlain(actor, nowMs));

    let isInWorld = false;
    const useWorld = (wanted: boolean): void => {
      if (wanted === isInWorld) return;
      isInWorld = wanted;
      if (wanted) context.setTransform(unit, 0, 0, unit, camera.left * density, camera.top * density);
      else context.resetTransform();
    };

    context.resetTransform();
    context.lineCap = context.lineJoin = "round";
    context.fillStyle = BEYOND;
    context.fillRect(0, 0, context.canvas.width, context.canvas.height);
    this.#ground.drawLand(frame);
    useWorld(true);
    this.#ground.drawWater(frame);
    presenter.paint(context, "under");
    for (const danger of this.#session.dangers) drawDanger(danger, frame);
    drawDrops(this.#session, frame);
    for (const actor of detailed) drawLair(actor, frame);
    for (const actor of detailed) drawFootprint(actor, frame);
    const selected = seen.find(({ entity }) => entity.id === this.#session.selected);
    if (selected) drawSelection(selected, frame);

    const upright: (Actor | Tree)[] = byDepth([...seen, ...this.#ground.trees]);
    const isDetailed = new Set(detailed);
    for (const thing of upright) {
      if (!("entity" in thing)) {
        useWorld(true);
        // A tree thins out so as not to hide who is behind it.
        const hides = detailed.some(({ x, y }) => Math.abs(x - thing.x) < 1.3 && y < thing.y && y > thing.y - 2.3);
        context.globalAlpha = hides ? 0.35 : 1;
        drawTree(context, thing, unit, frame.idleMs);
        context.globalAlpha = 1;
      } else if (thing.body?.look?.sprite && thing.entity.alive) {
        // The presenter draws it.
      } else if (!isDetailed.has(thing)) {
        useWorld(false);
        stamp(thing, frame);
      } else {
        useWorld(true);
        drawFigure(thing, frame);
      }
    }

    useWorld(true);
    for (const actor of seen) {
      if (actor.look.name !== "minion" || Math.abs(nowMs - actor.hitMs) < CROWD_BAR_MS) drawBadges(actor, frame);
    }
    presenter.paint(context, "over");
    const player = seen.find(({ entity }) => entity.id === this.#session.playerId);
    if (!player) return;
    const isBeset = seen.filter(({ x, y }) => Math.hypot(x - player.x, y - player.y) < BRAWL_RADIUS).length >= BRAWL;
    // Neither lightning nor a brawl may hide whom the viewer is steering.
    if (isBeset || jolt.isFlashing(nowMs)) drawFigure(player, frame);
    if (isBeset || seen.length > CROWD) drawPointer(player, frame);
  }

  #inSight({ camera }: Frame, actors: Iterable<Actor>): Actor[] {
    const { bodies, world } = this.#session;
    const seen: Actor[] = [];
    let states = 0;
    for (const actor of actors) {
      const { id, alive, control, appearance } = actor.entity;
      actor.follow(bodies.get(id));
      if (!camera.sees(actor, (actor.body?.lair?.radius ?? 0) + 2.5 * appearance.scale)) continue;
      const mayShowMore = alive && (control.mode === "hold" || appearance.shape !== null);
      actor.state = mayShowMore && states++ < MOST_STATES && world.has(id) ? world.get(id) : undefined;
      seen.push(actor);
    }
    return seen;
  }
}
