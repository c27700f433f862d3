import { Checkpoints } from "./checkpoints.js";
import { encodeCommand, encodeConfig, escapeLoneSurrogates, refuse } from "./encode.js";
import { HitwireError, type Warning } from "./error.js";
import * as wire from "./generated/wire.js";
import { Listeners } from "./listeners.js";
import { leadBack, realOf } from "./proxies.js";
import { DISPOSE, type Jump, LAST_JUMP } from "./symbols.js";
import type * as T from "./types.js";
import { Link } from "./wire/link.js";

/**
 * Made first, with no numbers in them, so that V8 lets these shapes' fields hold any value. Otherwise it
 * retires a shape when a field's first fraction follows whole numbers, and a literal that was made with
 * the old shape then stays several times slower for good.
 */
const blankResults: object[] = [];

/** After an Output with more than this, the world gives back the memory that it took. */
const LARGE_OUTPUT = 10_000;

/** Each method tries the wire. Whatever is unusual about a call sends it as JSON, where the core words the refusal. */
export class WasmWorld implements T.World {
  /** None once it is disposed of. */
  #link: Link | undefined;
  #timeMs = 0;
  #lastJump: Jump = { fromMs: 0, toMs: 0 };
  readonly #listeners = new Listeners();
  readonly #checkpoints = new Checkpoints((key) => {
    if (this.#link && !this.#link.call.isMidCall) this.#finished(wire.dropCheckpoint(this.#link, key));
  });

  constructor(config: string, memory: WebAssembly.Memory) {
    if (blankResults.length === 0) blankResults.push(...wire.blankResults());
    this.#link = new Link(config, memory);
    leadBack(this);
  }

  /** A method's `this` may be a Proxy, which has none of the private fields. */
  static #real(world: object): WasmWorld {
    return #link in world ? world : (realOf(world) as WasmWorld);
  }

  damage(hit: T.Hit): T.DamageResult {
    const self = WasmWorld.#real(this);
    return self.#delivered(wire.damage(self.#open(), hit)) ?? self.#command({ op: "damage" }, hit);
  }

  damageAll(hit: T.AreaHit): T.AreaResult {
    const self = WasmWorld.#real(this);
    return self.#delivered(wire.damageAll(self.#open(), hit)) ?? self.#command({ op: "damageAll" }, hit);
  }

  use(request: T.Use): T.UseResult {
    const self = WasmWorld.#real(this);
    return self.#delivered(wire.useAbility(self.#open(), request)) ?? self.#command({ op: "use" }, request);
  }

  tick(dtMs: number): T.TickResult {
    const self = WasmWorld.#real(this);
    return self.#delivered(self.#timed(wire.tick(self.#open(), dtMs))) ?? self.#command({ op: "tick", dtMs });
  }

  move(id: T.Id, x: number, y: number, z = 0): void {
    const self = WasmWorld.#real(this);
    if (!wire.move(self.#open().call, id, x, y, z)) self.#command({ op: "move", id, x, y, z });
  }

  spawn(entity: T.EntitySpec): T.Output {
    const self = WasmWorld.#real(this);
    return self.#delivered(wire.spawn(self.#open(), entity)) ?? self.#command({ op: "spawn" }, entity);
  }

  update(id: T.Id, patch: T.EntityPatch): T.Output {
    const self = WasmWorld.#real(this);
    return (
      self.#delivered(wire.update(self.#open(), id, patch)) ?? self.#command({ op: "update", id: id ?? null }, patch)
    );
  }

  despawn(id: T.Id): T.Output {
    const self = WasmWorld.#real(this);
    return self.#delivered(wire.despawn(self.#open(), id)) ?? self.#command({ op: "despawn", id });
  }

  clear(): T.Output {
    const self = WasmWorld.#real(this);
    return self.#delivered(wire.clear(self.#open()));
  }

  heal(heal: T.Heal): T.Output {
    const self = WasmWorld.#real(this);
    return self.#delivered(wire.heal(self.#open(), heal)) ?? self.#command({ op: "heal" }, heal);
  }

  kill(id: T.Id): T.Output {
    const self = WasmWorld.#real(this);
    return self.#delivered(wire.kill(self.#open(), id)) ?? self.#command({ op: "kill", id });
  }

  respawn(id: T.Id, position?: T.Position): T.Output {
    const self = WasmWorld.#real(this);
    return self.#delivered(wire.respawn(self.#open(), id, position)) ?? self.#command({ op: "respawn", id, position });
  }

  signal(signal: T.Signal): T.Output {
    const self = WasmWorld.#real(this);
    return self.#delivered(wire.signal(self.#open(), signal)) ?? self.#command({ op: "signal" }, signal);
  }

  has(id: T.Id): boolean {
    const self = WasmWorld.#real(this);
    const link = self.#open();
    return link.call.slots.has(id) || (self.#finished(wire.has(link, id)) ?? self.#command({ op: "has", id }));
  }

  ids(): T.Id[] {
    const self = WasmWorld.#real(this);
    return self.#finished(wire.ids(self.#open()));
  }

  get(id: T.Id): T.EntityState {
    const self = WasmWorld.#real(this);
    return self.#finished(wire.get(self.#open(), id)) ?? self.#command({ op: "get", id });
  }

  stat(id: T.Id, name: string, fallback?: number): number {
    const self = WasmWorld.#real(this);
    return (
      self.#finished(wire.stat(self.#open(), id, name, fallback)) ?? self.#command({ op: "stat", id, name, fallback })
    );
  }

  explain(hit: T.Hit): T.Explanation {
    const self = WasmWorld.#real(this);
    return self.#finished(wire.explain(self.#open(), hit)) ?? self.#command({ op: "explain" }, hit);
  }

  usage(): T.PackUsage[] {
    const self = WasmWorld.#real(this);
    return self.#finished(wire.usage(self.#open()));
  }

  get timeMs(): number {
    const self = WasmWorld.#real(this);
    return self.#timeMs;
  }

  get config(): T.ResolvedConfig {
    const self = WasmWorld.#real(this);
    return self.#command({ op: "config" });
  }

  get catalog(): T.CatalogEntry[] {
    const self = WasmWorld.#real(this);
    return self.#command({ op: "catalog" });
  }

  get warnings(): string[] {
    return this.warningDetails.map(({ message }) => message);
  }

  get warningDetails(): Warning[] {
    const self = WasmWorld.#real(this);
    return self.#finished(self.#open().ask((engine) => engine.warnings()));
  }

  get configHash(): string {
    const self = WasmWorld.#real(this);
    return self.#command({ op: "configHash" });
  }

  subscribe(listener: (output: T.Output) => void): () => void {
    const self = WasmWorld.#real(this);
    self.#open();
    return self.#listeners.add(listener);
  }

  configure(config: T.Config | string): T.Output {
    const self = WasmWorld.#real(this);
    return self.#command({ op: "configure", config });
  }

  check(config: T.Config | string, ownPacks?: number): T.Verdict {
    return WasmWorld.#real(this).#command({ op: "check", config, ownPacks });
  }

  get rulesVersion(): number {
    return WasmWorld.#real(this).#command({ op: "rulesVersion" });
  }

  sync(): T.FullOutput {
    const self = WasmWorld.#real(this);
    return self.#finished(wire.sync(self.#open()));
  }

  snapshot(): string {
    const self = WasmWorld.#real(this);
    return self.#finished(self.#open().ask((engine) => engine.snapshot()));
  }

  restore(snapshot: string, config?: T.Config | string): T.Output {
    const self = WasmWorld.#real(this);
    if (typeof snapshot !== "string") return self.#command({ op: "restore", snapshot, config });
    const json = config === undefined ? undefined : encodeConfig(config);
    const link = self.#open();
    const bytes = new TextEncoder().encode(snapshot);
    link.ask((engine) => engine.restore(bytes, json));
    return self.#delivered(self.#timed(wire.lastOutput(link), true));
  }

  checkpoint(old?: T.Checkpoint): T.Checkpoint {
    const self = WasmWorld.#real(this);
    const link = self.#open();
    if (old === undefined) return self.#checkpoints.create((key) => self.#finished(wire.checkpoint(link, key)));
    self.#finished(wire.checkpoint(link, self.#checkpoints.keyOf(old)));
    return realOf(old) as T.Checkpoint;
  }

  rewind(checkpoint: T.Checkpoint): T.Output {
    const self = WasmWorld.#real(this);
    return self.#delivered(self.#timed(wire.rewind(self.#open(), self.#checkpoints.keyOf(checkpoint)), true));
  }

  hash(): string {
    const self = WasmWorld.#real(this);
    return self.#command({ op: "hash" });
  }

  run(command: T.Command): unknown {
    const self = WasmWorld.#real(this);
    return self.#command(command as Record<string, unknown>);
  }

  runJson(command: string): string {
    const self = WasmWorld.#real(this);
    const refusal = self.#whyClosed() ?? (typeof command !== "string" && refuse("", command, "JSON text"));
    if (refusal)
      return JSON.stringify({ ok: false, error: { code: refusal.code, path: refusal.path, message: refusal.message } });
    const escaped = escapeLoneSurrogates(command);
    const reply = self.#open().ask((engine) => engine.runJson(escaped));
    if (self.#catchUp() && self.#listeners.subscriptions.length > 0)
      self.#listeners.deliver(JSON.parse(reply).result, reply);
    return reply;
  }

  dispose(): void {
    const self = WasmWorld.#real(this);
    const link = self.#link;
    if (!link || self.#listeners.isEnding) return;
    self.#listeners.isEnding = true;
    try {
      if (!link.call.isMidCall) self.clear();
    } finally {
      self.#link = undefined;
      link.close();
    }
  }

  [DISPOSE](): void {
    this.dispose();
  }

  get [LAST_JUMP](): Jump {
    return WasmWorld.#real(this).#lastJump;
  }

  #open(): Link {
    const link = this.#link;
    if (link === undefined || link.call.isMidCall) throw this.#whyClosed();
    return link;
  }

  #whyClosed(): HitwireError | undefined {
    if (this.#link === undefined) return disposed();
    return this.#link.call.isMidCall ? broken() : undefined;
  }

  /** The JSON way, which every command can take. */
  #command<Result>(named: Record<string, unknown>, ...spread: unknown[]): Result {
    const command = encodeCommand(named, ...spread);
    const result = JSON.parse(this.#open().ask((engine) => engine.run(command)));
    return this.#catchUp(named.op === "restore") ? this.#delivered(result) : result;
  }

  /** Follows a command that went as JSON, and says whether it had any event or directive. */
  #catchUp(isJump = false): boolean {
    return this.#finished(this.#timed(wire.catchUp(this.#link as Link), isJump)).hasOutput;
  }

  /** Ends a call whose reply has been read whole. With no result, the call was not sent. */
  #finished<Result>(result: Result): Result {
    if (result !== undefined) (this.#link as Link).call.isMidCall = false;
    return result;
  }

  #timed<Result extends { timeMs: number } | undefined>(result: Result, isJump = false): Result {
    if (result === undefined) return result;
    if (isJump || result.timeMs < this.#timeMs) this.#lastJump = { fromMs: this.#timeMs, toMs: result.timeMs };
    this.#timeMs = result.timeMs;
    return result;
  }

  #delivered<Result extends T.Output | undefined>(result: Result): Result {
    if (result === undefined) return result;
    (this.#link as Link).call.isMidCall = false;
    if (result.events.length + result.directives.length > LARGE_OUTPUT) this.#finished(wire.trim(this.#open()));
    if (this.#listeners.subscriptions.length > 0) this.#listeners.deliver(result, result);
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

function broken(): HitwireError {
  return new HitwireError({
    code: "broken",
    path: null,
    message:
      "This world is broken, as an earlier call was cut short, most likely by a stack overflow in the game's code. Dispose of it and create a new one, which can restore a snapshot.",
  });
}
