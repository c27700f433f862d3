import {
  Color,
  CylinderGeometry,
  DirectionalLight,
  Fog,
  HemisphereLight,
  Mesh,
  MeshLambertMaterial,
  PolarGridHelper,
  Scene,
  Vector3,
} from "three";
import { cactus, mushroom } from "./models.ts";

const ARENA_RADIUS = 14;
const PILLAR_CLEARANCE = 1.1;
const pillars = [new Vector3(-6, 0, 3), new Vector3(6, 0, 3)];

export function createArena(): Scene {
  const scene = new Scene();
  scene.background = new Color(0x171a2b);
  scene.fog = new Fog(0x171a2b, 20, 42);

  const sun = new DirectionalLight(0xffe9c9, 2.2);
  sun.position.set(-8, 16, 10);
  sun.castShadow = true;
  sun.shadow.mapSize.set(1024, 1024);
  Object.assign(sun.shadow.camera, { left: -15, right: 15, top: 15, bottom: -15 });

  const floor = new Mesh(
    new CylinderGeometry(ARENA_RADIUS + 1, ARENA_RADIUS, 1, 48).translate(0, -0.51, 0),
    new MeshLambertMaterial({ color: 0x4a5273 }),
  );
  floor.receiveShadow = true;
  const grid = new PolarGridHelper(ARENA_RADIUS, 12, 5, 48, 0x5b6488, 0x5b6488);
  scene.add(sun, new HemisphereLight(0xbfd0ff, 0x40364a, 1.4), floor, grid);

  for (const place of pillars) {
    const pillar = new Mesh(
      new CylinderGeometry(0.55, 0.7, 2.2, 7).translate(0, 1.1, 0),
      new MeshLambertMaterial({ color: 0x8b90ab, flatShading: true }),
    );
    pillar.position.copy(place);
    pillar.castShadow = true;
    scene.add(pillar);
  }
  // Honest scenery, for the mimics to hide among.
  for (let index = 0; index < 10; index++) {
    const plant = index % 2 ? cactus() : mushroom();
    plant.position.setFromCylindricalCoords(12, (index * Math.PI) / 5 + 0.3, 0);
    scene.add(plant);
  }
  return scene;
}

/** Pushes a position out of the pillars and inside the rim. Returns whether it met a pillar. */
export function collide(position: Vector3): boolean {
  position.clampLength(0, ARENA_RADIUS);
  const pillar = pillars.find((place) => place.distanceTo(position) < PILLAR_CLEARANCE);
  if (pillar) position.sub(pillar).setLength(PILLAR_CLEARANCE).add(pillar);
  return pillar !== undefined;
}
