// Turns keys, the mouse and touch into one intent a frame.
import type { Id } from "hitwire";
import type { Actor, Intent, Point } from "../game/model.ts";
import { bearing, distance, gap } from "../game/physics.ts";
import { nextStop } from "../game/route.ts";
import type { GameSession } from "../game/session.ts";
import type { Stage } from "../types.ts";
import { Focus } from "./focus.ts";
import { placeOf } from "./keys.ts";
import { focusStage } from "./widgets.ts";

/** By place on the keyboard, so that WASD is the same four keys in every layout. */
const MOVES: Record<string, readonly [number, number]> = {
  KeyW: [0, -1],
  KeyA: [-1, 0],
  KeyS: [0, 1],
  KeyD: [1, 0],
  ArrowUp: [0, -1],
  ArrowLeft: [-1, 0],
  ArrowDown: [0, 1],
  ArrowRight: [1, 0],
};
const STRIKE = "Space";
/** How far outside a body a click still picks it. */
const PICK_MARGIN = 0.7;

export class Input {
  readonly #session: GameSession;
  readonly #stage: Stage;
  readonly #held = new Set<string>();
  /** A press that may be over before the next frame. */
  #tapped = false;
  #pointer: PointerEvent | null = null;
  /** Where the last click or touch sent the player: a place, or a foe to strike. */
  #errand: { place: Point } | { foe: Id } | null = null;

  /** `commandFor` gives what a key does, other than move and strike. */
  constructor(
    session: GameSession,
    stage: Stage,
    surface: HTMLElement,
    commandFor: (place: string) => (() => void) | undefined,
  ) {
    this.#session = session;
    this.#stage = stage;
    const focus = new Focus();
    addEventListener("keydown", (event) => {
      if (event.defaultPrevented || !event.key || focus.takes(event)) return;
      const place = placeOf(event.code);
      const isHeld = event.code in MOVES || event.code === STRIKE;
      // Where its place does nothing, a key does what its letter does: AZERTY's M mutes.
      const command = commandFor(place) ?? commandFor(event.key.toLowerCase());
      if (!isHeld && !command) return;
      event.preventDefault();
      // A button that was clicked would otherwise be pressed again as Space comes up.
      if (event.code === STRIKE) focusStage();
      if (isHeld) this.#press(event.code);
      else if (!event.repeat || place === ".") command?.();
    });
    addEventListener("keyup", (event) => this.#held.delete(event.code));
    addEventListener("blur", () => this.#held.clear());
    surface.addEventListener("pointerdown", (event) => this.#point(event, surface));
    surface.addEventListener("pointermove", (event) => {
      if (this.#pointer?.pointerId === event.pointerId) this.#pointer = event;
    });
    surface.addEventListener("lostpointercapture", (event) => {
      if (this.#pointer?.pointerId === event.pointerId) this.#pointer = null;
    });
    for (const event of ["scene", "seek"] as const) {
      session.on(event, () => {
        this.#errand = null;
      });
    }
  }

  /** Makes a button strike for as long as it is held. */
  strikeWith(button: HTMLElement): void {
    button.addEventListener("pointerdown", (event) => {
      button.setPointerCapture(event.pointerId);
      this.#press(STRIKE);
    });
    button.addEventListener("lostpointercapture", () => this.#held.delete(STRIKE));
    button.addEventListener("click", (event) => {
      // A touch has struck already, on its way down.
      this.#tapped ||= event.isTrusted && event.detail === 0;
    });
  }

  read(): Intent {
    const strike = this.#tapped || this.#held.has(STRIKE);
    this.#tapped = false;
    let [x, y] = [0, 0];
    for (const code of this.#held) {
      x += MOVES[code]?.[0] ?? 0;
      y += MOVES[code]?.[1] ?? 0;
    }
    const player = this.#session.bodies.get(this.#session.playerId) as Actor;
    const place = this.#pointer && this.#stage.toWorld(this.#pointer.clientX, this.#pointer.clientY);
    if (x === 0 && y === 0) return this.#follow(player, place, strike);
    // With a hand on the keys, the mouse aims.
    this.#errand = null;
    return { x, y, strike: strike || place !== null, aim: place && bearing(player, place) };
  }

  /** Goes where the pointer is or was, and fights what it meets while the pointer is held. */
  #follow(player: Actor, held: Point | null, strike: boolean): Intent {
    const { reach } = player.creature.traits;
    const chosen = this.#errand && "foe" in this.#errand ? this.#session.bodies.get(this.#errand.foe) : undefined;
    const foe = chosen?.diedFrame === null ? chosen : undefined;
    if (held && !foe) this.#errand = { place: held };
    if (foe && gap(player, foe) < reach * 0.85) {
      if (!held && this.#session.frame >= player.readyFrame) this.#errand = null;
      return { x: 0, y: 0, strike: true, aim: bearing(player, foe) };
    }
    const goal = foe ?? (this.#errand && "place" in this.#errand ? this.#errand.place : player);
    const stop = goal === player ? null : nextStop(this.#session.scene, player, goal, this.#others());
    if (!stop) this.#errand = null;
    const isBeset =
      held !== null && this.#others().some((other) => gap(player, other) < reach && other.diedFrame === null);
    return {
      x: stop ? stop.x - player.x : 0,
      y: stop ? stop.y - player.y : 0,
      strike: strike || isBeset,
      aim: null,
    };
  }

  #others(): Actor[] {
    return [...this.#session.bodies.values()].filter(({ id }) => id !== this.#session.playerId);
  }

  #press(code: string): void {
    this.#held.add(code);
    this.#tapped ||= code === STRIKE;
  }

  #point(event: PointerEvent, surface: HTMLElement): void {
    if (event.button !== 0) return;
    const place = this.#stage.toWorld(event.clientX, event.clientY);
    // Bodies stand above their feet, so a click aims a little high.
    const miss = (actor: Actor) => distance({ x: actor.x, y: actor.y - 1.5 * actor.radius }, place) - actor.radius;
    const picked = [...this.#session.bodies.values()].reduce((a, b) => (miss(b) < miss(a) ? b : a));
    const isHit = miss(picked) < PICK_MARGIN;
    if (isHit) this.#session.selected = picked.id;
    // In a paused fight a press is for looking, and gives no order.
    if (this.#session.paused) return;
    surface.setPointerCapture(event.pointerId);
    this.#pointer = event;
    this.#errand = isHit && picked.id !== this.#session.playerId ? { foe: picked.id } : { place };
  }
}
