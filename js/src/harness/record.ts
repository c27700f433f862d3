import { encodeCommand } from "../encode.js";
import { WIRE_CHANGES } from "../generated/changes.js";
import { type Checkpoint, createWorldSync, HitwireError, type World } from "../index.js";
import { requireWorld } from "../values.js";
import type { CommandStep, Scenario } from "./scenario.js";

export interface Recording {
  /** Use this in place of the world: calls made on the original are not recorded. */
  readonly world: World;
  /** The calls so far, ending with the world's hash. It is plain JSON, and it can be had after `dispose` too. */
  scenario(): Scenario;
}

type Fields = Record<string, unknown>;

/** The methods that change a world, with their parameters. The keys of `"..."` go beside the others in a command. */
const CHANGES: Record<string, readonly string[]> = {
  ...WIRE_CHANGES,
  move: ["id", "x", "y", "z"],
  configure: ["config"],
  restore: ["snapshot", "config"],
};

/** The world's own encoder, so that the step holds just what the world reads. */
function jsonOf(method: string, args: unknown[]): string {
  if (method === "runJson") return args[0] as string;
  if (method === "run") return encodeCommand(args[0] as Fields);
  const { "...": spread = {}, ...named } = Object.fromEntries(CHANGES[method].map((name, at) => [name, args[at]]));
  return encodeCommand({ op: method, ...named }, spread);
}

/** A copy of the call as a step, since hosts reuse their objects; `null` for a query. */
function stepOf(method: string, args: unknown[]): CommandStep | null {
  try {
    const command = JSON.parse(jsonOf(method, args));
    return Object.hasOwn(CHANGES, command.op) ? command : null;
  } catch {
    // What is not JSON is about to be refused by the world, with a better message.
    return null;
  }
}

/** The steps so far, last first. A checkpoint keeps its own, whatever is recorded or rewound after it. */
interface History {
  /** `null` once the call has been refused. */
  step: CommandStep | null;
  readonly earlier: History | undefined;
}

function stepsOf(history: History | undefined): CommandStep[] {
  const steps = [];
  for (let at = history; at; at = at.earlier) if (at.step) steps.push(at.step);
  return steps.reverse();
}

const tookEffect = (error: unknown): boolean => error instanceof HitwireError && error.code === "listener_failed";

const fromSnapshot = (snapshot: string): History => ({ step: { op: "restore", snapshot }, earlier: undefined });

/** A world with a past is replayed from a snapshot. */
function openingOf(world: World): History | undefined {
  const fresh = createWorldSync(world.config);
  const snapshot = world.snapshot();
  const isFresh = fresh.snapshot() === snapshot;
  fresh.dispose();
  return isFresh ? undefined : fromSnapshot(snapshot);
}

/** Records the calls that change a world, as a scenario that replays them. Queries and refused calls are left out. */
export function record(world: World): Recording {
  requireWorld(world);
  const { config, rulesVersion } = world;
  let history = openingOf(world);
  const histories = new WeakMap<Checkpoint, History | undefined>();
  let ending: Scenario | undefined;

  const scenario = (): Scenario =>
    JSON.parse(
      JSON.stringify(
        ending ?? { rulesVersion, config, steps: [...stepsOf(history), { op: "hash", expect: world.hash() }] },
      ),
    );

  function recorded(method: string, args: unknown[], call: () => unknown): unknown {
    const step = stepOf(method, args);
    if (!step) return call();
    // Noted before the call, as its listeners may make calls that come after it.
    const entry: History = { step, earlier: history };
    history = entry;
    try {
      const result = call();
      if (method === "runJson" && /^\{\s*"ok":\s*false/.test(result as string)) entry.step = null;
      return result;
    } catch (error) {
      if (!tookEffect(error)) entry.step = null;
      throw error;
    }
  }

  function checkpoint(old?: Checkpoint): Checkpoint {
    const made = world.checkpoint(old);
    histories.set(made, history);
    return made;
  }

  function rewind(checkpoint: Checkpoint): unknown {
    const before = history;
    let isRefused = false;
    history = histories.get(checkpoint);
    try {
      return world.rewind(checkpoint);
    } catch (error) {
      isRefused = !tookEffect(error);
      throw error;
    } finally {
      if (isRefused) history = before;
      // It was made on the original, so no steps lead to it.
      else if (!histories.has(checkpoint) && !ending) history = fromSnapshot(world.snapshot());
    }
  }

  const proxy = new Proxy(world, {
    get(_, key) {
      if (key === "checkpoint") return checkpoint;
      if (key === "rewind") return rewind;
      const value = Reflect.get(world, key);
      if (typeof value !== "function" || key === "constructor") return value;
      return (...args: unknown[]) => {
        const call = () => value.apply(world, args);
        if (typeof key === "symbol" || key === "dispose") ending ??= scenario();
        else if (key === "run" || key === "runJson" || Object.hasOwn(CHANGES, key)) return recorded(key, args, call);
        return call();
      };
    },
  });
  return { world: proxy, scenario };
}
