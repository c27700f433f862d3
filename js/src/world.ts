import { Checkpoints } from "./checkpoints.js";
import { encodeCommand, encodeConfig, escapeLoneSurrogates, refuse } from "./encode.js";
import { HitwireError, type Warning } from "./error.js";
import * as wire from "./generated/wire.js";
import { Listeners } from "./listeners.js";
import { DISPOSE } from "./symbols.js";
import type * as T from "./types.js";
import { Link } from "./wire/link.js";

/**
 * Made first, with no numbers in them, so that V8 lets these shapes' fields hold any value. Otherwise it
 * retires a shape when a field's first fraction follows whole numbers, and a literal that was made with
 * the old shape then stays several times slower for good.
 */
const blankResults: object[] = [];

/** Each method tries the wire. Whatever is unusual about a call sends it as JSON, where the core words the refusal. */
export class WasmWorld implements T.World {
  /** None once it is disposed of. */
  #link: Link | undefined;
  #timeMs = 0;
  readonly #listeners = new Listeners();
  readonly #checkpoints = new Checkpoints((key) => this.#link && wire.dropCheckpoint(this.#link, key));

  constructor(config: string, memory: WebAssembly.Memory) {
    if (blankResults.length === 0) blankResults.push(...wire.blankResults());
    this.#link = new Link(config, memory);
  }

  damage(hit: T.Hit): T.DamageResult {
    return this.#delivered(wire.damage(this.#open(), hit)) ?? this.#command({ op: "damage" }, hit);
  }

  tick(dtMs: number): T.TickResult {
    return this.#delivered(this.#timed(wire.tick(this.#open(), dtMs))) ?? this.#command({ op: "tick", dtMs });
  }

  move(id: T.Id, x: number, y: number, z = 0): void {
    if (!wire.move(this.#open().call, id, x, y, z)) this.#command({ op: "move", id, x, y, z });
  }

  spawn(entity: T.EntitySpec): T.Output {
    return this.#delivered(wire.spawn(this.#open(), entity)) ?? this.#command({ op: "spawn" }, entity);
  }

  update(id: T.Id, patch: T.EntityPatch): T.Output {
    return (
      this.#delivered(wire.update(this.#open(), id, patch)) ?? this.#command({ op: "update", id: id ?? null }, patch)
    );
  }

  despawn(id: T.Id): T.Output {
    return this.#delivered(wire.despawn(this.#open(), id)) ?? this.#command({ op: "despawn", id });
  }

  clear(): T.Output {
    return this.#delivered(wire.clear(this.#open()));
  }

  heal(heal: T.Heal): T.Output {
    return this.#delivered(wire.heal(this.#open(), heal)) ?? this.#command({ op: "heal" }, heal);
  }

  kill(id: T.Id): T.Output {
    return this.#delivered(wire.kill(this.#open(), id)) ?? this.#command({ op: "kill", id });
  }

  respawn(id: T.Id, position?: T.Position): T.Output {
    return this.#delivered(wire.respawn(this.#open(), id, position)) ?? this.#command({ op: "respawn", id, position });
  }

  signal(signal: T.Signal): T.Output {
    return this.#delivered(wire.signal(this.#open(), signal)) ?? this.#command({ op: "signal" }, signal);
  }

  has(id: T.Id): boolean {
    const link = this.#open();
    return link.call.slots.has(id) || (wire.has(link, id) ?? this.#command({ op: "has", id }));
  }

  ids(): T.Id[] {
    return wire.ids(this.#open());
  }

  get(id: T.Id): T.EntityState {
    return wire.get(this.#open(), id) ?? this.#command({ op: "get", id });
  }

  explain(hit: T.Hit): T.Explanation {
    return wire.explain(this.#open(), hit) ?? this.#command({ op: "explain" }, hit);
  }

  get timeMs(): number {
    return this.#timeMs;
  }

  get config(): T.ResolvedConfig {
    return this.#command({ op: "config" });
  }

  get warnings(): string[] {
    return this.warningDetails.map(({ message }) => message);
  }

  get warningDetails(): Warning[] {
    return this.#open().ask((engine) => engine.warnings());
  }

  get configHash(): string {
    return this.#command({ op: "configHash" });
  }

  subscribe(listener: (output: T.Output) => void): () => void {
    this.#open();
    return this.#listeners.add(listener);
  }

  configure(config: T.Config | string): T.Output {
    return this.#command({ op: "configure", config });
  }

  sync(): T.FullOutput {
    return wire.sync(this.#open());
  }

  snapshot(): string {
    return this.#open().ask((engine) => engine.snapshot());
  }

  restore(snapshot: string, config?: T.Config | string): T.Output {
    if (typeof snapshot !== "string") return this.#command({ op: "restore", snapshot, config });
    const json = config === undefined ? undefined : encodeConfig(config);
    const link = this.#open();
    link.ask((engine) => engine.restore(new TextEncoder().encode(snapshot), json));
    return this.#delivered(this.#timed(wire.lastOutput(link)));
  }

  checkpoint(old?: T.Checkpoint): T.Checkpoint {
    const link = this.#open();
    if (old === undefined) return this.#checkpoints.create((key) => wire.checkpoint(link, key));
    wire.checkpoint(link, this.#checkpoints.keyOf(old));
    return old;
  }

  rewind(checkpoint: T.Checkpoint): T.Output {
    return this.#delivered(this.#timed(wire.rewind(this.#open(), this.#checkpoints.keyOf(checkpoint))));
  }

  hash(): string {
    return this.#command({ op: "hash" });
  }

  run(command: T.Command): unknown {
    return this.#command(command as Record<string, unknown>);
  }

  runJson(command: string): string {
    const refusal = !this.#link ? disposed() : typeof command !== "string" && refuse("", command, "JSON text");
    if (refusal)
      return JSON.stringify({ ok: false, error: { code: refusal.code, path: refusal.path, message: refusal.message } });
    const reply = this.#open().ask((engine) => engine.runJson(escapeLoneSurrogates(command)));
    if (this.#catchUp() && this.#listeners.subscriptions.length > 0)
      this.#listeners.deliver(JSON.parse(reply).result, reply);
    return reply;
  }

  dispose(): void {
    const link = this.#link;
    if (!link || this.#listeners.isEnding) return;
    this.#listeners.isEnding = true;
    try {
      this.clear();
    } finally {
      this.#link = undefined;
      link.close();
    }
  }

  [DISPOSE](): void {
    this.dispose();
  }

  #open(): Link {
    if (this.#link === undefined) throw disposed();
    return this.#link;
  }

  /** The JSON way, which every command can take. */
  #command<Result>(named: Record<string, unknown>, ...spread: unknown[]): Result {
    const command = encodeCommand(named, ...spread);
    const json = this.#open().ask((engine) => engine.run(command));
    const hasOutput = this.#catchUp();
    const result = JSON.parse(json);
    return hasOutput ? this.#delivered(result) : result;
  }

  /** Follows a command that went as JSON, and says whether it had any event or directive. */
  #catchUp(): boolean {
    return this.#timed(wire.catchUp(this.#open())).hasOutput;
  }

  #timed<Result extends { timeMs: number } | undefined>(result: Result): Result {
    if (result !== undefined) this.#timeMs = result.timeMs;
    return result;
  }

  #delivered<Result extends T.Output | undefined>(result: Result): Result {
    if (this.#listeners.subscriptions.length > 0 && result !== undefined) this.#listeners.deliver(result, result);
    return result;
  }
}

function disposed(): HitwireError {
  return new HitwireError({
    code: "disposed",
    path: null,
    message: "This world has been disposed of; create a new one.",
  });
}
