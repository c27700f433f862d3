import { createWorldSync, HitwireError, type World } from "../index.js";
import type { CommandStep, Scenario } from "./scenario.js";
import { isRecord } from "./values.js";

export interface Recording {
  /** Use this in place of the world: calls made on the original are not recorded. */
  readonly world: World;
  /** The calls so far, ending with the world's hash. It is plain JSON, and it can be had after `dispose` too. */
  scenario(): Scenario;
}

type Fields = Record<string, unknown>;

const POINTS = new Set(["position", "home", "scale", "offset", "rotation"]);

/** The methods that change a world, each with its arguments as a command's fields. */
const CHANGES: Record<string, (...args: never[]) => Fields> = {
  spawn: (entity: Fields) => entity,
  update: (id: unknown, patch: Fields) => ({ id, ...patch }),
  move: (id: unknown, x: unknown, y: unknown, z: unknown) => ({ id, x, y, z }),
  despawn: (id: unknown) => ({ id }),
  clear: () => ({}),
  damage: (hit: Fields) => hit,
  tick: (dtMs: unknown) => ({ dtMs }),
  heal: (heal: Fields) => heal,
  kill: (id: unknown) => ({ id }),
  respawn: (id: unknown, position: unknown) => ({ id, position }),
  signal: (signal: Fields) => signal,
  configure: (config: unknown) => ({ config }),
  restore: (snapshot: unknown, config: unknown) => ({ snapshot, config }),
};

/** A position may be a whole sprite, of which the world reads three keys. */
function pointsAlone(key: string, value: unknown): unknown {
  if (!POINTS.has(key) || typeof value !== "object" || value === null) return value;
  const { x, y, z } = value as Fields;
  return { x, y, z };
}

/** A copy of the call as a step, since hosts reuse their objects; `null` for a query. */
function stepOf(method: string, args: unknown[]): CommandStep | null {
  try {
    let command = args[0];
    if (method === "runJson") command = JSON.parse(args[0] as string);
    else if (method !== "run") command = { op: method, ...CHANGES[method](...(args as never[])) };
    if (!isRecord(command) || !Object.hasOwn(CHANGES, command.op as string)) return null;
    const replacer = function (this: Fields, key: string): unknown {
      return command.config === undefined ? pointsAlone(key, this[key]) : this[key];
    };
    return JSON.parse(JSON.stringify(command, replacer));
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
