import { availableParallelism } from "node:os";
import { MAX_RUNS, planOf } from "../harness/simulate.js";
import { countOf, type Flags, seedOf, sweepOf, UsageError } from "./arguments.js";
import { printFigures } from "./figures.js";
import { gameAt } from "./game-file.js";
import { load, locating, scenariosAt } from "./scenario-files.js";
import { EXIT, isInteractive, printJson, printWarnings } from "./terminal.js";
import { simulateOnThreads } from "./threads.js";

const MAX_THREADS = 256;
const BAR_WIDTH = 24;
const REDRAW_MS = 100;
const CLEAR_LINE = "\r\x1b[K";

function progressBar(): (done: number, total: number) => void {
  const started = Date.now();
  let drawn = 0;
  return (done, total) => {
    if (Date.now() - drawn < REDRAW_MS) return;
    drawn = Date.now();
    const bar = "█".repeat(Math.floor((BAR_WIDTH * done) / total)).padEnd(BAR_WIDTH, "░");
    const left = Math.ceil(((drawn - started) * (total - done)) / done / 1000);
    process.stderr.write(
      CLEAR_LINE + `${bar} ${done} of ${total} runs, ${left} s left`.slice(0, process.stderr.columns || 80),
    );
  };
}

export async function simulate(paths: string[], flags: Flags): Promise<number> {
  if (paths.length !== 1) throw new UsageError(`simulate takes one scenario file, but was given ${paths.length}.`);
  const threads = countOf("threads", flags.threads, MAX_THREADS) ?? availableParallelism();
  const options = {
    runs: countOf("runs", flags.runs, MAX_RUNS),
    sweep: sweepOf(flags.sweep),
    seed: seedOf(flags.seed),
  };
  const game = await gameAt(flags.game);
  const [source, ...more] = await scenariosAt(paths[0]);
  if (more.length > 0)
    throw new UsageError(
      `simulate takes one scenario, but ${paths[0]} holds ${more.length + 1}; give the file of one.`,
    );
  const onProgress = isInteractive(process.stderr) ? progressBar() : undefined;
  const simulation = await locating(source, async () => {
    const { scenario, mods } = await load(source, flags.mods, game);
    const plan = planOf(scenario, { ...options, mods });
    printWarnings(plan.warnings);
    return simulateOnThreads(plan, threads, onProgress);
  }).finally(() => onProgress && process.stderr.write(CLEAR_LINE));
  if (flags.json) printJson(simulation);
  else printFigures(source.file, simulation);
  return EXIT.fine;
}
