// A small game for pieces from other games' mods. Each comes as a mod's files, and gets into play by an offer or a row.
import assert from "node:assert/strict";
import { createWorld } from "hitwire";
import { readMods, resolveMods } from "hitwire/mods";
import { FRAME_MS } from "./packs.mjs";

const GAME = {
  kinds: ["ore"],
  tags: ["building", "inLava"],
  hitTags: ["poison"],
  signals: { loaded: ["material"], roundWon: ["boss"], cardScored: ["wild"] },
  events: { drop: ["hardness"] },
  pools: ["upgrade"],
  answers: ["use", "push", "summon"],
};
const STATS = { power: 10, mana: { base: 400, min: 0 }, hardness: 0, multiplier: 1, block: 0 };
const OWN_EFFECTS = {
  dash: { attach: "self.has('player')", tags: ["utility"], use: {} },
  stunned: { holds: true },
  sick: { tags: ["debuff"] },
  discount: { offer: { perk: 1 }, stack: { max: 9 } },
};

export const UPGRADE = { upgrade: 1 };
export const when = (on, actions, more) => ({ on, do: actions, ...more });
export const hurts = (damage, ...more) => when("touch", [{ damage, to: "other", attack: true }, ...more]);
export const frames = (count) => count / 60;

/** The hero stands at the origin, and has taken the mod's upgrade if it offers one. */
export async function playing(t, effects, { add, ...more } = {}) {
  const tables = {
    units: { rows: [30, 3000].map((health) => ({ id: `unit${health}`, health })) },
    gear: { rows: [{ id: "stick", name: "Stick" }] },
  };
  const files = {
    "pack.json": JSON.stringify({ format: 2, id: "mod", requires: { own: "*" }, effects, ...more }),
    ...(add && { "content.json": JSON.stringify({ add }) }),
  };
  const config = { seed: 1, game: GAME, stats: STATS, packs: [{ format: 2, id: "own", effects: OWN_EFFECTS }] };
  const mods = await resolveMods(await readMods(files), { createWorld, config, tables });
  assert.deepEqual([mods.problems, [...mods.idle]], [[], []]);
  mods.applyTables();

  const world = await createWorld(mods.config);
  const log = [];
  const seen = (type, field) => log.filter((item) => item.type === type).map((item) => (field ? item[field] : item));
  let summons = 0;
  world.subscribe(({ events, directives }) => {
    log.push(...events, ...directives);
    for (const { type, entity, spec, offset } of events) {
      if (type === "summonRequested") world.spawn({ id: `summon${summons++}`, ...spec });
      if (type !== "pushRequested") continue;
      const { x, y } = world.get(entity).position;
      world.move(entity, x + offset.x, y + offset.y);
    }
  });
  t.after(() => {
    world.dispose();
    assert.deepEqual([...seen("packProblem"), ...seen("packSuspended")], []);
  });

  world.spawn({ id: "hero", role: "player", maxHealth: 1000 });
  const [upgrade] = world.offer({ entity: "hero", pool: "upgrade" }).choices;
  if (upgrade) world.choose({ entity: "hero", effect: upgrade });
  return {
    world,
    seen,
    /** Spawns foes, numbered from 0, at these places. */
    foes(...places) {
      for (const [id, [x, y = 0, spec]] of places.entries())
        world.spawn({ id, role: "enemy", maxHealth: 1e5, position: { x, y }, ...spec });
    },
    /** Spawns the mod's row of units, under its name. */
    unit(name, spec) {
      const { id: kind, health, grants } = mods.row("units", `mod:${name}`);
      world.spawn({ id: name, kind, role: "enemy", maxHealth: health, effects: [grants], ...spec });
    },
    equip: (name) => world.signal({ type: "apply", entity: "hero", effect: mods.row("gear", `mod:${name}`).grants }),
    use: (name, aim) => world.use({ entity: "hero", effect: `mod:${name}`, ...aim }).refused,
    send: (name, data, entity = "hero") => world.signal({ type: "custom", name, entity, data }),
    /** Frame by frame, so that requests are answered as they come. */
    run(seconds) {
      for (let frame = 0; frame < Math.round(60 * seconds); frame++) world.tick(FRAME_MS);
    },
    /** What each has lost. */
    wounds: (...ids) => ids.map((id) => world.get(id).maxHealth - world.get(id).health),
  };
}
