// Effects' icons, and the colour that goes with each.
import { make } from "../../element/dom.js";
import { iconOf, STAR } from "../../present/icons.js";
import { styleFor } from "../../present/keys.js";
import { type Loading, load, whenLoaded } from "../../present/loading.js";
import { decodePicture } from "../../present/media.js";
import type { GameAsset } from "../../present.js";
import type { HudOptions, Looks } from "./types.js";

const EMOJI = /^\p{Extended_Pictographic}.{0,10}$/u;
const SAMPLE_PX = 8;
/** They may be rounded. */
const CORNERS = 4;

interface Picture {
  readonly canvas: HTMLCanvasElement;
  readonly tone: string;
  /** Whether it has a ground of its own, and so can fill its frame. */
  readonly isSolid: boolean;
}

export function drawing(path: string): SVGElement {
  const [svg, shape] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  shape.setAttribute("d", path);
  svg.append(shape);
  return svg;
}

function copyOf(picture: HTMLCanvasElement, side: number): CanvasRenderingContext2D {
  const context = make("canvas", { width: `${side}`, height: `${side}` }).getContext("2d") as CanvasRenderingContext2D;
  context.drawImage(picture, 0, 0, side, side);
  return context;
}

/** Its most vivid colour, made light enough for a dark ground. A picture from another site cannot be read. */
function lookOf(picture: HTMLCanvasElement): Omit<Picture, "canvas"> {
  let [best, most, solid] = ["200 205 225", 0, 0];
  try {
    const { data } = copyOf(picture, SAMPLE_PX).getImageData(0, 0, SAMPLE_PX, SAMPLE_PX);
    for (let at = 0; at < data.length; at += 4) {
      const color = [...data.subarray(at, at + 3)];
      const vividness = (Math.max(...color) - Math.min(...color)) * Math.max(...color) * data[at + 3];
      solid += Number(data[at + 3] > 200);
      if (vividness > most) [best, most] = [color.join(" "), vividness];
    }
  } catch {}
  return { tone: `color-mix(in srgb, rgb(${best}) 80%, #fff)`, isSolid: solid >= SAMPLE_PX ** 2 - CORNERS };
}

async function decode(asset: GameAsset): Promise<Picture> {
  const canvas = await decodePicture(typeof asset === "string" ? new URL(asset, document.baseURI) : asset);
  return { canvas, ...lookOf(canvas) };
}

export class Icons {
  readonly #find: (key: string) => GameAsset | undefined;
  readonly #pictures = new Map<string, Loading<Picture>>();

  constructor({ assets }: Looks, own: HudOptions["assets"] = {}) {
    this.#find = (key) => assets.get(key) ?? (Symbol.iterator in own ? own.get(key) : styleFor(own, key));
  }

  tone(key: string): string {
    return this.#pictures.get(key)?.value?.tone ?? iconOf(key).color;
  }

  /** Starts `parent` with a drawing or a letter, which gives way to the key's file, and sets its `--tone`. */
  addTo(parent: HTMLElement, key: string, name: string): void {
    const { path, color } = iconOf(key);
    const standIn = EMOJI.test(key) ? key : path === STAR ? [...name][0] : drawing(path);
    const icon = make("span", { part: "icon", "aria-hidden": "true" }, standIn);
    parent.prepend(icon);
    parent.style.setProperty("--tone", color);
    const asset = this.#find(key);
    if (asset && !this.#pictures.has(key)) this.#pictures.set(key, load(key, decode(asset)));
    whenLoaded(this.#pictures.get(key), (picture) => {
      if (!picture) return;
      const { canvas } = copyOf(picture.canvas, picture.canvas.width);
      canvas.classList.toggle("solid", picture.isSolid);
      icon.replaceChildren(canvas);
      parent.style.setProperty("--tone", picture.tone);
    });
  }
}
