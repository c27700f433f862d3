// Runs in the page: measures what is painted on a 2D canvas.

/** How many pixels are painted, and the middle and the size of the box round them, in the canvas's own pixels. */
export function inkOf(canvas, counts = (_red, _green, _blue, alpha) => alpha > 0) {
  const { width, height } = canvas;
  const { data } = canvas.getContext("2d").getImageData(0, 0, width, height);
  let [count, left, right, top, bottom] = [0, width, 0, height, 0];
  for (let at = 0; at < data.length; at += 4) {
    if (!counts(data[at], data[at + 1], data[at + 2], data[at + 3])) continue;
    const [x, y] = [(at / 4) % width, Math.floor(at / 4 / width)];
    count++;
    left = Math.min(left, x);
    right = Math.max(right, x + 1);
    top = Math.min(top, y);
    bottom = y + 1;
  }
  return { count, x: (left + right) / 2, y: (top + bottom) / 2, width: right - left, height: bottom - top };
}

export const isGreen = (red, green, blue, alpha) => alpha > 100 && green > 200 && red < 60 && blue < 60;
export const isRed = (red, green, blue, alpha) => alpha > 200 && red > 200 && green < 70 && blue < 90;
