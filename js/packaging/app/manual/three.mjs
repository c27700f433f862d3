// A three.js game whose camera looks down from one side. The ogre is green.
import { Mesh, MeshBasicMaterial, PerspectiveCamera, Scene, SphereGeometry, WebGLRenderer } from "three";

export { Vector3 } from "three";
export const canvas = document.querySelector("canvas");
export const renderer = new WebGLRenderer({ canvas });
export const camera = new PerspectiveCamera(50, canvas.width / canvas.height);
const ogre = new Mesh(new SphereGeometry(0.6).translate(0, 0.6, 0), new MeshBasicMaterial({ color: 0x00ff00 }));
export const models = new Map([["ogre", ogre]]);
const scene = new Scene().add(ogre);

ogre.position.set(2, 0, -1);
camera.position.set(3, 5, 9);
camera.lookAt(0, 0, 0);

export function render(presenter) {
  renderer.render(scene, camera);
  presenter.draw(16);
}
