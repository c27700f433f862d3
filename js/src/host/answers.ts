// Turns what the world asks for and tells of into calls of the game's handlers.
import type { Id, Point } from "../types.js";
import type { Handlers } from "../view.js";
import { isPlaced, type Roster } from "./roster.js";
import type { Host, HostHandlers, Placed } from "./types.js";

/** Or the error would come out of `step`, and end the game's loop. */
export function guarded(work: () => void): void {
  try {
    work();
  } catch (error) {
    reportError(error);
  }
}

export function teleport<Body extends Placed>(game: HostHandlers<Body>, body: Body, position: Point): void {
  const { x, y, z } = position;
  guarded(() =>
    game.onTeleport ? game.onTeleport(body, position) : Object.assign(body, "z" in body ? { x, y, z } : { x, y }),
  );
}

export function answersOf<Body extends Placed>(
  game: HostHandlers<Body>,
  roster: Roster<Body>,
  { world, view, add, remove, bodyOf }: Pick<Host<Body>, "world" | "view" | "add" | "remove" | "bodyOf">,
): Handlers<void> {
  /** While a body has a stand-in, what is heard of its id is of that id's last holder. */
  function tell(id: Id, handler: (body: Body) => void): void {
    const member = roster.withId(id);
    if (member && !member.standIn) guarded(() => handler(member.body));
  }

  return {
    add: (entity) => roster.arrived(entity),
    remove: (_, { id }) => roster.withId(id) && !world.has(id) && roster.release(roster.withId(id)),
    teleport: (_, { entity, position }) => tell(entity, (body) => teleport(game, body, position)),
    events: {
      summonRequested: (_, { entity, spec }) =>
        guarded(() => {
          const body = game.onSummon?.(spec, bodyOf(entity));
          // The game may have added it itself.
          if (isPlaced(body) && !roster.withBody(body)) add(body as Body, spec);
        }),
      pushRequested: (_, { entity, offset, durationMs }) =>
        tell(entity, (body) => game.onPush?.(body, offset, durationMs)),
      damaged: (_, hit) => game.onDamage && tell(hit.entity, (body) => game.onDamage?.(body, hit)),
      died: (_, { entity, killer }) =>
        view.entities.get(entity)?.alive || tell(entity, (body) => game.onDeath?.(body, bodyOf(killer))),
      packEvent: (_, { entity, name, data }) => tell(entity, (body) => game.onEvent?.(body, name, data)),
      vanished: (_, { entity }) => tell(entity, remove),
    },
  };
}
