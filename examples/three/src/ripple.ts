import { Mesh, MeshBasicMaterial, RingGeometry, type Vector3 } from "three";

const RIPPLE_MS = 400;

/** A ring that spreads over the floor. It is in the scene, so it has perspective and passes behind bodies. */
export class Ripple extends Mesh<RingGeometry, MeshBasicMaterial> {
  override name = "ripple";
  #radius = 1;
  #progress = 1;

  constructor() {
    const material = new MeshBasicMaterial({ color: 0xffd27a, transparent: true });
    super(new RingGeometry(0.9, 1, 48).rotateX(-Math.PI / 2), material);
  }

  start(at: Vector3, radius: number): void {
    this.position.copy(at).setY(0.05);
    this.#radius = radius;
    this.#progress = 0;
  }

  advance(dtMs: number): void {
    this.#progress += dtMs / RIPPLE_MS;
    this.visible = this.#progress < 1;
    this.scale.setScalar(this.#radius * Math.sqrt(this.#progress));
    this.material.opacity = 1 - this.#progress;
  }
}
