/** Roughly its luminance, from 0 to 1. */
export const lightOf = (color: number): number =>
  (0.21 * (color >> 16) ** 2 + 0.72 * ((color >> 8) & 255) ** 2 + 0.07 * (color & 255) ** 2) / 255 ** 2;

export const DARK_RIM = "#1d152660";

/** An edge for a colour that would be lost on snow, or at night. */
export function rimOf(color: number): string | undefined {
  const light = lightOf(color);
  if (light < 0.02) return "#ffffff40";
  return light > 0.65 ? DARK_RIM : undefined;
}
