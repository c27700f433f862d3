// The example packs.
import type { Pack } from "hitwire";

const files = import.meta.glob<Pack>("../../examples/mods/*/pack.json", {
  eager: true,
  import: "default",
});

/** The playground has art of its own, and the presenter makes up a sound from its name. */
function withoutFiles(key: string, value: unknown): unknown {
  if (["$schema", "icon", "sprite"].includes(key)) return undefined;
  return key === "sound" ? String(value).replace(/^\.\/|\.wav$/g, "") : value;
}

export const EXAMPLE_PACKS: readonly Pack[] = JSON.parse(JSON.stringify(Object.values(files), withoutFiles));

export const examplePacks = (...ids: string[]): Pack[] => EXAMPLE_PACKS.filter(({ id }) => ids.includes(id));
