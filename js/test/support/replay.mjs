// Plays commands through a world's methods. It imports nothing, so that any engine can run it.

function callMethod(world, { op, ...rest }) {
  const { id, ...patch } = rest;
  switch (op) {
    case "update":
      return world.update(id, patch);
    case "move":
      return world.move(id, rest.x, rest.y, rest.z);
    case "respawn":
      return world.respawn(id, rest.position);
    case "tick":
      return world.tick(rest.dtMs);
    case "setWalls":
      return world.setWalls(rest.walls);
    case "configure":
      return world.configure(rest.config);
    case "restore":
      return world.restore(rest.snapshot, rest.config);
    case "configHash":
    case "timeMs":
    case "warnings":
      return world[op];
    case "despawn":
    case "kill":
    case "get":
    case "has":
      return world[op](id);
    default:
      return world[op](rest);
  }
}

/** Calls the method that a command names, and answers in the shape of `runJson`. */
export function call(world, command) {
  try {
    return { ok: true, result: callMethod(world, command) ?? null };
  } catch (error) {
    if (error.name !== "HitwireError") throw error;
    return { ok: false, error: { code: error.code, path: error.path, message: error.message } };
  }
}

/** FNV-1a over UTF-8, as in crates/hitwire-core/tests/recorded_fight.rs. */
function digestOf(digest, text) {
  return new TextEncoder().encode(text).reduce((sum, byte) => Math.imul(sum ^ byte, 0x01000193) >>> 0, digest);
}

/**
 * After each round of a recorded fight: the world's hash, and a digest of every reply so far.
 * Refusals count alike, so that their wording is free. A twin checks the methods against `runJson`.
 */
export function replayFight(createWorldSync, { config, rounds }) {
  const [world, twin] = [createWorldSync(config), createWorldSync(config)];
  let digest = 0x811c9dc5;
  return rounds.map((commands) => {
    for (const command of commands) {
      const reply = world.runJson(JSON.stringify(command));
      const [parsed, byMethod] = [JSON.parse(reply), JSON.stringify(call(twin, command))];
      if (byMethod !== JSON.stringify(parsed)) throw new Error(`The method gave ${byMethod}, and runJson ${reply}`);
      digest = digestOf(digest, parsed.ok ? reply : "refused");
    }
    return { hash: world.hash(), digest };
  });
}
