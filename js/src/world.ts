import { Checkpoints } from "./checkpoints.js";
import { encodeConfig, escapeLoneSurrogates, refuse } from "./encode.js";
import type { Warning } from "./error.js";
import { Methods } from "./generated/methods.js";
import * as wire from "./generated/wire.js";
import { withInner } from "./proxies.js";
import { Session, sessionOf } from "./session.js";
import { DISPOSE, type Jump, LAST_JUMP } from "./symbols.js";
import type * as T from "./types.js";

/** The build writes the methods of play. These are the rest, which take text or keep something on this side. */
export class WasmWorld extends Methods implements T.World {
  constructor(config: string, memory: WebAssembly.Memory) {
    super();
    withInner(this, new Session(config, memory));
  }

  move(id: T.Id, x: number, y: number, z = 0): void {
    const session = sessionOf(this);
    if (!wire.move(session.open().call, id, x, y, z)) session.command({ op: "move", id, x, y, z });
  }

  has(id: T.Id): boolean {
    const session = sessionOf(this);
    const link = session.open();
    if (link.call.seats.slotOf(id) !== undefined) return true;
    return session.finished(wire.has(link, id)) ?? session.command({ op: "has", id });
  }

  get timeMs(): number {
    return sessionOf(this).timeMs;
  }

  get config(): T.ResolvedConfig {
    return sessionOf(this).command({ op: "config" });
  }

  get catalog(): T.CatalogEntry[] {
    return sessionOf(this).command({ op: "catalog" });
  }

  get configHash(): string {
    return sessionOf(this).command({ op: "configHash" });
  }

  get rulesVersion(): number {
    return sessionOf(this).command({ op: "rulesVersion" });
  }

  get warnings(): string[] {
    return this.warningDetails.map(({ message }) => message);
  }

  get warningDetails(): Warning[] {
    const session = sessionOf(this);
    return session.finished(session.open().ask((engine) => engine.warnings()));
  }

  subscribe(listener: (output: T.Output) => void): () => void {
    const session = sessionOf(this);
    session.open();
    return session.listeners.add(listener);
  }

  configure(config: T.Config | string): T.Output {
    const session = sessionOf(this);
    if (config === undefined) return session.command({ op: "configure" });
    const json = encodeConfig(config);
    const link = session.open();
    link.ask((engine) => engine.configure(json));
    return session.delivered(session.timed(wire.lastOutput(link)));
  }

  check(config: T.Config | string, ownPacks?: number): T.Verdict {
    return sessionOf(this).command({ op: "check", config, ownPacks });
  }

  snapshot(options?: T.SnapshotOptions): string {
    const session = sessionOf(this);
    if (options !== undefined) return session.command({ op: "snapshot" }, options);
    return session.finished(session.open().ask((engine) => engine.snapshot()));
  }

  restore(snapshot: string, config?: T.Config | string): T.RestoreResult {
    const session = sessionOf(this);
    if (typeof snapshot !== "string") return session.command({ op: "restore", snapshot, config });
    const json = config === undefined ? undefined : encodeConfig(config);
    const link = session.open();
    const bytes = new TextEncoder().encode(snapshot);
    const missing = link.ask((engine) => engine.restore(bytes, json));
    const output = session.timed(wire.lastOutput(link), true);
    return session.delivered(missing ? { ...output, missing } : output);
  }

  checkpoint(old?: T.Checkpoint): T.Checkpoint {
    const session = sessionOf(this);
    const link = session.open();
    if (old === undefined) return session.checkpoints.create((key) => session.finished(wire.checkpoint(link, key)));
    session.finished(wire.checkpoint(link, session.checkpoints.keyOf(old)));
    return Checkpoints.unwrapped(old);
  }

  rewind(checkpoint: T.Checkpoint): T.Output {
    const session = sessionOf(this);
    return session.delivered(session.timed(wire.rewind(session.open(), session.checkpoints.keyOf(checkpoint)), true));
  }

  hash(): string {
    return sessionOf(this).command({ op: "hash" });
  }

  run(command: T.Command): unknown {
    return sessionOf(this).command(command as Record<string, unknown>);
  }

  runJson(command: string): string {
    const session = sessionOf(this);
    const refusal = session.whyClosed() ?? (typeof command !== "string" && refuse("", command, "JSON text"));
    if (refusal)
      return JSON.stringify({ ok: false, error: { code: refusal.code, path: refusal.path, message: refusal.message } });
    const escaped = escapeLoneSurrogates(command);
    const reply = session.open().ask((engine) => engine.runJson(escaped));
    if (session.catchUp() && session.listeners.subscriptions.length > 0)
      session.listeners.deliver(JSON.parse(reply).result, reply);
    return reply;
  }

  dispose(): void {
    sessionOf(this).dispose(() => this.clear());
  }

  [DISPOSE](): void {
    this.dispose();
  }

  get [LAST_JUMP](): Jump {
    return sessionOf(this).lastJump;
  }
}
