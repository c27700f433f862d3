// The page around the stage: scene tabs, the hint, actions, switches and their keys.

import { setText } from "../dom.ts";
import type { GameSession } from "../game/session.ts";
import type { Stage } from "../types.ts";
import { Input } from "./input.ts";
import { followLayout } from "./keys.ts";
import { muteSwitch } from "./mute.ts";
import { originalsSwitch } from "./originals.ts";
import { mountTransport, restart, togglePause } from "./transport.ts";
import { button, byId, focusStage, keyed } from "./widgets.ts";

const STATUS_FRAMES = 6;

function selectNext(session: GameSession): void {
  const ids = [...session.bodies.keys()];
  session.selected = ids[(ids.indexOf(session.selected ?? "") + 1) % ids.length];
}

function mountStatus(session: GameSession): void {
  function show(): void {
    if (session.paused || session.frame % STATUS_FRAMES === 0) setText(byId("status"), session.status);
  }
  for (const event of ["scene", "frame", "seek", "state"] as const) session.on(event, show);
  show();
}

export function mountShell(session: GameSession, stage: Stage): void {
  const mute = muteSwitch(stage);
  const shortcuts = new Map([
    ["c", () => selectNext(session)],
    ["p", () => togglePause(session)],
    [".", () => session.step()],
    ["r", () => restart(session)],
    ["m", () => mute.click()],
  ]);
  const input = new Input(session, stage, byId("stage"), (key) => {
    const action = session.scene.actions.find((candidate) => candidate.key === key);
    return action ? () => session.act(action.id) : shortcuts.get(key);
  });
  session.readIntent = () => input.read();

  const strike = Object.assign(
    keyed(() => {}, "Strike", "space"),
    { id: "strike" },
  );
  input.strikeWith(strike);
  const tabs = new Map(
    session.scenes.map((scene) => [scene, button(() => session.keeper.visit(scene.id), scene.title)]),
  );

  function showScene(): void {
    const { scene } = session;
    for (const [other, itsTab] of tabs) itsTab.ariaCurrent = String(other === scene);
    const tab = tabs.get(scene) as HTMLElement;
    byId("scenes").scrollLeft = tab.offsetLeft + (tab.offsetWidth - byId("scenes").offsetWidth) / 2;
    byId("hint").textContent = scene.hint;
    const actions = scene.actions.map(({ id, label, key }) => keyed(() => session.act(id), label, key));
    byId("actions").replaceChildren(strike, ...actions);
  }

  byId("scenes").append(...tabs.values());
  // A scene is chosen in order to play it, even by keyboard.
  byId("scenes").addEventListener("click", focusStage, { capture: true });
  byId("switches").append(originalsSwitch(session), mute);
  mountStatus(session);
  mountTransport(byId("transport"), session);
  session.on("scene", showScene);
  showScene();
  followLayout();
}
