// One process, or with REDIS_URL several, on consecutive ports.
import { fork } from "node:child_process";
import { fileURLToPath } from "node:url";
import { readSettings } from "./settings.js";

function forkServers(count: number, firstPort: number): void {
  const children = Array.from({ length: count }, (_, n) =>
    fork(fileURLToPath(import.meta.url), {
      env: { ...process.env, PROCESSES: "1", PORT: String(firstPort && firstPort + n) },
    }),
  );
  for (const child of children) {
    child.on("exit", (code) => {
      if (code) process.exitCode = code;
    });
    for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => child.kill());
  }
}

try {
  const settings = readSettings(process.env);
  const count = settings.PROCESSES ?? (settings.REDIS_URL ? 2 : 1);
  if (count > 1) {
    forkServers(count, settings.PORT);
  } else {
    // A forked server does not outlive its parent.
    process.on("disconnect", () => process.kill(process.pid));
    const { serve } = await import("./serve.js");
    console.log(`Listening on ${await serve(settings)}`);
  }
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exit(1);
}
