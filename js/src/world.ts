import { encodeCommand, encodeConfig, escapeLoneSurrogates, refuse } from "./encode.js";
import { HitwireError, type Refusal } from "./error.js";
import { FastHits, isNumber } from "./fast-hit.js";
import { Engine } from "./generated/bindings.js";
import { Listeners } from "./listeners.js";
import { MoveWriter } from "./moves.js";
import { TapeReader } from "./tape.js";
import type * as T from "./types.js";

/** Engines that lack `using` get the symbol that compilers use in its place. */
const DISPOSE: typeof Symbol.dispose = /* @__PURE__ */ (() =>
  Symbol.dispose ?? Symbol.for("Symbol.dispose"))() as never;

/** Makes a call to the engine, which throws a refusal as plain data. */
function refusable<Result>(call: () => Result): Result {
  try {
    return call();
  } catch (thrown) {
    throw Object.hasOwn(thrown as object, "path") ? new HitwireError(thrown as Refusal) : thrown;
  }
}

export class WasmWorld implements T.World {
  readonly #engine: Engine;
  readonly #tape: TapeReader;
  readonly #slots: Map<T.Id, number>;
  readonly #hits: FastHits;
  readonly #moves: MoveWriter;
  readonly #listeners = new Listeners();
  #state: "open" | "closing" | "disposed" = "open";

  constructor(config: string, memory: WebAssembly.Memory) {
    this.#engine = refusable(() => new Engine(config));
    this.#tape = new TapeReader(this.#engine, memory);
    this.#slots = this.#tape.slots;
    this.#moves = new MoveWriter(this.#engine, memory);
    this.#hits = new FastHits(this.#engine, this.#tape);
  }

  damage(hit: T.Hit): T.DamageResult {
    const result = this.#hits.deal(hit);
    return result === undefined ? this.#call({ op: "damage" }, hit) : this.#delivered(result);
  }

  tick(dtMs: number): T.TickResult {
    const address = isNumber(dtMs) && this.#state === "open" ? this.#engine.tick(dtMs) : 0;
    return address === 0 ? this.#call({ op: "tick", dtMs }) : this.#delivered(this.#tape.readTick(address));
  }

  move(id: T.Id, x: number, y: number, z = 0): void {
    const slot = this.#slots.get(id);
    if (slot !== undefined && isNumber(x) && isNumber(y) && isNumber(z)) this.#moves.write(slot, x, y, z);
    else this.#call({ op: "move", id, x, y, z });
  }

  spawn(entity: T.EntitySpec): T.Output {
    return this.#call({ op: "spawn" }, entity);
  }

  update(id: T.Id, patch: T.EntityPatch): T.Output {
    return this.#call({ op: "update", id: id ?? null }, patch);
  }

  despawn(id: T.Id): T.Output {
    return this.#call({ op: "despawn", id });
  }

  clear(): T.Output {
    return this.#call({ op: "clear" });
  }

  heal(heal: T.Heal): T.Output {
    return this.#call({ op: "heal" }, heal);
  }

  kill(id: T.Id): T.Output {
    return this.#call({ op: "kill", id });
  }

  respawn(id: T.Id, position?: T.Position): T.Output {
    return this.#call({ op: "respawn", id, position });
  }

  signal(signal: T.Signal): T.Output {
    return this.#call({ op: "signal" }, signal);
  }

  has(id: T.Id): boolean {
    return this.#slots.has(id) || this.#call({ op: "has", id });
  }

  ids(): T.Id[] {
    return this.#call({ op: "ids" });
  }

  get(id: T.Id): T.EntityState {
    return this.#call({ op: "get", id });
  }

  explain(hit: T.Hit): T.Explanation {
    return this.#call({ op: "explain" }, hit);
  }

  get timeMs(): number {
    return this.#tape.timeMs;
  }

  get config(): T.ResolvedConfig {
    return this.#call({ op: "config" });
  }

  get warnings(): string[] {
    return this.#call({ op: "warnings" });
  }

  get configHash(): string {
    return this.#call({ op: "configHash" });
  }

  subscribe(listener: (output: T.Output) => void): () => void {
    this.#requireOpen();
    return this.#listeners.add(listener);
  }

  configure(config: T.Config | string): T.Output {
    return this.#call({ op: "configure", config });
  }

  sync(): T.FullOutput {
    return this.#call({ op: "sync" });
  }

  snapshot(): string {
    return this.#ask(() => this.#engine.snapshot());
  }

  restore(snapshot: string, config?: T.Config | string): T.Output {
    if (typeof snapshot !== "string") return this.#call({ op: "restore", snapshot, config });
    const json = config === undefined ? undefined : encodeConfig(config);
    return this.#finish(this.#ask(() => this.#engine.restore(new TextEncoder().encode(snapshot), json)));
  }

  hash(): string {
    return this.#call({ op: "hash" });
  }

  run(command: T.Command): unknown {
    return this.#call(command as Record<string, unknown>);
  }

  runJson(command: string): string {
    const refusal =
      this.#state === "disposed" ? disposed() : typeof command !== "string" && refuse("", command, "JSON text");
    if (refusal)
      return JSON.stringify({ ok: false, error: { code: refusal.code, path: refusal.path, message: refusal.message } });
    const reply = this.#engine.runJson(escapeLoneSurrogates(command));
    if (this.#tape.readSummary() && this.#listeners.subscriptions.length > 0)
      this.#listeners.deliver(JSON.parse(reply).result, reply);
    return reply;
  }

  dispose(): void {
    if (this.#state !== "open") return;
    this.#state = "closing";
    this.#listeners.isEnding = true;
    try {
      this.clear();
    } finally {
      this.#state = "disposed";
      // With no slots, the fast ways all fall back on the one that refuses.
      this.#slots.clear();
      this.#engine.free();
    }
  }

  [DISPOSE](): void {
    this.dispose();
  }

  #requireOpen(): void {
    if (this.#state === "disposed") throw disposed();
  }

  #ask(call: () => string): string {
    this.#requireOpen();
    return refusable(call);
  }

  /** The JSON way, which every call can take. */
  #call<Result>(named: Record<string, unknown>, ...spread: unknown[]): Result {
    const command = encodeCommand(named, ...spread);
    const { id } = (spread[0] ?? named) as { id?: unknown };
    return this.#finish(
      this.#ask(() => this.#engine.run(command)),
      id,
    );
  }

  #finish<Result>(json: string, givenId?: unknown): Result {
    const hasOutput = this.#tape.readSummary(givenId);
    const result = JSON.parse(json);
    return hasOutput ? this.#delivered(result) : result;
  }

  #delivered<Result extends T.Output>(result: Result): Result {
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
