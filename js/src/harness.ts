// Plays, records and simulates scenarios. It uses nothing of Node's, so it runs in a Web Worker too.
export type { Mismatch } from "./harness/match.js";
export { type Recording, record } from "./harness/record.js";
export { type Failure, type PlayedStep, type RunOptions, type RunResult, runScenario } from "./harness/run.js";
export {
  type CommandStep,
  parseScenario,
  type RepeatStep,
  type Scenario,
  type ScenarioStep,
} from "./harness/scenario.js";
export { type SimulateOptions, type Simulation, simulate } from "./harness/simulate.js";
export type { DeathTimes, Estimate, EventRate, Outcome } from "./harness/summary.js";
