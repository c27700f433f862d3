// A game on a plain canvas that CSS stretches, with a camera. The ogre is green.
export const canvas = document.querySelector("canvas");
export const context = canvas.getContext("2d");
export const camera = { left: 100, top: 50, zoom: 1.5 };
export const sprites = new Map([["ogre", { x: 300, y: 150 }]]);
export const [knight, ogre] = [{ x: 100, y: 150 }, sprites.get("ogre")];
export const dtMs = 16;

export const drawGround = () => context.clearRect(0, 0, canvas.width, canvas.height);

export function drawSprites() {
  const { left, top, zoom } = camera;
  context.fillStyle = "#0f0";
  for (const { x, y } of sprites.values()) context.fillRect((x - left) * zoom - 4, (y - top) * zoom - 4, 8, 8);
}

export function render(presenter) {
  drawGround();
  drawSprites();
  presenter.draw(dtMs);
}
