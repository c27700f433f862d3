// The one way in which the panels change the config. It also remembers each pack as its author wrote it.
import type { Config, Pack, ResolvedConfig } from "hitwire";
import { resolve } from "../resolve.ts";
import type { Session } from "../types.ts";
import { asWritten, PACK, type Path, valueAt, withValue } from "./schema.ts";
import { pretty, same } from "./text.ts";

export const MODS = ["blackFlash", "digivolution", "shapeChanger"] as const;
export type Mod = (typeof MODS)[number];

export class Workshop {
  readonly session: Session;
  config: ResolvedConfig;
  /** By id, the last text that was accepted for each pack, in any scene. */
  readonly written = new Map<string, { text: string; pack: Pack }>();
  readonly #listeners = new Set<() => void>();

  constructor(session: Session) {
    this.session = session;
    this.config = session.world.config;
    for (const event of ["scene", "config", "seek"] as const) session.on(event, () => this.#follow());
  }

  onChange(listener: () => void): void {
    this.#listeners.add(listener);
  }

  textOf(pack: Pack): string {
    const known = this.written.get(pack.id);
    return known && same(known.pack, pack) ? known.text : `${pretty(asWritten(pack, PACK))}\n`;
  }

  /** Returns the config's warnings. A bad config throws, and the fight goes on. */
  apply(given: Config | string): string[] {
    const { config, warnings } = resolve(given);
    if (!same({ ...config, seed: 0 }, { ...this.config, seed: 0 }))
      this.session.configure({ ...config, seed: this.config.seed });
    return warnings;
  }

  set(path: Path, value: unknown): string[] {
    return this.apply(withValue(this.config, path, value));
  }

  /** Puts a pack's text in place of the pack `replaced`, or else beside the others. */
  putPack(text: string, replaced: string | null): { id: string; warnings: string[] } {
    const { packs, packParams } = this.config;
    const old = packs.find(({ id }) => id === replaced);
    const index = old ? packs.indexOf(old) : packs.length;
    const draft = {
      ...this.config,
      packs: [...packs.slice(0, index), text, ...packs.slice(index + 1)],
      packParams: old ? withValue(packParams, [old.id], undefined) : packParams,
    };
    const { config, warnings } = resolve(draft);
    const pack = config.packs[index] as Pack;
    // An override would hide an edit of its param, so only those of untouched params stay.
    const overrides = Object.entries((old && valueAt(packParams, [old.id])) ?? {}).filter(
      ([name]) => old?.params?.[name] === pack.params?.[name],
    );
    const remembered = this.written.get(pack.id);
    this.written.set(pack.id, { text, pack });
    try {
      this.apply(overrides.length ? withValue(config, ["packParams", pack.id], Object.fromEntries(overrides)) : config);
    } catch (error) {
      if (remembered) this.written.set(pack.id, remembered);
      else this.written.delete(pack.id);
      throw error;
    }
    if (old && old.id !== pack.id) this.written.delete(old.id);
    return { id: pack.id, warnings };
  }

  removePack(id: string): void {
    const packs = this.config.packs.filter((pack) => pack.id !== id);
    this.apply(withValue({ ...this.config, packs }, ["packParams", id], undefined));
  }

  /** Starts a scene with a config whose packs may be texts. */
  load(scene: string, seed: number, given: Config): void {
    const { config } = resolve({ ...given, seed });
    for (const [index, pack] of config.packs.entries()) {
      const text = given.packs?.[index];
      if (typeof text === "string") this.written.set(pack.id, { text, pack });
    }
    this.session.load(scene, { seed, config });
  }

  #follow(): void {
    const { config } = this.session.world;
    if (same(config, this.config)) return;
    this.config = config;
    for (const listener of this.#listeners) listener();
  }
}
