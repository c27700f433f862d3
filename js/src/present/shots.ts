// The shots that show, their time, and the caps on drawing them.
import { IS_FOLLOWING } from "../symbols.js";
import type { Playback, Shot, View } from "../view.js";
import { areaOf, drawArea } from "./art/areas.js";
import type { Frame } from "./art/frame.js";
import { Missiles } from "./art/missiles.js";
import { formOf, type Sighting } from "./art/shots.js";
import type { Body } from "./bodies.js";
import { clamp } from "./maths.js";
import type { Sprites } from "./sprites.js";
import { type Clock, FLASH_GAP_MS, progressOf, type Timed, type Timeline } from "./timeline.js";

const MOST_MISSILES = 3000;
const MOST_TRAILS = 400;
const MOST_AREAS = 200;
const MOST_FULL_AREAS = 24;
/** What a layer's shots may paint, in screenfuls. */
const MOST_SCREENS = 8;
/** A shot that covers more of the screen than this fades in, so that it cannot be made to flash. */
const LARGE = 0.1;
/** A thin client's time jumps to a message that is further off than this, and otherwise eases to it. */
const MOST_DRIFT_MS = 250;

interface Live {
  shot: Shot;
  readonly centre: Body | null;
}

/** A zone, a beam or a cone that has ended, as it was at `endedMs` of the world's time. */
interface Fading extends Live, Timed {
  readonly endedMs: number;
}

/** What is left of one mod's share in this frame. */
interface Room {
  missiles: number;
  trails: number;
  areas: number;
  fullAreas: number;
  screens: number;
}

export class Shots {
  readonly #view: View;
  readonly #clock: Clock;
  readonly #sprites: Sprites;
  readonly #missiles = new Missiles();
  readonly #byMod = new Map<string | undefined, Set<Live>>();
  readonly #fading: Timeline<Fading>;
  /** The world's time as it is drawn, the last that the view was told, and what is still to be made up. */
  #timeMs = 0;
  #toldMs = 0;
  #driftMs = 0;

  constructor(view: View, clock: Clock, sprites: Sprites) {
    this.#view = view;
    this.#clock = clock;
    this.#sprites = sprites;
    this.#fading = clock.timeline(MOST_FULL_AREAS);
    this.jump();
  }

  get isEmpty(): boolean {
    return this.#byMod.size === 0 && this.#fading.live.size === 0;
  }

  add(centre: Body | null, shot: Shot): Playback<Shot> {
    const [live, owner] = [{ shot, centre }, shot.mod];
    const all = this.#byMod.get(owner) ?? new Set();
    this.#byMod.set(owner, all.add(live));
    return {
      update(turned) {
        live.shot = turned;
      },
      stop: () => {
        all.delete(live);
        if (all.size === 0) this.#byMod.delete(owner);
        const [form, endedMs] = [formOf(shot), this.#view.timeMs];
        if (form !== "missile" && form !== "blade")
          this.#fading.add({ ...live, owner, endedMs, startMs: this.#clock.nowMs, durationMs: FLASH_GAP_MS });
      },
    };
  }

  jump(): void {
    this.#timeMs = this.#toldMs = this.#view.timeMs;
    this.#driftMs = 0;
  }

  /** A view that follows a world knows the time. A thin client's stands still between messages. */
  advance(dtMs: number): void {
    const { timeMs } = this.#view;
    const isNews = timeMs !== this.#toldMs;
    this.#timeMs += dtMs;
    if (isNews) [this.#toldMs, this.#driftMs] = [timeMs, timeMs - this.#timeMs];
    const isFar = Math.abs(this.#driftMs) > MOST_DRIFT_MS;
    if (Reflect.get(this.#view, IS_FOLLOWING) || isFar || (isNews && dtMs === 0)) this.jump();
    const madeUpMs = clamp(this.#driftMs, -dtMs / 5, dtMs / 5);
    this.#timeMs += madeUpMs;
    this.#driftMs -= madeUpMs;
  }

  /** The oldest come first to the caps, so that none flickers. */
  draw(frame: Frame, layer: "under" | "over"): void {
    this.#missiles.begin(frame.context);
    const share = 1 / this.#byMod.size;
    for (const all of this.#byMod.values()) {
      const room = roomOf(share);
      for (const live of all) this.#drawOne(frame, layer, room, live, this.#timeMs, 1);
    }
    const room = roomOf(0.25);
    for (const old of this.#fading.live)
      this.#drawOne(frame, layer, room, old, old.endedMs, (1 - progressOf(old, frame.nowMs)) ** 2);
    this.#missiles.end(frame.context);
    frame.context.globalAlpha = 1;
  }

  #drawOne(frame: Frame, layer: string, room: Room, { shot, centre }: Live, timeMs: number, opacity: number): void {
    const form = formOf(shot);
    const isArea = form !== "missile" && form !== "blade";
    if ((form === "zone") !== (layer === "under") || room.screens <= 0) return;
    if ((isArea ? room.areas : room.missiles) <= 0) return;
    // A body's point is its middle, which in 3D is above the shot's plane.
    const about = centre?.isDrawn ? { ...centre, [shot.up]: shot.position[shot.up] } : undefined;
    const at = this.#view.shotAt(shot, timeMs, about);
    const seen: Sighting = { shot, form, at, ageMs: Math.max(0, timeMs - shot.startedMs), spriteMs: 0 };
    const area = isArea ? areaOf(frame, seen) : undefined;
    const place = isArea ? undefined : this.#missiles.placeOf(frame, seen);
    const pixels = area?.pixels ?? place?.pixels;
    if (pixels === undefined) return;
    const screens = Math.min(1, pixels / (frame.width * frame.height));
    const isLarge = screens > LARGE;
    room.screens -= screens;
    seen.spriteMs = isLarge ? seen.ageMs - (seen.ageMs % FLASH_GAP_MS) : seen.ageMs;
    frame.context.globalAlpha = opacity * (isLarge ? clamp(seen.ageMs / FLASH_GAP_MS, 0.15, 1) : 1);
    if (area) {
      room.areas--;
      this.#missiles.end(frame.context);
      drawArea(frame, this.#sprites, seen, area, room.fullAreas-- > 0);
    } else if (place) {
      room.missiles--;
      this.#missiles.draw(frame, this.#sprites, seen, place, room.trails-- > 0);
    }
  }
}

const roomOf = (share: number): Room => ({
  missiles: MOST_MISSILES * share,
  trails: MOST_TRAILS * share,
  areas: MOST_AREAS * share,
  fullAreas: MOST_FULL_AREAS * share,
  screens: MOST_SCREENS * share,
});
