// The elements of the presenter's text. It comes from players and mods, so it is only ever set as text.
import { cssColor, type DirectiveOf } from "../../view.js";
import { lightOf } from "../colors.js";
import { iconOf } from "../icons.js";
import { colorOf } from "../keys.js";
import { whenLoaded } from "../loading.js";
import type { Media } from "../media.js";

const MOST_CHARACTERS = 160;

export function box(name: string, ...children: Node[]): HTMLElement {
  const node = document.createElement("div");
  node.className = `hitwire-${name}`;
  node.append(...children);
  return node;
}

export function line(name: string, text: string): HTMLElement {
  const characters = [...text];
  const node = box(name);
  node.textContent = characters.length > MOST_CHARACTERS ? `${characters.slice(0, MOST_CHARACTERS).join("")}…` : text;
  node.dir = "auto";
  return node;
}

/** A drawing by its key, which gives way to the key's file, if it has one. A canvas needs nothing of the page's CSP. */
function icon(key: string, media: Media): HTMLElement {
  const [svg, path] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  path.setAttribute("d", iconOf(key).path);
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.append(path);
  const node = box("icon", svg);
  node.setAttribute("aria-hidden", "true");
  whenLoaded(media.picture(key), (picture) => {
    if (!picture) return;
    const canvas = picture.cloneNode() as HTMLCanvasElement;
    canvas.getContext("2d")?.drawImage(picture, 0, 0);
    // Inline, to beat the game's own rules for `canvas`.
    canvas.style.cssText = "all: unset; display: block; width: 100%; height: 100%";
    node.classList.add("hitwire-picture");
    node.replaceChildren(canvas);
  });
  return node;
}

export function splat({ text, style }: DirectiveOf<"hitSplat">): HTMLElement {
  const node = line("splat", text);
  node.dataset.style = style;
  node.style.setProperty("--tone", colorOf(style));
  return node;
}

export function banner({ text, icon: key, layout, mod }: DirectiveOf<"hud">, media: Media): HTMLElement {
  const node = box("banner", ...(key ? [icon(key, media)] : []), line("text", text));
  if (mod) node.dataset.mod = mod;
  const isBlackFlash = mod === ":blackFlash" || /flash/i.test(`${layout} ${key}`);
  node.style.setProperty("--tone", isBlackFlash ? "#ff1f3d" : colorOf(mod ?? layout ?? key ?? ""));
  return node;
}

export function notification({ text, icon: key, style, mod }: DirectiveOf<"notification">, media: Media): HTMLElement {
  const node = box("notification", icon(key ?? style, media), line("text", text));
  if (mod) node.dataset.mod = mod;
  node.dataset.style = style;
  return node;
}

export function chat({ text, color, mod }: DirectiveOf<"chat">): HTMLElement {
  const node = line("line", text);
  if (mod) node.dataset.mod = mod;
  node.style.color = cssColor(color);
  // Dark text gets a light plate, so that any colour can be read.
  node.classList.toggle("hitwire-light", lightOf(color) < 0.18);
  return node;
}
