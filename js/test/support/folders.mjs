import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after } from "node:test";
import { fileURLToPath } from "node:url";

export const cli = fileURLToPath(new URL("../../../dist/esm/cli.js", import.meta.url));
export const scratch = mkdtempSync(join(tmpdir(), "hitwire-folder-"));
after(() => rmSync(scratch, { recursive: true }));

/** A new folder of these files. In place of contents, a function makes the file itself. */
export function folder(files) {
  const dir = mkdtempSync(join(scratch, "mods-"));
  for (const [name, contents] of Object.entries(files)) {
    const path = join(dir, name);
    mkdirSync(dirname(path), { recursive: true });
    if (typeof contents === "function") contents(path);
    else writeFileSync(path, contents);
  }
  return dir;
}

/** Runs the command in a folder. */
export function hitwireIn(cwd, ...args) {
  return spawnSync(process.execPath, [cli, ...args], { cwd, encoding: "utf8", env: { ...process.env, NO_COLOR: "1" } });
}

export const packText = (id, more) => JSON.stringify({ format: 2, id, version: "1.0.0", effects: {}, ...more });
