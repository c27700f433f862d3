// One room, one world. Clients send intents; only the server calls the world.
import { type Client, Room } from "@colyseus/core";
import { z } from "zod";
import { type Intent, TICK_MS } from "../protocol.js";
import { Arena, IDLE } from "./arena.js";
import { createRelay } from "./glue.js";
import type { LiveMods } from "./mods.js";
import { State } from "./state.js";

const RECONNECT_SECONDS = 30;
const axis = z.number().min(-1).max(1);
const intentShape: z.ZodType<Intent> = z.strictObject({ x: axis, y: axis, attack: z.boolean() });
const joinShape = z.object({ name: z.string().trim().min(1).max(16) }).catch({ name: "Guest" });

/** The settings are closed over, not passed as room options, which Colyseus mixes with a client's own. */
export function arenaRoom(mods: LiveMods, enemies: number) {
  return class ArenaRoom extends Room {
    override maxClients = 8;
    override maxMessagesPerSecond = 120;
    override state = new State();
    readonly relay = createRelay(this, mods);
    readonly arena = new Arena(this.relay.world, this.state, enemies);

    override onCreate(): void {
      this.onMessage("intent", (client: Client, message: unknown) => {
        const intent = intentShape.safeParse(message);
        if (intent.success) this.arena.intend(client.sessionId, intent.data);
        else client.send("refused", z.prettifyError(intent.error));
      });
      this.onMessage("*", (client: Client) => client.send("refused", 'Unknown message type; send "intent".'));

      this.setSimulationInterval(() => {
        this.arena.step();
        this.broadcastPatch();
        this.relay.flush();
      }, TICK_MS);
      // Positions go out with the tick that made them, not on a timer of their own.
      this.patchRate = null;
    }

    override onJoin(client: Client, options: unknown): void {
      this.arena.addPlayer(client.sessionId, joinShape.parse(options).name);
      this.relay.welcome(client);
    }

    override onDrop(client: Client): void {
      this.arena.intend(client.sessionId, IDLE);
      // It rejects when the player does not come back, and Colyseus then calls onLeave.
      this.allowReconnection(client, RECONNECT_SECONDS).catch(() => {});
    }

    override onReconnect(client: Client): void {
      this.relay.welcome(client);
    }

    override onLeave(client: Client): void {
      // A seat can expire after the room, and so its world, has been disposed of.
      if (this.state.bodies.has(client.sessionId)) this.arena.remove(client.sessionId);
    }

    override onDispose(): void {
      this.state.bodies.clear();
      this.relay.dispose();
    }
  };
}
