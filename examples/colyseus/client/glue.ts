// The client's end of server/glue.ts.
import type { Room } from "@colyseus/sdk";
import type { View } from "hitwire/view";
import { Unpackr } from "msgpackr";
import type { Tick } from "../protocol.js";

const RETRY_MS = 2000;

interface Listeners {
  /** Called once the view has the tick that these places belong to. */
  places(places: Uint8Array): void;
  bundle(bundle: Uint8Array): void;
}

/** Applies a room's Outputs to a view, and fetches the mods' bundle beside the socket, so that the fight never waits. */
export function follow(room: Room, view: Pick<View, "apply">, on: Listeners): void {
  let unpackr: Unpackr;
  function read(bytes: Uint8Array): void {
    const [timeMs, outputs, places]: Tick = unpackr.unpack(bytes);
    for (const output of outputs) view.apply(output);
    // A stream sends no empty ticks, but a client needs the time to draw how far a transformation has come.
    view.apply({ timeMs, events: [], directives: [] });
    if (places) on.places(places);
  }
  room.onMessage("tick", read);
  room.onMessage("sync", (bytes: Uint8Array) => {
    unpackr = new Unpackr({ sequential: true });
    read(bytes);
  });

  let wanted: string | undefined;
  async function download(hash: string): Promise<void> {
    // From the room's own process, which is sure to have it.
    const url = new URL(`../mods/${hash}`, String(room.connection.url).replace(/^ws/, "http"));
    while (wanted === hash) {
      const bytes = await fetch(url)
        .then((response) => (response.ok ? response.arrayBuffer() : undefined))
        .catch(() => undefined);
      if (bytes && wanted === hash) return on.bundle(new Uint8Array(bytes));
      await new Promise((resume) => setTimeout(resume, RETRY_MS));
    }
  }
  room.onMessage("mods", (hash: string) => {
    if (hash === wanted) return;
    wanted = hash;
    void download(hash);
  });
  room.onLeave(() => {
    wanted = undefined;
  });
}
