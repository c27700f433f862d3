// What the stage does with each directive and event: all that it shows comes through here.
import type { Id, Point } from "hitwire";
import { cssColor, type Handlers } from "hitwire/view";
import type { Session } from "../types.ts";
import { Actor } from "./actor.ts";
import type { Speaker } from "./audio/speaker.ts";
import type { Effects } from "./effects.ts";
import { colorOf, type Spot } from "./maths.ts";
import { type Overlay, short } from "./overlay.ts";

export interface Cast {
  readonly actors: Map<Id, Actor>;
  readonly effects: Effects;
  readonly overlay: Overlay;
  readonly speaker: Speaker;
  /** Asks for a new picture, and gives the world's time. */
  touch(): number;
}

const REFUSALS = {
  dead: "Too dead to change",
  notCommander: "Not a commander",
  noOtherShape: "No other shape",
  busy: "Busy",
  uncontrolled: "Past taking orders",
};

/** "merfolkOnLand" as "merfolk on land". */
const spaced = (id: string): string => id.replace(/([a-z])([A-Z\d])/g, "$1 $2").toLowerCase();

export function createHandlers(session: Session, { actors, effects, overlay, speaker, touch }: Cast): Handlers<Actor> {
  /** Wraps a handler that needs its actor in its place, and the time. */
  const on =
    <T>(handle: (actor: Actor, nowMs: number, detail: T) => void) =>
    (actor: Actor | null, detail: T): void => {
      if (!actor) return;
      actor.follow(session.bodies.get(actor.entity.id));
      handle(actor, touch(), detail);
    };
  const smoke = (actor: Actor, nowMs: number): void =>
    effects.burst(nowMs, actor.at(0.4, nowMs), "smoke", "#f1ecff", 12);
  /** Above the size that it is growing to, and clear of its bar and items. */
  const word = ({ x, y, look, entity }: Actor, nowMs: number, text: string): void =>
    overlay.word(nowMs, { x, y: y - look.height * entity.appearance.scale - 0.3 }, text);
  /** A bolt's end is a figure's chest, or else a place. */
  const endAt = (id: Id | null, place: Point, nowMs: number): Spot => {
    const actor = id === null ? undefined : actors.get(id);
    actor?.follow(session.bodies.get(actor.entity.id));
    return actor?.at(0.5, nowMs) ?? place;
  };

  return {
    add(entity, position) {
      const actor = new Actor(entity, position);
      actors.set(entity.id, actor);
      touch();
      return actor;
    },
    remove(actor, { id }) {
      if (actors.get(id) === actor) actors.delete(id);
    },
    vitals: on((actor, nowMs) => actor.trail.aim(actor.healthShare, nowMs)),
    appearance: on((actor, nowMs) => actor.dress(nowMs)),
    control: () => void touch(),
    aura(actor, aura) {
      actor.auras.add(aura);
      touch();
      return () => void actor.auras.delete(aura);
    },
    music: (_, music, elapsedMs) => speaker.startMusic(music, elapsedMs),
    sound: (_, { sound, volume }) => speaker.play(sound, volume),
    particles: on((actor, nowMs, { effect, color, count }) =>
      effects.burst(nowMs, actor.at(0.45, nowMs), effect, cssColor(color), count),
    ),
    hitSplat: on((actor, nowMs, splat) => overlay.splat(nowMs, actor.at(1, nowMs), splat)),
    hud: (_, hud) => overlay.hud(touch(), hud),
    notification: (_, notification) => overlay.notify(touch(), notification),
    chat: (_, chat) => overlay.say(touch(), chat),
    spin: on((actor, startMs, { durationMs, degreesPerSecond }) => {
      actor.spin = { startMs, durationMs, degreesPerSecond };
    }),
    // The game turns the body about; the stage shows it looking for its prey.
    flip: on((actor, nowMs) => {
      actor.changedMs = nowMs;
      word(actor, nowMs, "?");
    }),
    teleport: on((actor, nowMs, { position }) => {
      Object.assign(actor, { x: position.x, y: position.y });
      effects.ring(nowMs, position, 1.3, "#d9f4ff");
      effects.burst(nowMs, position, "soul", "#d9f4ff", 12);
      speaker.play("teleport", 0.4);
    }),
    cue: on((actor, nowMs, { cue, data }) => {
      effects.ring(nowMs, actor, data.radius ?? 1.6, colorOf(cue));
      if (/shake|quake|slam/i.test(cue)) effects.shake(nowMs, 10);
      else word(actor, nowMs, spaced(cue));
    }),
    bolt(_, { from, fromPosition, entity, position, effect, color, durationMs }) {
      const startMs = touch();
      const ends = { from: endAt(from, fromPosition, startMs), to: endAt(entity, position, startMs) };
      effects.bolt({ startMs, durationMs, effect, color: cssColor(color), ...ends });
    },
    events: {
      used: on((actor, nowMs, { effect }) => word(actor, nowMs, spaced(effect.slice(effect.indexOf(":") + 1)))),
      summonRequested: (_, { spec }) => effects.ring(touch(), spec.position, 1.1, colorOf(spec.kind)),
      damaged: on((actor, nowMs, { amount, source, tags, indirect }) => {
        if (amount <= 0) return;
        const isPlayer = actor.entity.id === session.playerId;
        const concernsPlayer = isPlayer || source === session.playerId;
        if (!indirect) actor.hitMs = nowMs;
        // A crowd's own brawls would push out what the player is watching for.
        if (tags.includes("blackFlash") || (actor.look.name === "minion" && !concernsPlayer)) return;
        overlay.float(nowMs, actor.at(1, nowMs), short(amount), isPlayer ? "hurt" : "damage");
        if (indirect) return;
        effects.burst(nowMs, actor.at(0.5, nowMs), "hit", "#fff3c4", 6);
        speaker.play(isPlayer ? "hurt" : "hit", concernsPlayer ? 0.5 : 0.2);
        if (isPlayer) effects.shake(nowMs, 3);
      }),
      healed: on((actor, nowMs, { amount }) => {
        if (amount >= 1) overlay.float(nowMs, actor.at(1, nowMs), `+${short(amount)}`, "heal");
      }),
      died: on((actor, nowMs) => {
        actor.diedMs = nowMs;
        if (actor.look.name !== "minion") smoke(actor, nowMs);
        speaker.play("defeat", 0.35);
      }),
      vanished: on((actor, nowMs) => {
        actor.diedMs = nowMs;
        smoke(actor, nowMs);
        word(actor, nowMs, "vanished");
      }),
      blackFlash: on((actor, nowMs, { streak }) => effects.blackFlash(nowMs, actor.at(0.5, nowMs), streak)),
      digivolutionFinished: on((actor, nowMs, { form }) => {
        word(actor, nowMs, `${spaced(form)} form!`);
        if (actor.look.name !== "minion") effects.shake(nowMs, 6);
        speaker.play("evolved", 0.6);
      }),
      revealed: on((actor, nowMs) => {
        word(actor, nowMs, "!");
        speaker.play("reveal", 0.5);
      }),
      disguised: on(smoke),
      shapeChanged: on((actor, nowMs, { to }) => {
        smoke(actor, nowMs);
        word(actor, nowMs, spaced(to));
        speaker.play("morph", 0.5);
      }),
      shapeChangeRefused: on((actor, nowMs, { reason }) => word(actor, nowMs, REFUSALS[reason])),
      itemDestroyed: on((actor, nowMs, { item, slot }) => {
        effects.burst(nowMs, actor.at(1, nowMs), "sparks", colorOf(slot), 12);
        overlay.notify(nowMs, { text: `${actor.entity.name} lost: ${spaced(item)}`, icon: null, style: "Warning" });
        speaker.play("break", 0.4);
      }),
    },
  };
}
