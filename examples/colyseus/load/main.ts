// How many rooms of 8 players and 200 enemies one process holds at 20 Hz. It starts its own server on loopback.
import { fork } from "node:child_process";
import { once } from "node:events";
import { cpus } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { Client, type Room } from "@colyseus/sdk";
import { around, TICK_MS } from "../protocol.js";
import type { Request, Samples, Usage } from "./server.js";

const STAGES = [4, 8, 12];
const PLAYERS = 8;
const WARM_UP_MS = 3000;
const MEASURE_MS = 5000;
const LIMIT_MS = 58_000;
/** The share of a core to plan on, which leaves room for bursts. */
const BUDGET = 0.7;

function fail(reason: string): never {
  console.error(reason);
  process.exit(1);
}

setTimeout(() => fail(`Stopped after ${LIMIT_MS / 1000} s: this machine is too busy to finish.`), LIMIT_MS);
const server = fork(fileURLToPath(new URL("server.js", import.meta.url)));
server.on("exit", () => fail("The server ended early."));
const [url] = await once(server, "message");
const client = new Client(url);
const bots: Room[] = [];
const roomIds: string[] = [];
let bytes = 0;

async function ask<Answer>(kind: Request["kind"]): Promise<Answer> {
  server.send({ kind, roomIds, durationMs: MEASURE_MS } satisfies Request);
  return (await once(server, "message"))[0];
}

function enlist(bot: Room): Room {
  // Bots count what they get without decoding it, to leave the CPU to the server.
  bot.connection.events.onmessage = ({ data }: { data: ArrayBuffer }) => {
    bytes += data.byteLength;
  };
  bot.reconnection.enabled = false;
  bot.onLeave(() => fail("A bot lost its connection, so the figures would be wrong."));
  bots.push(bot);
  return bot;
}

async function addRoom(): Promise<void> {
  const { roomId } = enlist(await client.create("arena"));
  await Promise.all(Array.from({ length: PLAYERS - 1 }, () => client.joinById(roomId).then(enlist)));
  roomIds.push(roomId);
}

// Each bot runs in a circle and never stops swinging.
setInterval(() => {
  for (const [n, bot] of bots.entries()) {
    bot.send("intent", { ...around({ x: 0, y: 0 }, n + performance.now() / 700, 1), attack: true });
  }
}, 200);

console.log(`${cpus()[0]?.model}, Node ${process.version}`);
let worstTickMs = 0;
for (const rooms of STAGES) {
  while (roomIds.length < rooms) await addRoom();
  await sleep(WARM_UP_MS);
  bytes = 0;
  const { cpuMs, wallMs, ticks, rssBytes } = await ask<Usage>("cpu");
  const tickCpuMs = cpuMs / ticks;
  worstTickMs = Math.max(worstTickMs, tickCpuMs);
  const figures = [
    `${tickCpuMs.toFixed(2)} ms of CPU a room's tick`,
    `${((ticks / rooms / wallMs) * 1000).toFixed(1)} Hz`,
    `${Math.round((cpuMs / wallMs) * 100)}% of a core`,
    `${Math.round(bytes / PLAYERS / ticks / TICK_MS)} kB/s a player`,
    `${Math.round(rssBytes / 1e6)} MB`,
  ];
  console.log(`${String(rooms).padStart(2)} rooms: ${figures.join(", ")}`);
}

const samples = Object.entries(await ask<Samples>("profile"));
const total = samples.reduce((sum, [, count]) => sum + count, 0);
const shares = samples.map(([owner, count]) => `${owner} ${Math.round((count / total) * 100)}%`);
const capacity = TICK_MS / worstTickMs;
console.log(
  `A core holds ${Math.floor(capacity)} rooms, or ${Math.floor(capacity * BUDGET)} at ${BUDGET * 100}% busy.`,
);
console.log(`Of ${total} busy samples: ${shares.join(", ")}.`);
process.exit();
