// Finds Chromium for the browser tests, and installs one if there is none.
import { existsSync } from "node:fs";
import { chromium } from "playwright-core";
import { attempt, runTool, which } from "./shell.mjs";

/** @returns {string | undefined} */
function installed() {
  const onPath = ["chromium", "chromium-browser", "google-chrome"].map(which);
  return [process.env.CHROMIUM, ...onPath, chromium.executablePath()].find((path) => path && existsSync(path));
}

/**
 * The path of a Chromium: the one in the CHROMIUM variable, one on PATH, or else a new one.
 * @returns {string}
 */
export function ensureChromium() {
  if (!installed() && process.getuid?.() === 0 && which("apt-get") && attempt("apt-get", ["update"])) {
    attempt("apt-get", ["install", "--yes", "chromium"], {
      env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" },
    });
  }
  if (!installed()) runTool("playwright-core", "playwright-core", ["install", "chromium"]);
  return installed() ?? chromium.executablePath();
}

/** @param {string[]} args */
const optionsOf = (args) => ({ executablePath: ensureChromium(), args: ["--disable-quic", ...args] });

/**
 * @param {string[]} [args] More flags for Chromium.
 * @returns {Promise<import("playwright-core").Browser>}
 */
export function launchChromium(args = []) {
  return chromium.launch(optionsOf(args));
}

/**
 * A Chromium with a temporary profile on disk. The contexts of `launchChromium` keep theirs in memory.
 * @returns {Promise<import("playwright-core").BrowserContext>}
 */
export function launchOnDisk() {
  return chromium.launchPersistentContext("", optionsOf([]));
}
