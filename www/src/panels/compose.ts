// Lays the user's mods and settings over a scene.
import { type Config, createWorldSync, HitwireError, type ResolvedConfig } from "hitwire";
import { type Mod, type Resolved, readMods, resolveMods } from "hitwire/mods";
import { resolve } from "../resolve.ts";
import { ROWS, type Rows } from "../rows.ts";
import { contentPathOf, hasContent, textIn } from "./mod-files.ts";
import { changesBetween, type Path, valueAt, withValue } from "./schema.ts";
import { isRecord, pretty, refusal } from "./text.ts";

export const MECHANICS = ["blackFlash", "digivolution", "shapeChanger"] as const;
export type Mechanic = (typeof MECHANICS)[number];

/** As a `Mod` has it. */
export const idOf = (mechanic: Mechanic): string => `:${mechanic}`;

/** The switch that takes back the chances which scenes raise. */
export const ORIGINALS = ":originals";

/** What a scene or a link brings. Its packs are mods too, so that they can be edited and switched off. */
export interface Base {
  readonly config: Omit<Config, "packs">;
  readonly mods: readonly Mod[];
  /** Laid over what its mods make of its config. */
  readonly settings: Layer["settings"];
}

/** What the user brings. */
export interface Layer {
  readonly mods: readonly Mod[];
  /** By mod id. */
  readonly switches: ReadonlyMap<unknown, unknown>;
  /** `null` takes a value away. */
  readonly settings: readonly (readonly [Path, unknown])[];
}

export interface Composed {
  /** Whether or not they load. */
  readonly mods: readonly Mod[];
  readonly resolved: Resolved;
  /** Before the user's settings. */
  readonly plain: ResolvedConfig;
  readonly config: ResolvedConfig;
  readonly rows: Rows;
}

export const NO_LAYER: Layer = { mods: [], switches: new Map(), settings: [] };

export const createWorld = async (config?: Config) => createWorldSync(config);

export async function baseOf({ packs = [], ...config }: Config): Promise<Base> {
  const texts = packs.map((pack) => (typeof pack === "string" ? pack : `${pretty(pack)}\n`));
  const mods = await Promise.all(texts.map((text) => readMods({ "pack.json": text })));
  return { config, mods: mods.flat(), settings: [] };
}

export const tablesOf = ({ foes, waves }: Rows) => ({ foes: { rows: foes }, waves: { rows: waves } });

function gameOf({ config }: Base, { mods, switches }: Layer): Config {
  const mechanics = MECHANICS.map((mechanic) => {
    const isOn = switches.get(idOf(mechanic));
    // A player's file stands for itself, but the scene's cast still needs its forms.
    const isFiled = mechanic !== "shapeChanger" && mods.some(({ kind }) => kind === mechanic);
    const scenes = mechanic !== "shapeChanger" && switches.get(ORIGINALS) ? config[mechanic] && {} : config[mechanic];
    return [mechanic, isOn === false || isFiled ? undefined : (scenes ?? (isOn ? {} : undefined))];
  });
  return { ...config, ...Object.fromEntries(mechanics) };
}

/** A setting does not turn on its mechanic or its pack. */
export function withSettings(config: ResolvedConfig, settings: Layer["settings"]): ResolvedConfig {
  return settings.reduce((laid, [path, value]) => {
    const hasHome =
      path[0] === "packParams"
        ? laid.packs.some(({ id }) => id === path[1])
        : path[0] === "stats" || isRecord(valueAt(laid, path.slice(0, -1)));
    return hasHome ? withValue(laid, path, value ?? undefined) : laid;
  }, config);
}

function fitted(config: ResolvedConfig, settings: Layer["settings"]): ResolvedConfig | undefined {
  const laid = withSettings(config, settings);
  try {
    return laid === config ? config : resolve(laid).config;
  } catch (error) {
    if (error instanceof HitwireError) return undefined;
    throw error;
  }
}

/** A game's forms win over a mod's, but here the user's file is meant to change the scene's. */
function formsOf({ loaded }: Resolved): Layer["settings"] {
  const mod = loaded.find(({ kind }) => kind === "shapeChanger");
  const forms = mod && resolve({ shapeChanger: textIn(mod, mod.file) }).config.shapeChanger?.forms;
  return Object.entries(forms ?? {}).map(([name, form]) => [["shapeChanger", "forms", name], form]);
}

/** A mod of the user's takes the place of the scene's with its id. A setting that does not fit here is left out. */
export async function compose(base: Base, layer: Layer): Promise<Composed> {
  const mods = [...base.mods.filter(({ id }) => !layer.mods.some((own) => own.id === id)), ...layer.mods];
  const disabled = mods.map(({ id }) => id).filter((id) => layer.switches.get(id) === false);
  const rows = structuredClone(ROWS);
  const resolved = await resolveMods(mods, {
    createWorld,
    config: gameOf(base, layer),
    tables: tablesOf(rows),
    disabled,
  });
  resolved.applyTables();
  const joined = resolve(resolved.config).config;
  const plain = fitted(joined, [...base.settings, ...formsOf(resolved)]) ?? joined;
  const config =
    fitted(plain, layer.settings) ?? layer.settings.reduce((best, one) => fitted(best, [one]) ?? best, plain);
  return { mods, resolved, plain, config, rows };
}

/** A link's base. Its config has had its mods' patches of `params`, which must not count twice. */
export async function baseOfLink(config: Config, contents: Readonly<Record<string, string>>): Promise<Base> {
  const bare = await baseOf(config);
  const mods = await Promise.all(
    bare.mods.map((mod) =>
      Object.hasOwn(contents, mod.id) ? readMods({ ...mod.files, [contentPathOf(mod)]: contents[mod.id] }) : mod,
    ),
  );
  const base = { ...bare, mods: mods.flat() };
  const [patchedTwice, sent] = [await compose(base, NO_LAYER), await compose(bare, NO_LAYER)];
  const fault = patchedTwice.resolved.skipped.find(({ id }) => Object.hasOwn(contents, id));
  if (fault) throw refusal(fault.message);
  return { ...base, settings: changesBetween(patchedTwice.config, sent.config) };
}

/** The text of each `content.json` that loads, by its pack's id. */
export function contentsOf({ resolved }: Composed): Record<string, string> {
  return Object.fromEntries(resolved.loaded.filter(hasContent).map((mod) => [mod.id, textIn(mod, contentPathOf(mod))]));
}
