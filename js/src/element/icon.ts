import type { Asset } from "../mods/types.js";
import { drawPicture } from "../pictures.js";

/** Sharp at three device pixels to one. */
const SIZE = 144;

/** Nothing, if it cannot be decoded. */
export const drawIcon = (asset: Asset): Promise<HTMLCanvasElement | undefined> =>
  drawPicture(asset, SIZE).catch(() => undefined);
