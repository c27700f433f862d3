// The one way in which the panels change the fight. What the user makes is kept apart from it, and laid over each scene.
import { type Config, HitwireError, type ResolvedConfig } from "hitwire";
import { type Mod, type ModLibrary, openModLibrary } from "hitwire/mods";
import { resolve } from "../resolve.ts";
import type { Rows } from "../rows.ts";
import type { Session } from "../types.ts";
import { belongingsIn, isSame, takeBack, withTyping } from "./belongings.ts";
import {
  type Base,
  baseOf,
  baseOfLink,
  type Composed,
  compose,
  contentsOf,
  createWorld,
  idOf,
  type Layer,
  MECHANICS,
  NO_LAYER,
  ORIGINALS,
} from "./compose.ts";
import { Notebook } from "./notebook.ts";
import { changesBetween, type Path, valueAt, withValue } from "./schema.ts";
import type { Setup } from "./share/link.ts";
import { same } from "./text.ts";
import type { Tone } from "./widgets.ts";

/** What the last change did, for the user. */
export interface Report {
  readonly tone: Tone;
  readonly lines: readonly string[];
}

const isSameSetup = (a: Config, b: Config): boolean => same({ ...a, seed: 0 }, { ...b, seed: 0 });

export class Workshop {
  readonly session: Session;
  readonly library: ModLibrary;
  readonly notebook: Notebook;
  /** What is in force. */
  config: ResolvedConfig;
  /** The scene with all the user's work, which is in force unless `isBehind`. */
  composed: Composed;
  report: Report | null = null;
  /** The last change that discarded something. Other news does not take its place. */
  offer: (Report & { verb: string; undo(): Promise<void> }) | null = null;
  /** Whether an effect has been given or taken by hand in this fight. */
  hasGiven = false;
  #base: Base;
  #sceneId: string;
  /** What `composed` was made of. */
  #layer = NO_LAYER;
  /** What made each set of rows, as a fight may run a link's or go back to earlier ones. */
  readonly #makers = new WeakMap<Rows, Composed>();
  #queue: Promise<unknown> = Promise.resolve();
  readonly #listeners = new Set<() => void>();

  static async open(session: Session): Promise<Workshop> {
    // Each scene is a game of its own, and `compose` judges mods by it. So the library's worlds take no config.
    const library = await openModLibrary({ name: "playground", createWorld: () => createWorld() });
    const base = await baseOf(session.scene.config);
    return new Workshop(session, library, base, await compose(base, NO_LAYER));
  }

  private constructor(session: Session, library: ModLibrary, base: Base, composed: Composed) {
    this.session = session;
    this.library = library;
    this.notebook = new Notebook();
    this.config = session.world.config;
    this.composed = composed;
    this.#base = base;
    this.#sceneId = session.scene.id;
    for (const event of ["scene", "config"] as const) session.on(event, () => this.#follow());
    session.on("scene", () => {
      this.hasGiven = false;
    });
    library.subscribe(() => this.#takeIn());
    this.notebook.onOtherTab(() => this.#takeIn());
  }

  /** As after a rewind, or in a shared fight. */
  get isBehind(): boolean {
    return !isSameSetup(this.config, this.composed.config) || !same(this.session.rows, this.composed.rows);
  }

  get base(): Base {
    return this.#base;
  }

  get layer(): Layer {
    return {
      mods: this.library.mods,
      switches: new Map(this.notebook.under("switch").map(([[, id], isOn]) => [id, isOn])),
      settings: this.notebook.under("setting").map(([[, ...path], value]) => [path, value]),
    };
  }

  /** The scene's and the user's. */
  get packs(): Mod[] {
    return this.composed.mods.filter(({ kind }) => kind === "pack");
  }

  /** The text of each `content.json` that the fight runs, by its pack's id. */
  get contents(): Record<string, string> {
    const { rows } = this.session;
    const maker = same(rows, this.composed.rows) ? this.composed : this.#makers.get(rows);
    return maker ? contentsOf(maker) : {};
  }

  /** Whether the fight runs another version of a mod than the one in the workshop, or none. */
  isPassedOver(id: string): boolean {
    const packOf = ({ packs }: ResolvedConfig) => packs.find((pack) => pack.id === id);
    const contentOf = (contents: object) => valueAt(contents, [id]);
    return !same(
      [packOf(this.config), contentOf(this.contents)],
      [packOf(this.composed.config), contentOf(contentsOf(this.composed))],
    );
  }

  isOwn(id: string): boolean {
    return this.library.mods.some((mod) => mod.id === id);
  }

  onChange(listener: () => void): void {
    this.#listeners.add(listener);
  }

  notify(): void {
    for (const listener of this.#listeners) listener();
  }

  tell(report: Report | null): void {
    this.report = report;
    this.notify();
  }

  /** Starts a scene with the user's work, or a shared fight as it was sent. */
  enter(sceneId: string, guest?: Omit<Setup, "scene">): Promise<void> {
    return this.#inTurn(async () => {
      const scene = this.session.scenes.find(({ id }) => id === sceneId) ?? this.session.scenes[0];
      // A link's bad pack is refused, where a mod would be skipped.
      if (guest) resolve({ ...guest.config, seed: guest.seed });
      const base = await (guest ? baseOfLink(guest.config, guest.contents) : baseOf(scene.config));
      const shared = guest && (await compose(base, NO_LAYER));
      if (shared) this.#makers.set(shared.rows, shared);
      [this.#base, this.#sceneId] = [base, scene.id];
      await this.#compose();
      const { config, rows } = shared ?? this.composed;
      this.session.load(scene.id, { seed: guest?.seed, config, rows });
    });
  }

  /** Runs `work` on the library and the notebook, and puts the result in force. If either fails, nothing has changed. */
  change<Result>(work: () => Promise<Result> | Result): Promise<Result> {
    return this.#inTurn(async () => {
      const before = belongingsIn(this);
      try {
        const result = await work();
        await this.#compose();
        this.#apply();
        this.report = null;
        return result;
      } catch (error) {
        const after = belongingsIn(this);
        await takeBack(this, withTyping(before, after), after);
        await this.#compose();
        throw error;
      } finally {
        this.notify();
      }
    });
  }

  /** A change that discards something. `work` says what it did. */
  async undoable(work: () => Promise<Report> | Report, verb: "Undo" | "Redo" = "Undo"): Promise<void> {
    const { said, before, after } = await this.change(async () => {
      const before = belongingsIn(this);
      return { before, said: await work(), after: belongingsIn(this) };
    });
    if (isSame(before, after)) return this.tell(said);
    // It can be undone in turn, as it may discard edits that came later.
    const undo = () =>
      this.undoable(
        async () => {
          await takeBack(this, before, after);
          return { tone: "good", lines: verb === "Undo" ? ["Undone."] : ["Redone."] };
        },
        verb === "Undo" ? "Redo" : "Undo",
      );
    this.offer = { ...said, verb, undo };
    this.notify();
  }

  set(path: Path, value: unknown): Promise<void> {
    return this.change(async () => {
      await this.noteSettings(resolve(withValue(this.config, path, value)).config);
      // It is kept even if it is this scene's own. A list is kept whole.
      if (path.every((key) => typeof key === "string")) this.notebook.set(["setting", ...path], value);
    });
  }

  /** `config` is what that gives in this scene. The user's own values of the raised settings make way. */
  setOriginals(isOn: boolean, config: ResolvedConfig): Promise<void> {
    return this.change(async () => {
      this.notebook.set(["switch", ORIGINALS], isOn || undefined);
      for (const scene of isOn ? this.session.scenes : [this.session.scene])
        for (const mechanic of ["blackFlash", "digivolution"] as const)
          for (const key of Object.keys(scene.config[mechanic] ?? {})) this.notebook.erase("setting", mechanic, key);
      const { config: laid } = await compose(this.#base, this.layer);
      // A loaded file, or a link, may still stand in the way.
      for (const mechanic of ["blackFlash", "digivolution"] as const)
        for (const key of Object.keys(this.session.scene.config[mechanic] ?? {})) {
          const value = valueAt(config, [mechanic, key]);
          if (value !== undefined && !same(value, valueAt(laid, [mechanic, key])))
            this.notebook.set(["setting", mechanic, key], value);
        }
    });
  }

  /** For a change's work. A switch that agrees with the scene is not kept. */
  noteSwitch(id: string, isOn: boolean): void {
    const mechanic = MECHANICS.find((one) => idOf(one) === id);
    const isUsual = !mechanic || this.isOwn(id) || this.#base.config[mechanic] !== undefined;
    this.notebook.set(["switch", id], isOn === isUsual ? undefined : isOn);
  }

  /** For a change's work: keeps the settings in which a config differs from `before`. */
  async noteSettings(after: ResolvedConfig, before = this.config): Promise<void> {
    const switched = MECHANICS.filter((mechanic) => !before[mechanic] !== !after[mechanic]);
    for (const mechanic of switched) this.noteSwitch(idOf(mechanic), after[mechanic] !== undefined);
    const { plain, config } = await compose(this.#base, this.layer);
    const settingsOf = ({ seed: _seed, packs: _packs, annotate: _annotate, packParams, ...rest }: ResolvedConfig) => ({
      ...rest,
      stats: rest.stats ?? {},
      packParams: Object.fromEntries(after.packs.map(({ id }) => [id, valueAt(packParams, [id]) ?? {}])),
    });
    const start = switched.reduce((start, mechanic) => withValue(start, [mechanic], config[mechanic]), before);
    for (const [path, value] of changesBetween(settingsOf(start), settingsOf(after))) {
      this.notebook.erase("setting", ...path);
      // Another scene may have another value of its own for these.
      const isScenes = value !== undefined && (path[0] === "blackFlash" || path[0] === "digivolution");
      if (isScenes || !same(value, valueAt(plain, path))) this.notebook.set(["setting", ...path], value ?? null);
    }
  }

  /** Resolves once every change that has been asked for is in force. */
  async idle(): Promise<void> {
    for (let last: unknown; last !== this.#queue; await last) last = this.#queue;
  }

  #inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const done = this.#queue.then(work);
    this.#queue = done.catch(() => {});
    return done;
  }

  async #compose(): Promise<void> {
    this.#layer = this.layer;
    this.composed = await compose(this.#base, this.#layer);
    this.#makers.set(this.composed.rows, this.composed);
    const { assets, translate, names } = this.composed.resolved;
    const chosen = this.notebook.text(["locale"]);
    this.session.dress({ assets, names, translate: (text, locale, mod) => translate(text, chosen ?? locale, mod) });
  }

  #apply(): void {
    const { config, rows } = this.composed;
    if (!isSameSetup(this.config, config)) this.session.configure({ ...config, seed: this.config.seed });
    if (!same(this.session.rows, rows)) this.session.stock(rows);
  }

  /** Takes in what another tab has stored. A fight that is behind, or that refuses it, is left so. */
  #takeIn(): void {
    const outline = ({ mods, switches, settings }: Layer) => [mods.map(({ hash }) => hash), [...switches], settings];
    this.#inTurn(async () => {
      if (same(outline(this.layer), outline(this.#layer))) return;
      const wasBehind = this.isBehind;
      await this.#compose();
      if (!wasBehind) this.#apply();
    })
      .catch((error) => error instanceof HitwireError || reportError(error))
      .then(() => this.notify());
  }

  #follow(): void {
    const { scene, world } = this.session;
    this.config = world.config;
    if (scene.id === this.#sceneId) return void this.notify();
    // The session was sent there from the console.
    this.#sceneId = scene.id;
    this.#inTurn(async () => {
      this.#base = await baseOf(scene.config);
      await this.#compose();
      this.notify();
    });
  }
}
