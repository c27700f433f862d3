// The client's end of server/glue.ts.
import type { Room } from "@colyseus/sdk";
import type { Output } from "hitwire";
import type { View } from "hitwire/view";

/** Applies a room's Outputs to a view, and hands over each bundle of mods once all its parts have come. */
export function follow(room: Room, view: View, onBundle: (bundle: Uint8Array) => void): void {
  room.onMessage("outputs", (outputs: Output[]) => {
    for (const output of outputs) view.apply(output);
  });

  let bundle = new Uint8Array();
  let filled = 0;
  room.onMessage("bundleSize", (size: number) => {
    bundle = new Uint8Array(size);
    filled = 0;
  });
  room.onMessage("bundlePart", (part: Uint8Array) => {
    bundle.set(part, filled);
    filled += part.length;
    if (filled === bundle.length) onBundle(bundle);
  });
}
