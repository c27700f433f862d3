// All that is drawn on a canvas, within its caps.
import { type Aura, cssColor, type DirectiveOf, type Playback } from "../view.js";
import { drawAura } from "./art/auras.js";
import { drawBadges } from "./art/badges.js";
import { drawLightning, drawVeil, type Flash } from "./art/black-flash.js";
import { type Bolt, drawBolt } from "./art/bolts.js";
import { type Burst, drawBurst, drawRing, hasLanded, type Ring, sprayOf } from "./art/bursts.js";
import { drawOwn, type Frame } from "./art/frame.js";
import type { Anchor, Body } from "./bodies.js";
import { rimOf } from "./colors.js";
import { colorOf, styleFor } from "./keys.js";
import { keep, type Lasting } from "./lasting.js";
import { type Clock, FLASH_GAP_MS, lifeOf, progressOf, type Timed, type Timeline } from "./timeline.js";
import type { Painter, Show, Styles } from "./types.js";

const MOST_PARTICLES = 900;
const MOST_IN_BURST = 90;
/** A burst takes the room of at least this many particles, as it costs something to draw however small it is. */
const LEAST_WEIGHT = 8;
/** How long a burst or a cue lasts that the game paints. */
const STYLED_MS = 1000;
const MOST_AURAS = 200;
const MOST_FULL_AURAS = 16;
const MOST_AURAS_EACH = 4;

/** Something that the game's own painter draws. */
interface Styled<Drawn> extends Timed {
  readonly anchor: Anchor;
  readonly directive: Drawn;
  readonly painter: Painter<Drawn>;
}

/** Where something is shown, and whose share of the room it takes. */
export type Site = Pick<Burst, "anchor" | "owner">;

export class Scene {
  readonly #clock: Clock;
  readonly #show: Show;
  readonly #styles: Styles;
  readonly #bursts: Timeline<Burst>;
  readonly #rings: Timeline<Ring>;
  readonly #bolts: Timeline<Bolt>;
  readonly #flashes: Timeline<Flash>;
  readonly #styledBursts: Timeline<Styled<DirectiveOf<"particles">>>;
  readonly #styledSplats: Timeline<Styled<DirectiveOf<"hitSplat">>>;
  readonly #styledCues: Timeline<Styled<DirectiveOf<"cue">>>;
  readonly #auras = new Map<Body, Set<Lasting<Aura>>>();
  /** On the wall clock, which is what the eye goes by in a game that runs fast. */
  #dimmedAt = -Infinity;
  #seed = 0;

  constructor(clock: Clock, show: Show, styles: Styles) {
    this.#clock = clock;
    this.#show = show;
    this.#styles = styles;
    this.#bursts = clock.timeline(MOST_PARTICLES);
    this.#rings = clock.timeline(12);
    this.#bolts = clock.timeline(48);
    this.#flashes = clock.timeline(1);
    this.#styledBursts = clock.timeline(MOST_PARTICLES);
    this.#styledSplats = clock.timeline(12);
    this.#styledCues = clock.timeline(12);
  }

  get isEmpty(): boolean {
    const styled = [this.#styledBursts, this.#styledSplats, this.#styledCues];
    const timelines = [this.#bursts, this.#rings, this.#bolts, this.#flashes, ...styled];
    const { healthBars, statusIcons } = this.#show;
    return !healthBars && !statusIcons && this.#auras.size === 0 && timelines.every(({ live }) => live.size === 0);
  }

  *auras(): Iterable<Lasting<Aura>> {
    for (const auras of this.#auras.values()) yield* auras;
  }

  particles(site: Site, directive: DirectiveOf<"particles">): void {
    const { effect, color } = directive;
    const count = Math.min(Math.round(directive.count), MOST_IN_BURST);
    if (!(count > 0)) return;
    const burst = { ...site, startMs: this.#clock.nowMs, weight: Math.max(count, LEAST_WEIGHT) };
    const painter = styleFor(this.#styles.particles, effect);
    if (painter)
      this.#styledBursts.add({ ...burst, durationMs: STYLED_MS, painter, directive: { ...directive, count } });
    else {
      const spray = sprayOf(effect);
      const { durationMs } = spray;
      const colors = { color: cssColor(color), rim: rimOf(color) };
      this.#bursts.add({ ...burst, ...colors, durationMs, effect, spray, count, seed: ++this.#seed });
    }
  }

  splat(site: Site, directive: DirectiveOf<"hitSplat">, painter: Painter<DirectiveOf<"hitSplat">>): void {
    this.#styledSplats.add({
      ...site,
      startMs: this.#clock.nowMs,
      durationMs: lifeOf(directive.durationMs),
      painter,
      directive,
    });
  }

  cue(site: Site, directive: DirectiveOf<"cue">): void {
    const { cue, data } = directive;
    const painter = styleFor(this.#styles.cue, cue);
    const radius = data.radius > 0 ? data.radius : undefined;
    if (painter)
      this.#styledCues.add({ ...site, startMs: this.#clock.nowMs, durationMs: STYLED_MS, painter, directive });
    else this.#rings.add({ ...site, startMs: this.#clock.nowMs, durationMs: 500, color: colorOf(cue), radius });
  }

  bolt(from: Anchor, to: Anchor, { effect, color, durationMs, mod }: DirectiveOf<"bolt">): void {
    const timing = { startMs: this.#clock.nowMs, durationMs: lifeOf(durationMs), flightMs: durationMs };
    this.#bolts.add({ ...timing, owner: mod, from, to, effect, color: cssColor(color) });
  }

  /** One at a time: a swing may flash on many foes, and lightning from each would hide the fight. */
  blackFlash(anchor: Anchor, streak: number): void {
    const dimsScreen = performance.now() - this.#dimmedAt >= FLASH_GAP_MS;
    const flash = {
      owner: undefined,
      startMs: this.#clock.nowMs,
      durationMs: 560,
      anchor,
      dimsScreen,
      streak: Math.min(streak, 5),
    };
    this.#flashes.add(flash);
    if (dimsScreen && this.#flashes.live.has(flash)) this.#dimmedAt = performance.now();
  }

  aura(body: Body, aura: Aura, elapsedMs: number): Playback<Aura> {
    const auras = this.#auras.get(body) ?? new Set();
    this.#auras.set(body, auras);
    return keep(auras, aura, elapsedMs, () => auras.size === 0 && this.#auras.delete(body));
  }

  drawUnder(frame: Frame): void {
    const { cues, particles, auras } = this.#show;
    if (cues) for (const ring of this.#rings.live) drawRing(frame, ring);
    if (cues) drawStyled(frame, this.#styledCues);
    if (particles) for (const burst of this.#bursts.live) if (hasLanded(burst, frame.nowMs)) drawBurst(frame, burst);
    if (auras) this.#drawAuras(frame);
  }

  drawOver(frame: Frame): void {
    const { particles, bolts, splats, healthBars, statusIcons } = this.#show;
    const [flash] = particles ? this.#flashes.live : [];
    const struck = flash && frame.bodies.inSight(flash.anchor, 4);
    if (healthBars || statusIcons) drawBadges(frame, this.#show);
    if (struck && flash.dimsScreen && !frame.calm) drawVeil(frame, flash, struck);
    if (particles) for (const burst of this.#bursts.live) if (!hasLanded(burst, frame.nowMs)) drawBurst(frame, burst);
    if (particles) drawStyled(frame, this.#styledBursts);
    if (bolts) for (const bolt of this.#bolts.live) drawBolt(frame, bolt);
    if (struck) drawLightning(frame, flash, struck);
    if (splats) drawStyled(frame, this.#styledSplats);
  }

  /** The newest come first to the caps, as the eye looks for what has just happened. */
  #drawAuras(frame: Frame): void {
    let drawn = 0;
    for (const [body, auras] of [...this.#auras].reverse()) {
      const place = frame.bodies.inSight(body, 4);
      if (!place) continue;
      for (const { directive, ageMs } of [...auras].slice(-MOST_AURAS_EACH)) {
        const painter = styleFor(this.#styles.aura, directive.effect);
        const progress = directive.durationMs ? Math.min(1, ageMs / directive.durationMs) : 0;
        if (painter) drawOwn(frame, painter, place, { directive, ageMs, progress });
        else drawAura(frame, directive, place, ageMs, drawn < MOST_FULL_AURAS);
        if (++drawn === MOST_AURAS) return;
      }
    }
  }
}

function drawStyled<Drawn>(frame: Frame, timeline: Timeline<Styled<Drawn>>): void {
  for (const item of timeline.live) {
    const { directive, painter, anchor, startMs } = item;
    const place = frame.bodies.place(anchor);
    if (place)
      drawOwn(frame, painter, place, {
        directive,
        ageMs: frame.nowMs - startMs,
        progress: progressOf(item, frame.nowMs),
      });
  }
}
