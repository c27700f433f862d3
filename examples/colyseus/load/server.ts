// The example's server, which also reports its own CPU time to the process that forked it.
import type { Profiler } from "node:inspector";
import { Session } from "node:inspector/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { matchMaker } from "@colyseus/core";
import { TICK_MS } from "../protocol.js";
import type { arenaRoom } from "../server/room.js";
import { serve } from "../server/serve.js";
import { readSettings } from "../server/settings.js";

export interface Request {
  kind: "cpu" | "profile";
  roomIds: string[];
  durationMs: number;
}

export interface Usage {
  cpuMs: number;
  wallMs: number;
  /** Summed over the rooms. */
  ticks: number;
  rssBytes: number;
}

export type Samples = Record<"hitwire" | "game" | "colyseus" | "garbage" | "other", number>;

async function measure({ roomIds, durationMs }: Request): Promise<Usage> {
  const rooms = roomIds.map((id) => matchMaker.getLocalRoomById(id) as InstanceType<ReturnType<typeof arenaRoom>>);
  const countTicks = () => rooms.reduce((sum, room) => sum + room.relay.world.timeMs / TICK_MS, 0);
  const [ticks, wallMs, cpu] = [countTicks(), performance.now(), process.cpuUsage()];
  await sleep(durationMs);
  const { user, system } = process.cpuUsage(cpu);
  return {
    cpuMs: (user + system) / 1000,
    wallMs: performance.now() - wallMs,
    ticks: countTicks() - ticks,
    rssBytes: process.memoryUsage.rss(),
  };
}

/** A sample goes to the innermost owner on its stack, so WebAssembly and built-ins count for whoever called them. */
function countSamples({ nodes }: Profiler.Profile): Samples {
  const library = new URL(".", import.meta.resolve("hitwire")).href;
  const game = new URL("..", import.meta.url).href;
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const samples = { hitwire: 0, game: 0, colyseus: 0, garbage: 0, other: 0 };
  function visit(node: Profiler.ProfileNode | undefined, owner: keyof Samples): void {
    if (!node || node.callFrame.functionName === "(idle)") return;
    if (node.callFrame.url.startsWith(library)) owner = "hitwire";
    else if (node.callFrame.url.startsWith(game)) owner = "game";
    else if (/\/node_modules\/(@colyseus|ws)\//.test(node.callFrame.url)) owner = "colyseus";
    if (node.callFrame.functionName === "(garbage collector)") owner = "garbage";
    samples[owner] += node.hitCount ?? 0;
    for (const child of node.children ?? []) visit(byId.get(child), owner);
  }
  visit(nodes[0], "other");
  return samples;
}

async function profile({ durationMs }: Request): Promise<Samples> {
  const session = new Session();
  session.connect();
  await session.post("Profiler.enable");
  await session.post("Profiler.start");
  await sleep(durationMs);
  const result = await session.post("Profiler.stop");
  session.disconnect();
  return countSamples(result.profile);
}

process.on("disconnect", () => process.exit());
process.on("message", async (request: Request) => {
  process.send?.(await (request.kind === "cpu" ? measure(request) : profile(request)));
});
// Not from the environment: the load goes to this one process, on loopback, and nowhere else.
process.send?.(await serve(readSettings({ PORT: "0", ENEMIES: "200" })));
