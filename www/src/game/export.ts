// A fight as a scenario. Its history is played again on a recorded world, so nothing is recorded as the game runs.
import { createWorldSync } from "hitwire";
import { record } from "hitwire/harness";
import { LiveFight } from "./fight.ts";
import { type History, relive } from "./history.ts";
import type { Script } from "./model.ts";

/** A long fight takes seconds to play again, so the page gets a turn this often. */
const SLICE_MS = 12;

/** By a message, as a hidden tab's timers fire only once a second. */
function nextTask(): Promise<unknown> {
  return new Promise((resume) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = resume;
    port2.postMessage(null);
  });
}

/** The history is read before the first wait, so the fight may go on meanwhile. */
export async function scenarioOf(script: Script, seed: number, history: History, frame: number): Promise<object> {
  const { firstFrame } = history;
  const checkpoint = history.checkpointFor(firstFrame);
  const moments = history.momentsBetween(checkpoint, frame);
  const past = createWorldSync();
  past.restore(checkpoint.snapshot);
  const world = firstFrame === 0 ? createWorldSync(past.config) : past;
  try {
    const recording = record(world);
    const fight = new LiveFight(script, recording.world);
    if (firstFrame === 0) fight.begin(seed, checkpoint.progress.rows);
    else fight.resume(checkpoint);
    let sliceEndMs = 0;
    for (const moment of moments) {
      if (performance.now() > sliceEndMs) {
        await nextTask();
        sliceEndMs = performance.now() + SLICE_MS;
      }
      relive(fight, moment);
    }
    const description = `The playground's scene "${script.title}", frames ${firstFrame} to ${frame}.`;
    return { description, ...recording.scenario() };
  } finally {
    past.dispose();
    world.dispose();
  }
}
