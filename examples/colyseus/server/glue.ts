// Carries a hitwire world and its mods to a Colyseus room's clients. The other end is client/glue.ts.
import type { Client, Room } from "@colyseus/core";
import { createWorldSync, type Output, type World } from "hitwire";
import { forViewer } from "hitwire/view";
import type { Edition, LiveMods } from "./mods.js";

/** A bundle can be many megabytes, and proxies and socket libraries limit the size of one message. */
const PART_BYTES = 64 * 1024;

export interface Relay {
  readonly world: World;
  /** Call it after each tick. It sends each client one message. */
  flush(): void;
  /** Call it from `onJoin` and `onReconnect`. */
  welcome(client: Client): void;
  /** Call it from `onDispose`. */
  dispose(): void;
}

function sendBundle(client: Client, bundle: Uint8Array): void {
  client.send("bundleSize", bundle.length);
  for (let start = 0; start < bundle.length; start += PART_BYTES) {
    client.sendBytes("bundlePart", bundle.subarray(start, start + PART_BYTES));
  }
}

/** A player's entity id must be its `sessionId`, as that is what addressed directives are matched with. */
export function createRelay(room: Pick<Room, "clients" | "roomId">, mods: LiveMods): Relay {
  let { bundle } = mods.current;
  const world = createWorldSync(mods.current.config);
  const pending: Output[] = [];
  world.subscribe((output) => pending.push(output));
  mods.listeners.add(reload);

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
    sendBundle(client, bundle);
    client.send("outputs", [forViewer(world.sync(), client.sessionId)]);
  }

  function reload(edition: Edition): void {
    try {
      world.configure(edition.config);
    } catch (error) {
      console.error(`Room ${room.roomId} keeps its mods.`, error);
      return;
    }
    // A change of rules alone costs the players no download.
    if (Buffer.compare(bundle, edition.bundle) === 0) return;
    bundle = edition.bundle;
    for (const client of room.clients) sendBundle(client, bundle);
  }

  function dispose(): void {
    mods.listeners.delete(reload);
    world.dispose();
  }

  return { world, flush, welcome, dispose };
}
