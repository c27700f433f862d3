// One room, one world. Clients send intents; only the server calls the world.
import { type Client, Room } from "@colyseus/core";
import { z } from "zod";
import { type Intent, TICK_MS } from "../protocol.js";
import { Arena, IDLE } from "./arena.js";
import { createRelay } from "./glue.js";
import type { LiveMods } from "./mods.js";

const RECONNECT_SECONDS = 30;
const axis = z.number().min(-1).max(1);
const intentShape: z.ZodType<Intent> = z.strictObject({ x: axis, y: axis, attack: z.boolean() });
const effect = z.string().max(200);
const commandShape = z.discriminatedUnion("op", [
  z.object({ op: z.literal("choose"), effect: effect.nullable() }),
  z.object({
    op: z.literal("use"),
    effect,
    target: z.string().max(200).optional(),
    point: z.object({ x: z.number(), y: z.number() }).optional(),
  }),
]);
/** Past this many enemies, places go out on every other tick. */
const CROWD = 64;
const joinShape = z.object({ name: z.string().trim().min(1).max(16) }).catch({ name: "Guest" });

/** The settings are closed over, not passed as room options, which Colyseus mixes with a client's own. */
export function arenaRoom(mods: LiveMods, enemies: number) {
  return class ArenaRoom extends Room {
    override maxClients = 8;
    override maxMessagesPerSecond = 120;
    private isDisposed = false;
    readonly relay = createRelay(this, mods);
    readonly arena = new Arena(this.relay.world, enemies);

    override onCreate(): void {
      this.onMessage("intent", (client: Client, message: unknown) => {
        const intent = intentShape.safeParse(message);
        if (intent.success) this.arena.intend(client.sessionId, intent.data);
        else client.send("refused", z.prettifyError(intent.error));
      });
      this.onMessage("command", (client: Client, message: unknown) => {
        try {
          // The entity is always the sender's own.
          this.relay.world.run({ ...commandShape.parse(message), entity: client.sessionId });
        } catch (error) {
          client.send("refused", error instanceof z.ZodError ? z.prettifyError(error) : (error as Error).message);
        }
      });
      this.onMessage("*", (client: Client) =>
        client.send("refused", 'Unknown message type; send "intent" or "command".'),
      );

      let ticks = 0;
      this.setSimulationInterval(() => {
        this.arena.step();
        this.relay.flush(enemies <= CROWD || ticks++ % 2 === 0 ? this.arena.places() : undefined);
      }, TICK_MS);
      // The room has no Colyseus state to patch.
      this.patchRate = null;
    }

    override onJoin(client: Client, options: unknown): void {
      this.arena.addPlayer(client.sessionId, joinShape.parse(options).name);
      this.relay.welcome(client, this.arena.places());
    }

    override onDrop(client: Client): void {
      this.relay.dismiss(client);
      this.arena.intend(client.sessionId, IDLE);
      // It rejects when the player does not come back, and Colyseus then calls onLeave.
      this.allowReconnection(client, RECONNECT_SECONDS).catch(() => {});
    }

    override onReconnect(client: Client): void {
      this.relay.welcome(client, this.arena.places());
    }

    override onLeave(client: Client): void {
      // A seat can expire after the room, and so its world, has been disposed of.
      if (this.isDisposed) return;
      this.relay.dismiss(client);
      this.arena.remove(client.sessionId);
    }

    override onDispose(): void {
      this.isDisposed = true;
      this.relay.dispose();
    }
  };
}
