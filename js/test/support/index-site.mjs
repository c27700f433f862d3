// A static host on loopback, with an index that the command wrote.
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { root } from "../../scripts/shell.mjs";

export const packOf = (id, version, more) => JSON.stringify({ format: 2, id, version, effects: {}, ...more });

/** `answers` has handlers by path, which go before the files. `requests` has what it was asked. */
export async function openSite(t) {
  const folder = mkdtempSync(join(tmpdir(), "hitwire-index-"));
  const [answers, requests] = [new Map(), []];
  const server = createServer((request, response) => {
    requests.push(request);
    const path = decodeURIComponent(request.url);
    if (answers.has(path)) return answers.get(path)(response);
    const file = join(path.startsWith("/dist/") ? root : folder, path);
    if (path.endsWith(".js")) response.setHeader("content-type", "text/javascript");
    if (existsSync(file)) return response.end(readFileSync(file));
    response.writeHead(404).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => {
    server.close().closeAllConnections();
    rmSync(folder, { recursive: true });
  });
  /** Adds files to the folder of mods, and runs the command. */
  function publish(files, ...options) {
    for (const [path, contents] of Object.entries(files)) {
      mkdirSync(dirname(join(folder, "source", path)), { recursive: true });
      writeFileSync(join(folder, "source", path), contents);
    }
    const args = [join(root, "dist/esm/cli.js"), "index", "source", "--out", "mods", ...options];
    const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd: folder, encoding: "utf8" });
    const text = readFileSync(join(folder, "mods/index.json"), "utf8");
    return { status, output: stdout + stderr, text, mods: JSON.parse(text).mods };
  }
  const origin = `http://127.0.0.1:${server.address().port}`;
  return { folder, origin, index: `${origin}/mods/index.json`, answers, requests, publish };
}
