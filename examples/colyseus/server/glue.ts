// Carries a hitwire world to a Colyseus room's clients. A client needs only:
//   room.onMessage("outputs", (outputs) => outputs.forEach((output) => view.apply(output)));
import type { Client, Room } from "@colyseus/core";
import type { Output, World } from "hitwire";
import { forViewer } from "hitwire/view";

export interface Relay {
  /** Call it after each tick. It sends each client one message. */
  flush(): void;
  /** Call it from `onJoin` and `onReconnect`. */
  welcome(client: Client): void;
}

/** A player's entity id must be its `sessionId`, as that is what addressed directives are matched with. */
export function createRelay(room: Pick<Room, "clients">, world: World): Relay {
  const pending: Output[] = [];
  world.subscribe((output) => pending.push(output));

  function flush(except?: Client): void {
    const outputs = pending.splice(0);
    // Subscribers get no empty ticks, but a client needs the time to draw how far a transformation has come.
    if (outputs.at(-1)?.timeMs !== world.timeMs) outputs.push({ timeMs: world.timeMs, events: [], directives: [] });
    for (const client of room.clients) {
      if (client === except) continue;
      const visible = outputs.map((output) => forViewer(output, client.sessionId));
      client.send("outputs", visible);
    }
  }

  function welcome(client: Client): void {
    // The sync already holds what is pending, so the newcomer must not get that as well.
    flush(client);
    client.send("outputs", [forViewer(world.sync(), client.sessionId)]);
  }

  return { flush, welcome };
}
