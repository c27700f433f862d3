import { type Config, createWorldSync, type ResolvedConfig, type Warning } from "hitwire";

/** What the core makes of a config, away from the fight. */
export function resolve(config: Config | string): { config: ResolvedConfig; warnings: string[]; details: Warning[] } {
  const world = createWorldSync(config);
  try {
    return { config: world.config, warnings: world.warnings, details: world.warningDetails };
  } finally {
    world.dispose();
  }
}
