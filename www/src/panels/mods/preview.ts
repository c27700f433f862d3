// A file that is not edited here: a picture to see, a sound to hear, or just its size.
import type { Mod } from "hitwire/mods";
import { h } from "../../dom.ts";
import { assetOf } from "../mod-files.ts";
import { figure } from "../text.ts";

export function createPreview(mod: Mod, path: string): { element: HTMLElement; dispose(): void } {
  const asset = assetOf(mod, path);
  const size = `${figure(mod.files[path].length / 1000)} kB.`;
  const src = asset && URL.createObjectURL(new Blob([asset.bytes as BlobPart], { type: asset.type }));
  const isPicture = asset?.type.startsWith("image/");
  const media =
    src && (isPicture ? h("img", { src, alt: path }) : h("audio", { src, controls: true, "aria-label": path }));
  const key = !isPicture ? "sound" : path.startsWith("sprites/") ? "sprite" : "icon";
  const use = asset
    ? ["The mod names it as ", h("code", {}, `"${key}": "./${path}"`)]
    : ["It goes into the zip, but the fight does not use it."];
  return {
    element: h("div", { class: "preview" }, media, h("p", { class: "about" }, `${size} `, ...use)),
    dispose: () => src && URL.revokeObjectURL(src),
  };
}
