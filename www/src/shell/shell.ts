// The page around the stage: scene tabs, the hint, actions, switches and their keys.

import { setText } from "../dom.ts";
import type { GameSession } from "../game/session.ts";
import type { Stage } from "../types.ts";
import { Hotbar } from "./hotbar.ts";
import { Input } from "./input.ts";
import { originalsSwitch } from "./originals.ts";
import { mountTransport, restart, togglePause } from "./transport.ts";
import { button, byId, keyed, showIcon } from "./widgets.ts";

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
  const mute = button(toggleMute);
  function toggleMute(): void {
    stage.muted = !stage.muted;
    showMute();
  }
  function showMute(): void {
    showIcon(mute, stage.muted ? "muted" : "sound", "Mute").ariaPressed = String(stage.muted);
  }

  const shortcuts = new Map([
    ["c", () => selectNext(session)],
    ["p", () => togglePause(session)],
    [".", () => session.step()],
    ["r", () => restart(session)],
    ["m", toggleMute],
  ]);
  const input = new Input(session, stage, byId("stage"), (key) => {
    const action = session.scene.actions.find((candidate) => candidate.key === key);
    if (action) session.act(action.id);
    else if (shortcuts.has(key)) shortcuts.get(key)?.();
    else hotbar.press(key);
  });
  session.readIntent = () => input.read();

  const strike = Object.assign(
    keyed(() => {}, "Strike", "Space"),
    { id: "strike" },
  );
  input.strikeWith(strike);
  const tabs = new Map(
    session.scenes.map((scene) => [scene, button(() => session.keeper.visit(scene.id), scene.title)]),
  );

  function showScene(): void {
    const { scene } = session;
    for (const [other, tab] of tabs) tab.ariaCurrent = String(other === scene);
    byId("hint").textContent = scene.hint;
    const actions = scene.actions.map(({ id, label, key }) => keyed(() => session.act(id), label, key.toUpperCase()));
    byId("actions").replaceChildren(strike, ...actions);
  }

  byId("scenes").append(...tabs.values());
  byId("switches").append(originalsSwitch(session), mute);
  mountStatus(session);
  mountTransport(byId("transport"), session);
  session.on("scene", showScene);
  showScene();
  const hotbar = new Hotbar(session, byId("actions"));
  showMute();
}
