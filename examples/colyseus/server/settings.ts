import { fileURLToPath } from "node:url";
import { z } from "zod";

const whole = (min: number, max: number) => z.coerce.number().int().min(min).max(max);

const shape = z.object({
  HOST: z.string().default("127.0.0.1"),
  PORT: whole(0, 65_000).default(2567),
  MODS: z.string().default(fileURLToPath(new URL("../../mods", import.meta.url))),
  ENEMIES: whole(0, 500).default(24),
  REDIS_URL: z.url({ protocol: /^rediss?$/, error: "Expected a URL such as redis://127.0.0.1:6379" }).optional(),
  PROCESSES: whole(1, 256).optional(),
  PUBLIC_ADDRESS: z.string().optional(),
});

export type Settings = z.infer<typeof shape>;

/** An empty variable counts as unset. */
export function readSettings(env: Record<string, string | undefined>): Settings {
  const { data, error } = shape.safeParse(Object.fromEntries(Object.entries(env).filter(([, value]) => value)));
  if (error) throw new Error(z.prettifyError(error));
  if (!data.REDIS_URL && (data.PROCESSES ?? 1) > 1) {
    throw new Error(`PROCESSES is ${data.PROCESSES}, but processes find each other through Redis; set REDIS_URL too.`);
  }
  return data;
}
