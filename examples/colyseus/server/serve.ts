// One Colyseus process, which also serves the page.
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { fileURLToPath } from "node:url";
import { Server } from "@colyseus/core";
import { RedisDriver } from "@colyseus/redis-driver";
import { RedisPresence } from "@colyseus/redis-presence";
import { WebSocketTransport } from "@colyseus/ws-transport";
import express from "express";
import { WebSocket } from "ws";
import { hostMods } from "./mods.js";
import { arenaRoom } from "./room.js";
import type { Settings } from "./settings.js";

// Colyseus's reconnection reads this global, which Node has only from version 22.
if (!("WebSocket" in globalThis)) Object.assign(globalThis, { WebSocket });

/** A process must know its address before it listens, so port 0 is settled first. */
export async function freePort(host: string): Promise<number> {
  const probe = createServer().listen(0, host);
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  return port;
}

/** Returns the URL that it listens on. */
export async function serve({ HOST, PORT, MODS, ENEMIES, REDIS_URL, PUBLIC_ADDRESS }: Settings): Promise<string> {
  const mods = await hostMods(MODS);
  const port = PORT || (await freePort(HOST));
  const server = new Server({
    greet: false,
    transport: new WebSocketTransport(),
    express(app) {
      app.use(express.static(fileURLToPath(new URL("../public", import.meta.url))));
      app.get("/mods/:hash", (request, response) => {
        const bundle = mods.bundles.get(request.params.hash)?.deref();
        // The page may have come from another process.
        response.set("Access-Control-Allow-Origin", "*");
        if (!bundle) return void response.sendStatus(404);
        response.set("Cache-Control", "public, max-age=31536000, immutable").type("bin").end(bundle);
      });
    },
    ...(REDIS_URL && {
      presence: new RedisPresence(REDIS_URL),
      driver: new RedisDriver(REDIS_URL),
      publicAddress: (PUBLIC_ADDRESS ?? `${HOST}:{port}`).replace("{port}", String(port)),
    }),
  });
  server.define("arena", arenaRoom(mods, ENEMIES));
  await server.listen(port, HOST);
  return `http://${HOST}:${port}`;
}
