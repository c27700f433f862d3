// A thin client: it sends intents, and shows the server's Outputs. It has no rules and no WebAssembly.
import { Client, CloseCode } from "@colyseus/sdk";
import { createView } from "hitwire/view";
import type { Intent } from "../protocol.js";
import type { State } from "../server/state.js";
import { follow } from "./glue.js";
import { element, showStage } from "./stage.js";

const status = element("#status");

function readKeys(send: (intent: Intent) => void): () => void {
  const held = new Set<string>();
  const pressed = (...codes: string[]) => Number(codes.some((code) => held.has(code)));
  const report = () =>
    send({
      x: pressed("ArrowRight", "KeyD") - pressed("ArrowLeft", "KeyA"),
      y: pressed("ArrowDown", "KeyS") - pressed("ArrowUp", "KeyW"),
      attack: held.has("Space"),
    });
  addEventListener("keydown", (event) => {
    if (/^(Space|Arrow)/.test(event.code)) event.preventDefault();
    held.add(event.code);
    if (!event.repeat) report();
  });
  addEventListener("keyup", ({ code }) => {
    held.delete(code);
    report();
  });
  addEventListener("blur", () => {
    held.clear();
    report();
  });
  return report;
}

async function play(): Promise<void> {
  const name = new URLSearchParams(location.search).get("name") ?? "Guest";
  const room = await new Client(location.origin).joinOrCreate("arena", { name });
  room.reconnection.minUptime = 0;

  room.onMessage("refused", (reason: string) => console.error(reason));

  let swinging = false;
  const reportKeys = readKeys((intent) => {
    swinging = intent.attack;
    room.send("intent", intent);
  });
  const view = createView();
  const presenter = showStage(view, {
    me: room.sessionId,
    positionOf: (id) => (room.state as Partial<State>).bodies?.get(String(id)),
    isSwinging: () => swinging,
  });
  follow(room, view, (bundle) => {
    presenter.mods = bundle;
  });

  status.textContent = `In room ${room.roomId}.`;
  room.onDrop(() => {
    status.textContent = "Reconnecting…";
  });
  room.onReconnect(() => {
    status.textContent = `Back in room ${room.roomId}.`;
    // The server stops a player who drops. This waits for the handshake, which is sent after this callback.
    queueMicrotask(reportKeys);
  });
  room.onLeave(() => {
    status.textContent = "Disconnected. Reload to play again.";
    presenter.dispose();
  });
  element("#drop").onclick = () => room.connection.close(CloseCode.MAY_TRY_RECONNECT);
}

play().catch((error: Error) => {
  status.textContent = `Could not join: ${error.message}`;
});
