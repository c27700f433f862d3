import type { Styles } from "hitwire/present";
import { cssColor } from "hitwire/view";
import { GUST_RADIUS } from "./level";

/** The game's own art for one key: the particles of its Gust are a ring of square pixels. */
export const gust: NonNullable<Styles["particles"]>[string] = (
  pen,
  { directive: { color, count }, progress, scale },
) => {
  const [radius, size] = [GUST_RADIUS * scale * (1 - (1 - progress) ** 6), 8 * scale * (1 - progress) ** 2];
  pen.fillStyle = cssColor(color);
  for (let index = 0; index < count; index++) {
    const angle = (2 * Math.PI * index) / count + progress;
    pen.fillRect(radius * Math.cos(angle) - size / 2, radius * Math.sin(angle) - size / 2, size, size);
  }
};
