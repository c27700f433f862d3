// Turns keys and touches into intents.
import type { Intent } from "../protocol.js";
import { element } from "./stage.js";

/** How far a finger must drag for full speed, in CSS pixels. */
const STICK_RADIUS = 40;

/** Returns a function that sends the present intent again. */
export function readControls(send: (intent: Intent) => void): () => void {
  const held = new Set<string>();
  let stick: { pointerId: number; fromX: number; fromY: number; x: number; y: number } | undefined;
  const pressed = (...codes: string[]) => Number(codes.some((code) => held.has(code)));
  const report = () =>
    send({
      x: stick?.x ?? pressed("ArrowRight", "KeyD") - pressed("ArrowLeft", "KeyA"),
      y: stick?.y ?? pressed("ArrowDown", "KeyS") - pressed("ArrowUp", "KeyW"),
      attack: held.has("Space"),
    });
  function hold(code: string, isDown: boolean): void {
    if (held.has(code) === isDown) return;
    held[isDown ? "add" : "delete"](code);
    report();
  }

  addEventListener("keydown", (event) => {
    if (/^(Space|Arrow)/.test(event.code)) event.preventDefault();
    hold(event.code, true);
  });
  addEventListener("keyup", ({ code }) => hold(code, false));
  addEventListener("blur", () => {
    held.clear();
    report();
  });

  const [pad, swing] = [element("#pad"), element("#swing")];
  swing.onpointerdown = () => hold("Space", true);
  swing.onpointerup = swing.onpointercancel = swing.onpointerleave = () => hold("Space", false);
  pad.onpointerdown = ({ pointerId, clientX, clientY }) => {
    pad.setPointerCapture(pointerId);
    stick = { pointerId, fromX: clientX, fromY: clientY, x: 0, y: 0 };
  };
  pad.onpointermove = ({ pointerId, clientX, clientY }) => {
    if (stick?.pointerId !== pointerId) return;
    // In quarters, so that a drag sends few messages.
    const axis = (pixels: number) => Math.round(Math.max(-1, Math.min(1, pixels / STICK_RADIUS)) * 4) / 4;
    const [x, y] = [axis(clientX - stick.fromX), axis(clientY - stick.fromY)];
    if (x === stick.x && y === stick.y) return;
    Object.assign(stick, { x, y });
    report();
  };
  pad.onlostpointercapture = () => {
    stick = undefined;
    report();
  };
  return report;
}
