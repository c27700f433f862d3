import { type Scenario, type SimulateOptions, type Simulation, simulate } from "hitwire/harness";

export interface Job extends Pick<SimulateOptions, "runs" | "sweep"> {
  readonly scenario: Scenario;
}

export type Reply = { done: number; total: number } | { simulation: Simulation } | { error: string };

const reply = (message: Reply) => postMessage(message);

addEventListener("message", ({ data: { scenario, ...options } }: MessageEvent<Job>) => {
  simulate(scenario, { ...options, onProgress: (done, total) => reply({ done, total }) }).then(
    (simulation) => reply({ simulation }),
    (error: Error) => reply({ error: error.message }),
  );
});
