import type { Scene } from "../types.ts";
import { clamp, type Spot } from "./maths.ts";

/** The border of woodland that shows around a scene, in world units. */
const BORDER = 0.9;
/** A stage this narrow or this low is a phone's. */
const NARROW_PX = 600;
const LOW_PX = 320;
const FOLLOWING_ZOOM = 26;
const CROWD_FOLLOWING_ZOOM = 18;

/** Maps world units to CSS pixels. It fits the scene where there is room, and otherwise follows. */
export class Camera {
  width = 0;
  height = 0;
  /** Device pixels to a CSS pixel. */
  density = 1;
  /** CSS pixels to a world unit. */
  zoom = 1;
  /** Where the world's origin is on the stage. */
  left = 0;
  top = 0;

  frame(scene: Scene, focus: Spot): void {
    const fitting = Math.min(this.width / (scene.width + 2 * BORDER), this.height / (scene.height + 2 * BORDER));
    const following = scene.width > 40 ? CROWD_FOLLOWING_ZOOM : FOLLOWING_ZOOM;
    const isSmall = this.width < NARROW_PX || this.height < LOW_PX;
    this.zoom = Math.max(fitting, isSmall ? following : following * 0.6);
    this.left = this.#origin(this.width, scene.width, focus.x);
    this.top = this.#origin(this.height, scene.height, focus.y - 0.5);
  }

  #origin(room: number, extent: number, focus: number): number {
    const [size, border] = [extent * this.zoom, BORDER * this.zoom];
    if (size + 2 * border <= room + 1) return Math.round((room - size) / 2);
    return Math.round(clamp(room / 2 - focus * this.zoom, room - size - border, border));
  }

  toStage({ x, y }: Spot): Spot {
    return { x: this.left + x * this.zoom, y: this.top + y * this.zoom };
  }

  toWorld({ x, y }: Spot): Spot {
    return { x: (x - this.left) / this.zoom, y: (y - this.top) / this.zoom };
  }

  sees({ x, y }: Spot, margin: number): boolean {
    const [across, down, slack] = [this.left + x * this.zoom, this.top + y * this.zoom, margin * this.zoom];
    return across > -slack && across < this.width + slack && down > -slack && down < this.height + slack;
  }
}

/** What every painter needs to draw one moment. The context is in world units. */
export interface Frame {
  readonly context: CanvasRenderingContext2D;
  readonly camera: Camera;
  readonly nowMs: number;
  /** Whether the viewer asks for reduced motion. */
  readonly calm: boolean;
  /** The clock of what moves for decoration alone. It stands still when `calm`. */
  readonly idleMs: number;
}
