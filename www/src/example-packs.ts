// The example packs.
import type { Pack } from "hitwire";

const files = import.meta.glob<Pack>("../../examples/mods/*/pack.json", {
  eager: true,
  import: "default",
});

const pictures = import.meta.glob<string>("../../examples/mods/**/*.png", {
  eager: true,
  import: "default",
  query: "?url&no-inline",
});

/** The example packs' pictures, by keys such as "arsenal-blades". As the game's own, they show in share links too. */
export const PICTURES: Record<string, string> = Object.fromEntries(
  Object.entries(pictures).map(([path, url]) => [keyOf(path.replace(/^.*\/mods\//, "")), url]),
);

function keyOf(path: string): string {
  return path.replace(/\.png$/, "").replace(/\/(\.\/)?/g, "-");
}

/** A pack with the game's keys in place of its files. The presenter makes up a sound from its name. */
function withoutFiles(pack: Pack): Pack {
  const text = JSON.stringify(pack, (key, value) => {
    if (key === "$schema") return undefined;
    if (key === "sound") return String(value).replace(/^\.\/|\.wav$/g, "");
    if (!["icon", "sprite", "file"].includes(key)) return value;
    const picture = keyOf(`${pack.id}/${value.file ?? value}`);
    return picture in PICTURES ? (value.file ? value : picture) : undefined;
  });
  return JSON.parse(text);
}

export const EXAMPLE_PACKS: readonly Pack[] = Object.values(files).map(withoutFiles);

export const examplePacks = (...ids: string[]): Pack[] => EXAMPLE_PACKS.filter(({ id }) => ids.includes(id));
