// What the game itself makes of the world's events: its bodies, words and noises. The presenter shows the rest.
import type { Id } from "hitwire";
import type { Presenter } from "hitwire/present";
import type { Handlers } from "hitwire/view";
import type { Session } from "../types.ts";
import { wordsFor } from "../words.ts";
import { Actor } from "./actor.ts";
import type { Jolt } from "./jolt.ts";
import { verdict } from "./verdict.ts";

export interface Cast {
  readonly actors: Map<Id, Actor>;
  readonly presenter: Presenter;
  readonly jolt: Jolt;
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

export function createHandlers(session: Session, { actors, presenter, jolt }: Cast): Handlers<Actor> {
  /** Wraps a handler that needs its actor, and the time. */
  const on =
    <T>(handle: (actor: Actor, nowMs: number, detail: T) => void) =>
    (actor: Actor | null, detail: T): void => {
      if (actor) handle(actor, session.world.timeMs, detail);
    };
  const sound = (sound: string, volume: number, actor: Actor): void =>
    presenter.play({ type: "sound", sound, volume, entity: actor.entity.id });
  const burst = ({ entity }: Actor, effect: string, color: number, count = 12): void =>
    presenter.play({ type: "particles", entity: entity.id, effect, color, count });
  const word = ({ entity }: Actor, text: string): void =>
    presenter.play({ type: "hitSplat", entity: entity.id, text, style: "word", durationMs: 1500 });
  const smoke = (actor: Actor): void => burst(actor, "smoke", 0xf1ecff);
  const nameOf = (effect: string): string => wordsFor(session, effect).name ?? spaced(effect.split(":")[1]);
  /** The game answers a summons at once, so whoever appears at this time has been called. */
  let summonsMs: number | undefined;

  return {
    add(entity, position) {
      const actor = new Actor(entity, position);
      actors.set(entity.id, actor);
      if (summonsMs === session.world.timeMs) smoke(actor);
      return actor;
    },
    remove(actor, { id }) {
      if (actors.get(id) === actor) actors.delete(id);
    },
    vitals: on((actor, nowMs) => actor.trail.aim(actor.healthShare, nowMs)),
    appearance: on((actor, nowMs) => actor.dress(nowMs)),
    aura(actor) {
      actor.auras++;
      return () => void actor.auras--;
    },
    spin: on((actor, startMs, { durationMs, degreesPerSecond }) => {
      actor.spin = { startMs, durationMs, degreesPerSecond };
    }),
    // The game turns the body about; the stage shows it looking for its prey.
    flip: on((actor, nowMs) => {
      actor.changedMs = nowMs;
      word(actor, "?");
    }),
    teleport: on((actor, _, { position }) => {
      Object.assign(actor, { x: position.x, y: position.y });
      burst(actor, "soul", 0xd9f4ff, 20);
      sound("teleport", 0.4, actor);
    }),
    cue: on((actor, nowMs, { cue }) => {
      if (/shake|quake|slam/i.test(cue)) jolt.shake(nowMs, 10);
      else word(actor, spaced(cue));
    }),
    events: {
      used: on((actor, _, { effect }) => {
        const isAuto = session.mods.current.catalog.some((entry) => entry.effect === effect && entry.use?.auto);
        if (!isAuto) word(actor, nameOf(effect));
      }),
      summonRequested() {
        summonsMs = session.world.timeMs;
      },
      damaged: on((actor, nowMs, { amount, source, tags, indirect }) => {
        if (amount <= 0 || indirect) return;
        actor.hitMs = nowMs;
        const isPlayer = actor.entity.id === session.playerId;
        const concernsPlayer = isPlayer || source === session.playerId;
        // A crowd's own brawls would push out what the player is watching for.
        if (tags.includes("blackFlash") || (actor.look.name === "minion" && !concernsPlayer)) return;
        burst(actor, "hit", 0xfff3c4, 6);
        sound(isPlayer ? "hurt" : "hit", concernsPlayer ? 0.5 : 0.2, actor);
        if (isPlayer) jolt.shake(nowMs, 3);
      }),
      // The presenter says "Immune".
      blocked: on((actor, _, { reason, source }) => {
        if (reason === "dead" || source !== session.playerId) return;
        burst(actor, "sparks", 0xcfe4ff, 10);
        sound("break", 0.2, actor);
      }),
      died: on((actor, nowMs, { killer }) => {
        // A rule has revived it already.
        if (session.world.has(actor.entity.id) && session.world.get(actor.entity.id).alive)
          return word(actor, "Revived!");
        const { endings } = session.scene;
        actor.diedMs = nowMs;
        if (actor.look.name !== "minion") smoke(actor);
        sound(actor.isBoss ? "victory" : "defeat", actor.isBoss ? 0.8 : 0.35, actor);
        if (actor.entity.id === session.playerId) {
          const name = killer === null ? undefined : actors.get(killer)?.entity.name;
          presenter.play(
            verdict(
              "defeat",
              `${name ? `Slain by ${name}. ` : ""}${endings?.defeat ?? "You rise again at the start, and are safe for a moment."}`,
            ),
          );
        } else if (actor.isBoss) {
          presenter.play(verdict("victory", endings?.victory ?? `${actor.entity.name} will be back.`));
          jolt.shake(nowMs, 12);
        }
      }),
      vanished: on((actor, nowMs) => {
        actor.diedMs = nowMs;
        smoke(actor);
        word(actor, "vanished");
      }),
      blackFlash: (_, { streak }) => jolt.blackFlash(session.world.timeMs, streak),
      digivolutionFinished: on((actor, nowMs, { form }) => {
        word(actor, `${spaced(form)} form!`);
        if (actor.look.name !== "minion") jolt.shake(nowMs, 6);
        sound("evolved", 0.6, actor);
      }),
      revealed: on((actor) => {
        word(actor, "!");
        sound("reveal", 0.5, actor);
      }),
      disguised: on(smoke),
      shapeChanged: on((actor, _, { to }) => {
        smoke(actor);
        word(actor, spaced(to));
        sound("morph", 0.5, actor);
      }),
      shapeChangeRefused: on((actor, _, { reason }) => word(actor, REFUSALS[reason])),
      itemDestroyed: on((actor, _, { item }) => {
        burst(actor, "sparks", 0xffc24d);
        presenter.play({ type: "notification", text: `${actor.entity.name} lost: ${spaced(item)}`, style: "Warning" });
        sound("break", 0.4, actor);
      }),
    },
  };
}
