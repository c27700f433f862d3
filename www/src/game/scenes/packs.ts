// The example packs, as they are in the repository.
import type { Pack } from "hitwire";

const files = import.meta.glob<Pack & { $schema?: string }>("../../../../examples/mods/*/pack.json", {
  eager: true,
  import: "default",
});

export function examplePacks(...ids: string[]): Pack[] {
  return Object.values(files)
    .filter((pack) => ids.includes(pack.id))
    .map(({ $schema: _path, ...pack }) => pack);
}
