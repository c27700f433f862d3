import type { Anchor } from "../bodies.js";
import { clamp } from "../maths.js";
import type { Timed, Timeline } from "../timeline.js";
import { box } from "./nodes.js";

const FADE_OUT_MS = 250;

export interface Note extends Timed {
  /** Called only if it comes to be shown, as most of a flood never is. */
  readonly build: () => HTMLElement;
  readonly anchor?: Anchor;
  /** Also its rank on the shelf. */
  readonly seed: number;
}

/** Keeps the children of one element in step with a timeline. */
export class Shelf {
  readonly root: HTMLElement;
  readonly notes: Timeline<Note>;
  readonly #nodes = new Map<Note, HTMLElement>();

  constructor(name: string, notes: Timeline<Note>) {
    this.root = box(name);
    this.notes = notes;
  }

  show(isOn: boolean, nowMs: number, arrange?: (node: HTMLElement, note: Note) => void): void {
    for (const [note, node] of this.#nodes) {
      if (isOn && this.notes.live.has(note)) continue;
      node.remove();
      this.#nodes.delete(note);
    }
    if (!isOn) return;
    let previous: HTMLElement | undefined;
    for (const note of [...this.notes.live].sort((a, b) => a.seed - b.seed)) {
      let node = this.#nodes.get(note);
      if (!node) {
        node = this.root.insertBefore(note.build(), previous ? previous.nextSibling : this.root.firstChild);
        this.#nodes.set(note, node);
      }
      const leftMs = note.startMs + note.durationMs - nowMs;
      node.style.opacity = String(clamp(leftMs / Math.min(FADE_OUT_MS, note.durationMs / 3), 0, 1));
      arrange?.(node, note);
      previous = node;
    }
  }
}
