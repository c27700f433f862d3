import { encodeCommand } from "../encode.js";
import { createWorldSync, HitwireError, type World } from "../index.js";
import type { CommandStep, Scenario } from "./scenario.js";
import { requireWorld } from "./values.js";

export interface Recording {
  /** Use this in place of the world: calls made on the original are not recorded. */
  readonly world: World;
  /** The calls so far, ending with the world's hash. It is plain JSON, and it can be had after `dispose` too. */
  scenario(): Scenario;
}

type Fields = Record<string, unknown>;

/** The methods that change a world, with their parameters. The keys of `"..."` go beside the others in a command. */
const CHANGES: Record<string, readonly string[]> = {
  spawn: ["..."],
  update: ["id", "..."],
  move: ["id", "x", "y", "z"],
  despawn: ["id"],
  clear: [],
  damage: ["..."],
  tick: ["dtMs"],
  heal: ["..."],
  kill: ["id"],
  respawn: ["id", "position"],
  signal: ["..."],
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

/** A world with a past is replayed from a snapshot. */
function openingOf(world: World): CommandStep[] {
  const fresh = createWorldSync(world.config);
  const snapshot = world.snapshot();
  const isFresh = fresh.snapshot() === snapshot;
  fresh.dispose();
  return isFresh ? [] : [{ op: "restore", snapshot }];
}

/** Records the calls that change a world, as a scenario that replays them. Queries and refused calls are left out. */
export function record(world: World): Recording {
  requireWorld(world);
  const { config } = world;
  const steps = openingOf(world);
  let ending: Scenario | undefined;

  const scenario = (): Scenario =>
    JSON.parse(JSON.stringify(ending ?? { config, steps: [...steps, { op: "hash", expect: world.hash() }] }));

  function recorded(method: string, args: unknown[], call: () => unknown): unknown {
    const step = stepOf(method, args);
    if (!step) return call();
    // Noted before the call, as its listeners may make calls that come after it.
    const index = steps.push(step) - 1;
    try {
      const result = call();
      if (method === "runJson" && /^\{\s*"ok":\s*false/.test(result as string)) steps.splice(index, 1);
      return result;
    } catch (error) {
      if (!(error instanceof HitwireError && error.code === "listener_failed")) steps.splice(index, 1);
      throw error;
    }
  }

  const proxy = new Proxy(world, {
    get(_, key) {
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
