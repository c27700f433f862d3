// The art, by key. Each model is drawn in metres, standing on y = 0 and facing +z.
import {
  BoxGeometry,
  type BufferGeometry,
  CapsuleGeometry,
  ConeGeometry,
  CylinderGeometry,
  DodecahedronGeometry,
  Group,
  Mesh,
  MeshLambertMaterial,
  OctahedronGeometry,
  SphereGeometry,
} from "three";

function part(geometry: BufferGeometry, color: number, x: number, y: number, z = 0): Mesh {
  const mesh = new Mesh(geometry, new MeshLambertMaterial({ color, flatShading: true }));
  mesh.position.set(x, y, z);
  mesh.castShadow = true;
  return mesh;
}

const group = (...parts: Mesh[]) => new Group().add(...parts);
const ball = (radius: number) => new SphereGeometry(radius, 10, 7);
const pill = (radius: number, length: number) => new CapsuleGeometry(radius, length, 3, 8);
const pair = (make: (side: number) => Mesh) => [make(-1), make(1)];
const eyes = (y: number, z: number, radius = 0.08) => pair((side) => part(ball(radius), 0x14141c, side * 0.17, y, z));

/**
 * The four named props' transforms suit meshes that are saved in other units, two of them with Z up. This gives a
 * model such units and axes, so that it looks right only once its transform is applied.
 */
function savedAs(model: Group, [x, y, z]: [number, number, number], tilt = 0, roll = 0): Group {
  model.rotation.set(tilt, 0, roll, "ZXY");
  const saved = new Group().add(model);
  saved.scale.set(1 / x, 1 / y, 1 / z);
  return saved;
}

export const cactus = () =>
  group(
    part(pill(0.27, 1.2), 0x4fae62, 0, 0.87),
    part(pill(0.14, 0.75).rotateZ(Math.PI / 2), 0x4fae62, 0, 0.8),
    ...pair((side) => part(pill(0.14, 0.35), 0x4fae62, side * 0.48, 1.02)),
    part(ball(0.11), 0xff8fb8, 0, 1.76),
  );

export const mushroom = () =>
  group(
    part(new CylinderGeometry(0.18, 0.26, 0.7, 8), 0xf2e6cf, 0, 0.35),
    part(ball(0.65).scale(1, 0.5, 1), 0xd9484f, 0, 0.85),
    ...pair((side) => part(ball(0.11), 0xffffff, side * 0.28, 1.06, 0.24)),
  );

const skull = () =>
  group(
    part(ball(0.5), 0xe9e4d4, 0, 0.65),
    part(new BoxGeometry(0.5, 0.3, 0.5), 0xe9e4d4, 0, 0.15, 0.12),
    ...eyes(0.68, 0.38, 0.14),
  );

const plumpling = () =>
  group(part(ball(0.55).scale(1, 0.8, 1), 0xf0923a, 0, 0.44), part(new ConeGeometry(0.12, 0.4, 5), 0x4f8e42, 0, 1.02));

const models = new Map<string, () => Group>(
  Object.entries({
    hero: () =>
      group(
        part(pill(0.33, 0.7), 0x58a6ff, 0, 0.68),
        part(new BoxGeometry(0.07, 0.12, 1), 0xffffff, -0.42, 0.7, 0.5),
        ...eyes(1.05, 0.28),
      ),
    slime: () => group(part(ball(0.55).scale(1, 0.8, 1), 0x6fdcc0, 0, 0.42), ...eyes(0.58, 0.46)),
    imp: () =>
      group(
        part(ball(0.42), 0xb279f2, 0, 0.45),
        ...pair((side) => part(new BoxGeometry(0.6, 0.05, 0.35).rotateZ(side * 0.5), 0x7d4fc0, side * 0.6, 0.7)),
        ...eyes(0.55, 0.35),
      ),
    golem: () =>
      group(
        part(new DodecahedronGeometry(0.65), 0x9a938c, 0, 0.75),
        ...pair((side) => part(new DodecahedronGeometry(0.3), 0x7b746e, side * 0.75, 0.35)),
        ...eyes(0.95, 0.52),
      ),
    core: () => group(part(new OctahedronGeometry(0.55), 0xff7a45, 0, 0.7)),
    Cactus: () => savedAs(cactus(), [70, 25, 70]),
    Mushroom: () => savedAs(mushroom(), [20, 15, 25]),
    CursedSkull: () => savedAs(skull(), [0.5, 0.5, 0.5], Math.PI / 2),
    Plumpling: () => savedAs(plumpling(), [0.2, 0.2, 0.2], Math.PI / 2, Math.PI),
  }),
);

/** A key with no art gets a crate, so that a modder's creature can still be seen. */
export function createModel(key: string): Group {
  return models.get(key)?.() ?? group(part(new BoxGeometry(), 0xb08850, 0, 0.5));
}
