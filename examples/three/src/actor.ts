import type { Located } from "hitwire/present";
import { Group, Mesh, Vector3 } from "three";
import { createModel } from "./models.ts";

const HALF_HEIGHT = 0.6;

/** A creature in the scene. It stands on the ground; `lift` carries its height, size and spin. */
export class Actor extends Group {
  readonly lift = new Group();
  readonly body = new Slot();
  readonly prop = new Slot();
  #spin = { radiansPerMs: 0, leftMs: 0 };

  constructor() {
    super();
    this.add(this.lift.add(this.body, this.prop));
  }

  /** Shows the prop if there is one, and otherwise the body. */
  dress(body: string | null, prop: string | null, glow: number): void {
    this.body.show(body);
    this.prop.show(prop);
    this.body.visible = prop === null;
    this.body.traverse((part) => part instanceof Mesh && part.material.emissive.set(glow).multiplyScalar(0.35));
  }

  setAlive(isAlive: boolean): void {
    this.body.rotation.z = isAlive ? 0 : Math.PI / 2;
  }

  face({ x, z }: { x: number; z: number }): void {
    this.rotation.y = Math.atan2(x, z);
  }

  turnAround(): void {
    this.rotation.y += Math.PI;
  }

  spin(degreesPerSecond: number, durationMs: number): void {
    this.#spin = { radiansPerMs: (degreesPerSecond * Math.PI) / 180_000, leftMs: durationMs };
  }

  advanceSpin(dtMs: number): void {
    this.#spin.leftMs -= dtMs;
    this.lift.rotation.y = this.#spin.leftMs > 0 ? this.lift.rotation.y + this.#spin.radiansPerMs * dtMs : 0;
  }

  /** The middle of the body and half its height, as it is drawn. */
  locate(): Located {
    const { x, y, z } = this.lift.localToWorld(new Vector3(0, HALF_HEIGHT, 0));
    return { x, y, z, radius: HALF_HEIGHT * this.lift.scale.y };
  }

  release(): void {
    this.body.show(null);
    this.prop.show(null);
    this.removeFromParent();
  }
}

/** Holds one model at a time, and frees the last one's GPU memory. */
class Slot extends Group {
  key: string | null = null;

  show(key: string | null): void {
    if (key === this.key) return;
    this.key = key;
    this.traverse((part) => {
      if (!(part instanceof Mesh)) return;
      part.geometry.dispose();
      part.material.dispose();
    });
    this.clear();
    if (key !== null) this.add(createModel(key));
  }
}
