import { type Command, type Config, createWorldSync, type Id, type World } from "hitwire";
import type { Bundle } from "hitwire/mods";
import { createView, type View } from "hitwire/view";
import { resolve } from "../resolve.ts";
import { ROWS, type Rows } from "../rows.ts";
import type { Keeper, Media, Session } from "../types.ts";
import { scenarioOf } from "./export.ts";
import { LiveFight } from "./fight.ts";
import { applyEdit, type Edit, History, relive } from "./history.ts";
import { Journal } from "./journal.ts";
import { FRAME_MS, IDLE, type Intent, PLAYER, type Script } from "./model.ts";
import { clamp } from "./physics.ts";
import { scripts } from "./scenes/index.ts";

type SessionEvent = Parameters<Session["on"]>[0];

const DEFAULT_SEED = 1;
/** After a stall the fight drops the time that it missed, or a slow machine would never catch up. */
const LONGEST_STALL_MS = 70;

interface Run {
  readonly seed: number;
  readonly fight: LiveFight;
  readonly history: History;
  readonly journal: Journal;
  readonly view: View;
  unfollow: () => void;
}

const NO_MEDIA: Media = {
  assets: new Map(),
  translate: (subject) => (typeof subject === "string" ? subject : "text" in subject ? subject.text : ""),
};

/** The presenter needs to know whose each directive is. A file's text says so for itself. */
const annotated = (config: Config | string) => (typeof config === "string" ? config : { ...config, annotate: true });

/** A config may be a file's text, whose seed can be replaced only once the world has read it. */
function seededWorld(config: Config | string, seed: number): World {
  const world = createWorldSync({ ...resolve(config).config, seed });
  // For the sake of the text's warnings.
  world.configure(config);
  return world;
}

function open(script: Script, seed: number, config: Config | string, rows: Rows): Run {
  const fight = new LiveFight(script, seededWorld(annotated(config), seed));
  const journal = new Journal(fight);
  fight.witness = journal;
  fight.begin(seed, rows);
  const view = createView({ viewer: PLAYER });
  return { seed, fight, journal, view, history: new History(fight), unfollow: view.follow(fight.world) };
}

function scriptOf(id: string): Script {
  return scripts.find((script) => script.id === id) ?? scripts[0];
}

export class GameSession implements Session {
  readonly scenes = scripts;
  readonly playerId = PLAYER;
  /** Asked once a frame. */
  readIntent: () => Intent = () => IDLE;
  readonly mods = { current: { ...NO_MEDIA, catalog: [] } as unknown as Bundle };
  /** Until the workshop has loaded, nothing is kept. */
  keeper: Keeper = { visit: (sceneId) => this.load(sceneId), tune: (config) => this.configure(config) };
  readonly #listeners = new EventTarget();
  #run: Run;
  #selected: Id | null = PLAYER;
  #paused = false;
  #speed = 1;
  #owedMs = 0;

  /** An unknown scene is the first. */
  constructor(sceneId: string) {
    const script = scriptOf(sceneId);
    this.#run = open(script, DEFAULT_SEED, script.config, ROWS);
    for (const event of ["scene", "config"] as const) this.on(event, () => this.dress(this.mods.current));
    this.dress(NO_MEDIA);
  }

  get scene() {
    return this.#run.fight.script;
  }
  get seed() {
    return this.#run.seed;
  }
  get world() {
    return this.#run.fight.world;
  }
  get view() {
    return this.#run.view;
  }
  get bodies() {
    return this.#run.fight.actors;
  }
  get frame() {
    return this.#run.fight.progress.frame;
  }
  get firstFrame() {
    return this.#run.history.firstFrame;
  }
  get lastFrame() {
    return this.#run.history.lastFrame;
  }
  get calls() {
    return this.#run.journal.calls;
  }
  get hits() {
    return this.#run.journal.hits;
  }
  get rows() {
    return this.#run.fight.progress.rows;
  }
  get drops() {
    return this.#run.fight.progress.drops;
  }
  get found() {
    return this.#run.fight.progress.found;
  }
  get goals() {
    return this.scene.goals?.(this.#run.fight) ?? {};
  }
  get dangers() {
    return this.scene.dangers?.(this.#run.fight) ?? [];
  }
  get status() {
    return this.scene.status(this.#run.fight);
  }

  get selected() {
    return this.#selected;
  }
  set selected(id) {
    this.#selected = id;
    this.#emit("state");
  }
  get paused() {
    return this.#paused;
  }
  set paused(paused) {
    if (paused === this.#paused) return;
    this.#paused = paused;
    this.#emit("state");
  }
  get speed() {
    return this.#speed;
  }
  set speed(speed) {
    this.#speed = speed;
    this.#emit("state");
  }

  load(sceneId: string, options: { seed?: number; config?: Config | string; rows?: Rows } = {}): void {
    const script = scriptOf(sceneId);
    const old = this.#run;
    this.#run = open(script, options.seed ?? DEFAULT_SEED, options.config ?? script.config, options.rows ?? this.rows);
    this.#selected = PLAYER;
    old.unfollow();
    this.#emit("scene");
    old.fight.world.dispose();
  }

  configure(given: Config | string): void {
    const config = annotated(given);
    const result = this.world.configure(config);
    const kept = structuredClone(config);
    this.#run.journal.called({ op: "configure", config: kept }, result);
    this.#run.history.addEdit(this.frame, { config: kept });
    this.#emit("config");
  }

  stock(rows: Rows): void {
    this.#run.history.addEdit(this.frame, { rows });
    applyEdit(this.#run.fight, { rows });
    this.#emit("config");
  }

  dress(media: Media): void {
    this.mods.current = { ...this.mods.current, ...media, catalog: this.world.catalog };
  }

  command(command: Command): unknown {
    const result = this.world.run(command);
    this.#run.journal.called(command, result);
    this.#run.history.addEdit(this.frame, { command });
    this.#finish("frame");
    return result;
  }

  act(action: string): void {
    const edit: Edit = { action };
    this.#run.history.addEdit(this.frame, edit);
    applyEdit(this.#run.fight, edit);
    this.#finish("frame");
  }

  step(): void {
    this.paused = true;
    if (this.frame < this.lastFrame) this.seek(this.frame + 1);
    else this.#advance();
  }

  /** Runs the whole frames that are due after this much real time. The fight waits while the player has cards to choose from. */
  elapse(realMs: number): void {
    const player = this.view.entities.get(PLAYER);
    if (this.#paused || (player?.alive && player.offer)) return;
    this.#owedMs += clamp(realMs, 0, LONGEST_STALL_MS) * this.#speed;
    for (; this.#owedMs >= FRAME_MS; this.#owedMs -= FRAME_MS) this.#advance();
  }

  seek(wanted: number): void {
    this.paused = true;
    const run = this.#run;
    const { fight, history, journal } = run;
    const frame = clamp(Math.round(wanted), history.firstFrame, history.lastFrame);
    const config = JSON.stringify([this.world.config, this.rows]);
    // Just before the frame, so that the replay refills the journal up to it.
    const checkpoint = history.checkpointFor(frame - 1);
    // The player's view gets only the difference, and not each sound and splat on the way.
    run.unfollow();
    this.world.restore(checkpoint.snapshot);
    fight.resume(checkpoint);
    journal.rewind(checkpoint.progress.frame);
    for (const [index, moment] of history.momentsBetween(checkpoint, frame).entries()) {
      // The journal has kept all of the checkpoint's own frame.
      fight.witness = index === 0 ? null : journal;
      relive(fight, moment);
    }
    fight.witness = journal;
    run.unfollow = run.view.follow(this.world);
    if (JSON.stringify([this.world.config, this.rows]) !== config) this.#emit("config");
    this.#finish("seek");
  }

  exportScenario(): Promise<object> {
    return scenarioOf(this.scene, this.seed, this.#run.history, this.frame);
  }

  on(event: SessionEvent, listener: () => void): () => void {
    const handler = () => listener();
    this.#listeners.addEventListener(event, handler);
    return () => this.#listeners.removeEventListener(event, handler);
  }

  #advance(): void {
    const { fight, history } = this.#run;
    const intent = this.readIntent();
    fight.advance(intent);
    history.addFrame(fight, intent);
    this.#finish("frame");
  }

  #finish(event: SessionEvent): void {
    if (this.#selected !== null && !this.bodies.has(this.#selected)) this.selected = PLAYER;
    this.#emit(event);
  }

  #emit(event: SessionEvent): void {
    this.#listeners.dispatchEvent(new Event(event));
  }
}
