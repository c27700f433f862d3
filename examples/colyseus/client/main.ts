// A thin client: it sends intents, and shows the server's Outputs. It has no rules and no WebAssembly.
import { Client, CloseCode } from "@colyseus/sdk";
import type { Id } from "hitwire";
import { createHud, type Hud } from "hitwire/host";
import { createView } from "hitwire/view";
import { type Point, unpackPlaces } from "../protocol.js";
import { readControls } from "./controls.js";
import { follow } from "./glue.js";
import { canvas, element, project, showStage } from "./stage.js";

const status = element("#status");

async function play(): Promise<void> {
  const name = new URLSearchParams(location.search).get("name") ?? "Guest";
  const room = await new Client(location.origin).joinOrCreate("arena", { name });
  room.reconnection.minUptime = 0;

  room.onMessage("refused", (reason: string) => console.error(reason));

  let swinging = false;
  const reportIntent = readControls((intent) => {
    swinging = intent.attack;
    room.send("intent", intent);
  });
  const view = createView();
  let places = new Map<Id, Point>();
  let hud: Hud | undefined;
  const presenter = showStage(view, {
    me: room.sessionId,
    positionOf: (id) => places.get(id),
    onFrame: (dtMs) => hud?.draw(dtMs),
    isSwinging: () => swinging,
  });
  follow(room, view, {
    places(bytes) {
      places = unpackPlaces(view.entities.keys(), bytes);
    },
    bundle(mods) {
      presenter.mods = mods;
      if (hud) hud.mods = mods;
      hud ??= createHud(view, {
        over: canvas,
        viewer: room.sessionId,
        mods,
        project,
        locate: (id) => places.get(id),
        send: (command) => room.send("command", command),
      });
    },
  });

  status.textContent = `In room ${room.roomId}.`;
  room.onDrop(() => {
    status.textContent = "Reconnecting…";
  });
  room.onReconnect(() => {
    status.textContent = `Back in room ${room.roomId}.`;
    // The server stops a player who drops. This waits for the handshake, which is sent after this callback.
    queueMicrotask(reportIntent);
  });
  room.onLeave(() => {
    status.textContent = "Disconnected. Reload to play again.";
    presenter.dispose();
    hud?.dispose();
  });
  element("#drop").onclick = () => room.connection.close(CloseCode.MAY_TRY_RECONNECT);
}

play().catch((error: Error) => {
  status.textContent = `Could not join: ${error.message}`;
});
