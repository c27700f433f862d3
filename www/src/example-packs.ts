// The example packs, as they are in the repository.
import type { Pack } from "hitwire";

const files = import.meta.glob<Pack & { $schema?: string }>("../../examples/mods/*/pack.json", {
  eager: true,
  import: "default",
});

export const EXAMPLE_PACKS: readonly Pack[] = Object.values(files).map(({ $schema: _path, ...pack }) => pack);

export const examplePacks = (...ids: string[]): Pack[] => EXAMPLE_PACKS.filter(({ id }) => ids.includes(id));
