import {
  BufferGeometry,
  Color,
  IcosahedronGeometry,
  type Material,
  Mesh,
  MeshBasicMaterial,
  type Object3D,
  Points,
  PointsMaterial,
  RingGeometry,
  type Scene,
  Vector3,
} from "three";
import type { Timeline } from "./timeline.ts";

/** Adds a shape, and returns a function that removes and frees it. */
function mount(parent: Object3D, name: string, shape: Object3D & { geometry: BufferGeometry; material: Material }) {
  shape.name = name;
  parent.add(shape);
  return () => {
    shape.removeFromParent();
    shape.geometry.dispose();
    shape.material.dispose();
  };
}

export function createEffects(scene: Scene, timeline: Timeline) {
  return {
    burst(at: Vector3, color: number, count: number): void {
      const sparks = Array.from({ length: count }, () =>
        new Vector3().randomDirection().setLength(0.4 + Math.random()),
      );
      const material = new PointsMaterial({ color, size: 0.22, transparent: true });
      const points = new Points(new BufferGeometry().setFromPoints(sparks), material);
      points.position.copy(at);
      const draw = (ageMs: number) => {
        points.scale.setScalar(0.2 + 2 * Math.sqrt(ageMs / 700));
        material.opacity = 1 - (ageMs / 700) ** 3;
      };
      timeline.run(700, draw, mount(scene, "burst", points));
    },

    ring(at: Vector3, radius: number, color: number): void {
      const material = new MeshBasicMaterial({ color, transparent: true });
      const ring = new Mesh(new RingGeometry(0.9, 1, 40).rotateX(-Math.PI / 2), material);
      ring.position.copy(at).setY(0.05);
      const draw = (ageMs: number) => {
        ring.scale.setScalar(radius * (0.3 + 0.7 * Math.sqrt(ageMs / 250)));
        material.opacity = 1 - ageMs / 250;
      };
      timeline.run(250, draw, mount(scene, "ring", ring));
    },

    /** Pulses until the function that it returns is called. */
    aura(holder: Object3D, colors: readonly [number, number]): () => void {
      const [from, to] = [new Color(colors[0]), new Color(colors[1])];
      const material = new MeshBasicMaterial({ transparent: true, opacity: 0.4, depthWrite: false });
      const shell = new Mesh(new IcosahedronGeometry(1, 1), material);
      shell.position.y = 0.6;
      const draw = (ageMs: number) => {
        const pulse = (1 - Math.cos(ageMs / 120)) / 2;
        material.color.lerpColors(from, to, pulse);
        shell.scale.setScalar(1 + pulse / 4);
      };
      return timeline.run(Infinity, draw, mount(holder, "aura", shell));
    },

    spin(object: Object3D, radiansPerSecond: number, durationMs: number): void {
      const turn = (ageMs: number) => object.rotation.set(0, (radiansPerSecond * ageMs) / 1000, 0);
      timeline.run(durationMs, turn, () => turn(0));
    },
  };
}

export type Effects = ReturnType<typeof createEffects>;
