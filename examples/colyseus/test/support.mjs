import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { Client } from "@colyseus/sdk";
import { createView } from "hitwire/view";
import { launchChromium } from "../../../js/scripts/browser.mjs";
import { follow } from "../dist/client/glue.js";
import { unpackPlaces } from "../dist/protocol.js";

export const path = (relative) => fileURLToPath(new URL(relative, import.meta.url));

/** Waits until `read` gives something truthy, and returns that. */
export async function until(read) {
  for (const deadline = Date.now() + 30_000; Date.now() < deadline; await sleep(10)) {
    const value = await read();
    if (value) return value;
  }
  assert.fail(`Never came true: ${read}`);
}

export function launch(program, args, env = {}) {
  const child = spawn(program, args, { env: { PATH: process.env.PATH, ...env }, stdio: ["ignore", "pipe", "pipe"] });
  const closed = once(child, "close");
  const running = { log: "", closed, stop: () => child.kill() && closed };
  for (const stream of [child.stdout, child.stderr]) {
    stream.on("data", (text) => {
      running.log += text;
    });
  }
  return running;
}

/** The fixture's mods force both rolls: one swing flashes for 90 of the slime's 100, and it transforms for 600 s. */
export function launchServer(env) {
  const settings = { PORT: "0", ENEMIES: "1", MODS: path("fixtures/mods"), ...env };
  return launch(process.execPath, [path("../dist/server/main.js")], settings);
}

export async function urlsOf(server, count = 1) {
  const urls = () => [...server.log.matchAll(/Listening on (\S+)\n/g)].map((match) => match[1]);
  await until(() => urls().length === count).catch(() => assert.fail(`The server did not start: ${server.log}`));
  return urls();
}

/** A real client with a view. The view has no `viewer`, so whatever is filtered was filtered by the server. */
export async function connect(t, url, method, ...args) {
  const player = { view: createView(), outputs: [], refusals: [], musicStarts: [], bundles: [] };
  player.view.bind({ music: (_object, _music, elapsedMs) => void player.musicStarts.push(elapsedMs) });
  player.directives = (type) => player.outputs.flatMap((output) => output.directives).filter((d) => d.type === type);
  player.music = () => [...player.view.playing.values()].find(({ type }) => type === "music");
  player.enter = async (how, ...rest) => {
    const room = await new Client(url)[how](...rest);
    const seen = player.outputs.length;
    room.reconnection.enabled = false;
    room.onMessage("refused", (reason) => player.refusals.push(reason));
    function apply(output) {
      player.outputs.push(output);
      player.view.apply(output);
    }
    const places = (bytes) => Object.assign(player, { places: unpackPlaces(player.view.entities.keys(), bytes) });
    follow(room, { apply }, { places, bundle: (bundle) => player.bundles.push(bundle) });
    t.after(() => room.connection.isOpen && room.leave());
    Object.assign(player, { room, id: room.sessionId });
    await until(() => player.outputs.length > seen);
    return player.outputs[seen];
  };
  await player.enter(method, ...args);
  return player;
}

/** A browser, in which `open` joins the server's room with a page. */
export async function openPages(t, url) {
  const browser = await launchChromium();
  t.after(() => browser.close());
  const [errors, requests] = [[], []];
  async function open(name, locale = "en", device = {}) {
    const page = await browser.newPage({ viewport: { width: 760, height: 560 }, locale, ...device });
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    page.on("request", (request) => requests.push(request.url()));
    await page.goto(`${url}/?name=${name}`);
    await page.getByText("In room").waitFor();
    return page;
  }
  return { open, errors, requests };
}

/** Swings until the slime transforms, and returns its music. */
export async function transformSlime(player) {
  player.room.send("intent", { x: 0, y: 0, attack: true });
  const music = await until(player.music);
  player.room.send("intent", { x: 0, y: 0, attack: false });
  return music;
}

/** Waits for `ms` of world time, by what a player is told. */
export function pass(player, ms) {
  const end = player.view.timeMs + ms;
  return until(() => player.view.timeMs >= end);
}
