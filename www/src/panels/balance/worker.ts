import { type Scenario, type SimulateOptions, type Simulation, simulate } from "hitwire/harness";

export interface Job extends Pick<SimulateOptions, "runs" | "sweep"> {
  readonly scenario: Scenario;
}

export type Reply = { progress: number } | { simulation: Simulation } | { error: string };

const reply = (message: Reply) => postMessage(message);

addEventListener("message", ({ data: { scenario, ...options } }: MessageEvent<Job>) => {
  simulate(scenario, { ...options, onProgress: (done, total) => reply({ progress: done / total }) }).then(
    (simulation) => reply({ simulation }),
    (error: Error) => reply({ error: error.message }),
  );
});
