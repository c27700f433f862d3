// Text over the canvas. It comes from players and modders, so it is only ever set as `textContent`.
import type { Camera, Vector3 } from "three";
import type { Timeline } from "./timeline.ts";

export function createOverlay(camera: Camera, timeline: Timeline) {
  function show(parentId: string, tag: string, text: string): HTMLElement {
    const element = document.createElement(tag);
    element.textContent = text;
    document.getElementById(parentId)?.append(element);
    return element;
  }

  function removeAfter(durationMs: number, element: HTMLElement, draw: (ageMs: number) => void = () => {}) {
    return timeline.run(durationMs, draw, () => element.remove());
  }

  let endBanner = () => {};
  let splats = 0;
  return {
    banner(text: string, durationMs: number): void {
      endBanner();
      endBanner = removeAfter(durationMs, show("banner", "span", text));
    },

    log(text: string, color: string): void {
      const line = show("log", "p", text);
      line.style.color = color;
      removeAfter(4000, line);
    },

    splat(at: Vector3, text: string, style: string, durationMs: number): void {
      const splat = show("overlay", "span", text);
      splat.className = "splat";
      splat.dataset.style = style;
      // Side by side, so that blows in quick succession can be read.
      const shiftPx = splats++ % 2 ? 40 : -40;
      removeAfter(durationMs, splat, (ageMs) => {
        const { x, y } = at.clone().project(camera);
        splat.style.left = `calc(${50 + 50 * x}% + ${shiftPx}px)`;
        splat.style.top = `calc(${50 - 50 * y}% - ${20 + ageMs / 15}px)`;
      });
    },
  };
}

export type Overlay = ReturnType<typeof createOverlay>;
