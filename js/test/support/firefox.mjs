// Runs a script in Firefox. Playwright drives only its own patched build, so the page posts its answer back.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { which } from "../../scripts/shell.mjs";

export const firefoxPath = process.env.FIREFOX ?? which("firefox-esr") ?? which("firefox");

/** Only so that a browser that hangs fails the test. */
const PATIENCE_MS = 180_000;

/** No connections but the page's own. */
const PREFERENCES = {
  "network.dns.disabled": true,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "datareporting.policy.dataSubmissionEnabled": false,
  "toolkit.telemetry.enabled": false,
};

const PAGE = `<!doctype html><script type="module">
  const answer = await import("/main.js").then((main) => ({ result: main.default }), (error) => ({ error: String(error) }));
  fetch("/", { method: "POST", body: JSON.stringify(answer) });
</script>`;

/**
 * The default export of `/main.js`.
 * @param {Record<string, string>} modules Their sources, by path.
 * @returns {Promise<unknown>}
 */
export async function runInFirefox(modules) {
  if (!firefoxPath) throw new Error("Install firefox-esr, or set FIREFOX to a Firefox's path.");
  const server = createServer(async (request, response) => {
    if (request.method === "POST") server.emit("answer", await json(request));
    response.setHeader("content-type", `text/${request.url === "/" ? "html" : "javascript"}; charset=utf-8`);
    response.end(request.url === "/" ? PAGE : modules[request.url]);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const profile = mkdtempSync(join(tmpdir(), "hitwire-firefox-"));
  const lines = Object.entries(PREFERENCES).map(([name, value]) => `user_pref("${name}", ${value});\n`);
  writeFileSync(join(profile, "user.js"), lines.join(""));
  const args = ["--headless", "--no-remote", "--profile", profile, `http://127.0.0.1:${server.address().port}/`];
  const firefox = spawn(firefoxPath, args, { stdio: "ignore", timeout: PATIENCE_MS });
  const ended = once(firefox, "exit");
  try {
    const silence = ended.then(([code, signal]) => [{ error: `Firefox ended with no answer (${signal ?? code}).` }]);
    const [{ result, error }] = await Promise.race([once(server, "answer"), silence]);
    if (error) throw new Error(error);
    return result;
  } finally {
    server.close().closeAllConnections();
    firefox.kill();
    await ended;
    rmSync(profile, { recursive: true, force: true, maxRetries: 10 });
  }
}
