// Some of an effect is read only when an entity gains it, so an edit to that does not reach those in the fight.
import type { Pack, ResolvedConfig } from "hitwire";
import { valueAt } from "./schema.ts";
import { same } from "./text.ts";

const READ_ONCE = ["seconds", "turns", "stack", "vars"];

/** A key of an effect, with the values of the params that it reads. */
function meaningOf(config: ResolvedConfig, pack: Pack, effect: string, key: string): unknown {
  const written = JSON.stringify(valueAt(pack.effects, [effect, key]) ?? null);
  const params = [...written.matchAll(/\bp\.(\w+)/g)].map(([, name]) => {
    const declared = valueAt(pack.params, [name]);
    return valueAt(config.packParams, [pack.id, name]) ?? valueAt(declared, ["default"]) ?? declared;
  });
  return [written, params];
}

/** Follows a fight's config. It tells which edits, such as "seconds of venom:poison", wait for a restart. */
export class RestartWatch {
  /** What each such key meant when its effect was loaded. */
  #loaded = new Map<string, unknown>();

  restart(): void {
    this.#loaded.clear();
  }

  waiting(config: ResolvedConfig): string[] {
    const now = config.packs.flatMap((pack) =>
      Object.keys(pack.effects ?? {}).flatMap((effect) =>
        READ_ONCE.map((key) => [`${key} of ${pack.id}:${effect}`, meaningOf(config, pack, effect, key)] as const),
      ),
    );
    this.#loaded = new Map(now.map(([name, meaning]) => [name, this.#loaded.get(name) ?? meaning]));
    return now.filter(([name, meaning]) => !same(meaning, this.#loaded.get(name))).map(([name]) => name);
  }
}
