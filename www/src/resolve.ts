import { type Config, createWorldSync, type ResolvedConfig } from "hitwire";

/** What the core makes of a config, away from the fight. */
export function resolve(config: Config | string): { config: ResolvedConfig; warnings: string[] } {
  const world = createWorldSync(config);
  try {
    return { config: world.config, warnings: world.warnings };
  } finally {
    world.dispose();
  }
}
