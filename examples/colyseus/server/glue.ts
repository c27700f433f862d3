// Carries a hitwire world and its mods to a Colyseus room's clients. The other end is client/glue.ts.
import type { Client, Room } from "@colyseus/core";
import { createWorldSync, type Output, type World } from "hitwire";
import { openStream, type Stream } from "hitwire/view";
import { Packr } from "msgpackr";
import type { Tick } from "../protocol.js";
import type { Edition, LiveMods } from "./mods.js";

export interface Relay {
  readonly world: World;
  /** Call it after each tick. It sends each client one message, with the game's own `places` if there are any. */
  flush(places?: Uint8Array): void;
  /** Call it from `onJoin` and `onReconnect`. */
  welcome(client: Client, places?: Uint8Array): void;
  /** Call it from `onDrop` and `onLeave`. */
  dismiss(client: Client): void;
  /** Call it from `onDispose`. */
  dispose(): void;
}

interface Seat {
  readonly client: Client;
  readonly stream: Stream;
  readonly pending: Output[];
  /** It names the fields of each shape of object once, and from then on sends only their values. */
  readonly packr: Packr;
}

/** A player's entity id must be its `sessionId`, as that is its stream's viewer. */
export function createRelay(room: Pick<Room, "clients" | "roomId">, mods: LiveMods): Relay {
  let edition = mods.current;
  const world = createWorldSync(edition.config);
  const seats = new Map<string, Seat>();
  mods.listeners.add(reload);

  function send({ client, pending, packr }: Seat, type: "sync" | "tick", places?: Uint8Array): void {
    client.sendBytes(type, packr.pack([world.timeMs, pending.splice(0), places ?? null] satisfies Tick));
  }

  function flush(places?: Uint8Array): void {
    for (const seat of seats.values()) {
      seat.stream.refresh();
      send(seat, "tick", places);
    }
  }

  function welcome(client: Client, places?: Uint8Array): void {
    dismiss(client);
    const pending: Output[] = [];
    const stream = openStream(world, { viewer: client.sessionId, send: (output) => pending.push(output) });
    const seat = { client, stream, pending, packr: new Packr({ sequential: true }) };
    seats.set(client.sessionId, seat);
    client.send("mods", edition.hash);
    send(seat, "sync", places);
  }

  function dismiss({ sessionId }: Client): void {
    seats.get(sessionId)?.stream.close();
    seats.delete(sessionId);
  }

  function reload(next: Edition): void {
    try {
      world.configure(next.config);
    } catch (error) {
      console.error(`Room ${room.roomId} keeps its mods.`, error);
      return;
    }
    // A change of rules alone costs the players no download.
    if (next.hash !== edition.hash) for (const client of room.clients) client.send("mods", next.hash);
    edition = next;
  }

  function dispose(): void {
    mods.listeners.delete(reload);
    for (const { client } of seats.values()) dismiss(client);
    world.dispose();
  }

  return { world, flush, welcome, dismiss, dispose };
}
