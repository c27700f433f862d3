import { Group, Mesh, Sprite, SpriteMaterial, Vector3 } from "three";
import { createModel } from "./models.ts";

/** A creature in the scene. It stands on the ground; `lift` carries its height, size and spin. */
export class Actor extends Group {
  readonly lift = new Group();
  readonly body = new Slot();
  readonly prop = new Slot();
  readonly #bar = new Sprite(new SpriteMaterial({ color: 0x7ee787 }));

  constructor() {
    super();
    this.#bar.position.y = 1.55;
    this.add(this.lift.add(this.body, this.prop, this.#bar));
  }

  /** Shows the prop if there is one, and otherwise the body. */
  dress(body: string | null, prop: string | null, glow: number): void {
    this.body.show(body);
    this.prop.show(prop);
    this.body.visible = this.#bar.visible = prop === null;
    this.body.traverse((part) => part instanceof Mesh && part.material.emissive.set(glow).multiplyScalar(0.35));
  }

  setHealth(share: number): void {
    this.#bar.scale.set(share, 0.09, 1);
    this.body.rotation.z = share > 0 ? 0 : Math.PI / 2;
  }

  face({ x, z }: { x: number; z: number }): void {
    this.rotation.y = Math.atan2(x, z);
  }

  turnAround(): void {
    this.rotation.y += Math.PI;
  }

  center(): Vector3 {
    return this.lift.localToWorld(new Vector3(0, 0.7, 0));
  }

  release(): void {
    this.body.show(null);
    this.prop.show(null);
    this.#bar.material.dispose();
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
