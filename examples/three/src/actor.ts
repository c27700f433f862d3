import type { Located } from "hitwire/present";
import type { ViewEntity } from "hitwire/view";
import { Group, MathUtils, Mesh, type Scene, Vector3, type Vector3Like } from "three";
import { collide } from "./arena.ts";
import { createModel } from "./models.ts";

const HALF_HEIGHT = 0.6;
const { degToRad, lerp } = MathUtils;

/** A creature in the scene. It stands on the ground; `lift` carries its height, size and spin. */
export class Actor extends Group {
  readonly lift = new Group();
  readonly body = new Slot();
  readonly prop = new Slot();
  #spin = { radiansPerMs: 0, leftMs: 0 };
  #push = { left: new Vector3(), leftMs: 0 };
  /** In world time. */
  readyAtMs = 0;
  deadMs = 0;

  constructor(scene: Scene, position: Vector3Like) {
    super();
    this.position.copy(position);
    scene.add(this.add(this.lift.add(this.body, this.prop)));
  }

  // The host reads these.
  get x(): number {
    return this.position.x;
  }

  get y(): number {
    return this.position.y;
  }

  get z(): number {
    return this.position.z;
  }

  /** Shows the prop if there is one, and otherwise the body, unless the host draws a mod's picture in its place. */
  dress({ kind, alive, appearance }: ViewEntity, hasPicture: boolean, dtMs: number): void {
    const { shape, scale, colors, prop, height } = appearance;
    this.body.show(shape ?? kind ?? "");
    this.prop.show(prop?.name ?? null);
    this.body.visible = !prop && !(hasPicture && alive);
    this.body.rotation.z = alive ? 0 : Math.PI / 2;
    this.body.traverse(
      (part) => part instanceof Mesh && part.material.emissive.set(colors?.[0] ?? 0).multiplyScalar(0.35),
    );
    this.lift.scale.setScalar(scale);
    // A tenth of the way in each 1/60 s, whatever the display's rate.
    this.lift.position.y = lerp(this.lift.position.y, height, 1 - 0.9 ** (dtMs * 0.06));
    if (!prop) return;
    const { x, y, z } = prop.rotation;
    this.prop.scale.copy(prop.scale);
    this.prop.position.copy(prop.offset);
    // Degrees, turning about Z, then X, then Y.
    this.prop.rotation.set(degToRad(x), degToRad(y), degToRad(z), "YXZ");
  }

  push({ x, z }: Vector3Like, durationMs: number): void {
    this.#push = { left: new Vector3(x, 0, z), leftMs: Math.max(durationMs, 1) };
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

  /** Plays out a push and a spin. */
  advance(dtMs: number): void {
    const push = this.#push;
    if (push.leftMs > 0) {
      const share = Math.min(1, dtMs / push.leftMs);
      collide(this.position.addScaledVector(push.left, share));
      push.left.multiplyScalar(1 - share);
      push.leftMs -= dtMs;
    }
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
