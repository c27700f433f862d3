import "./theme.css";
import "./shell/shell.css";
import { createWorld } from "hitwire";
import { GameSession } from "./game/session.ts";
import { mountShell } from "./shell/shell.ts";
import { byId } from "./shell/widgets.ts";
import { createStage } from "./stage/stage.ts";

function play(session: GameSession): void {
  let before = performance.now();
  requestAnimationFrame(function frame(now) {
    requestAnimationFrame(frame);
    session.elapse(now - before);
    before = now;
  });
}

function showFailure(place: string, part: string, error: unknown): void {
  byId(place).textContent = `${part} could not start: ${error}`;
  reportError(error);
}

async function start(): Promise<void> {
  // The first world compiles the wasm off the main thread. Later ones are made at once.
  (await createWorld()).dispose();
  const query = new URLSearchParams(location.search);
  const session = new GameSession(query.get("scene") ?? "");
  session.paused = query.has("paused");
  play(session);
  const stage = createStage(byId("stage"), session);
  mountShell(session, stage);
  // The editor is large, so the fight does not wait for it.
  const workshop = await import("./panels/panels.ts")
    .then(({ mountPanels }) => mountPanels(byId("panels"), session))
    .catch((error) => showFailure("panels", "The panels", error));
  Object.assign(window, { playground: { session, stage, workshop } });
}

start().catch((error) => showFailure("hint", "The playground", error));
