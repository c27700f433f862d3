import { once } from "node:events";
import { parentPort, Worker, workerData } from "node:worker_threads";
import {
  type Batch,
  carryOut,
  countBatches,
  type Plan,
  type Player,
  playBatch,
  type SimulateOptions,
  type Simulation,
} from "../harness/simulate.js";
import type { Tally } from "../harness/tally.js";
import { HitwireError, type Refusal } from "../index.js";
import { refusalOf } from "../values.js";

type Reply = { tally: Tally } | { refusal: Refusal };

/** A worker thread's whole job. */
export function serveBatches(): void {
  const answer = (batch: Batch): Reply => {
    try {
      return { tally: playBatch(workerData as Plan, batch) };
    } catch (error) {
      if (!(error instanceof HitwireError)) throw error;
      return { refusal: refusalOf(error) };
    }
  };
  parentPort?.on("message", (batch: Batch) => parentPort?.postMessage(answer(batch)));
}

function playerOf(worker: Worker): Player {
  return async (batch) => {
    worker.postMessage(batch);
    const [reply] = (await once(worker, "message")) as [Reply];
    if ("refusal" in reply) throw new HitwireError(reply.refusal);
    return reply.tally;
  };
}

export async function simulateOnThreads(
  plan: Plan,
  threads: number,
  onProgress: SimulateOptions["onProgress"],
): Promise<Simulation> {
  const workers = Array.from(
    { length: Math.min(threads, countBatches(plan)) },
    () => new Worker(new URL(import.meta.url), { workerData: plan }),
  );
  try {
    return await carryOut(plan, workers.map(playerOf), onProgress);
  } finally {
    await Promise.all(workers.map((worker) => worker.terminate()));
  }
}
