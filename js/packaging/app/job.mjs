/** What every environment must do. It imports nothing, so that each can load hitwire in its own way. */
export async function mainJob({ createWorld, createWorldSync, HitwireError }, { createView }, options) {
  const config = { seed: 7, blackFlash: { chancePercent: 100 }, digivolution: {} };
  const world = await createWorld(config, options);
  const view = createView();
  view.follow(world);
  world.spawn({ id: "hero", role: "player", maxHealth: 100 });
  world.spawn({ id: "ogre", role: "enemy", name: "Ögre 鬼 👹", maxHealth: 5000 });
  const { dealt, health, tags } = world.damage({ source: "hero", target: "ogre", amount: 20 });
  world.tick(16.7);

  const copy = createWorldSync(config, options);
  copy.restore(world.snapshot());

  let refusal = null;
  try {
    world.get("nobody");
  } catch (error) {
    refusal = error instanceof HitwireError ? error.code : String(error);
  }

  const ogre = view.entities.get("ogre");
  const viewed = { name: ogre.name, health: ogre.health };
  return { dealt, health, tags, viewed, restoredHealth: copy.get("ogre").health, refusal, hash: copy.hash() };
}

/** What every environment must do with `hitwire/mods`: zip two mods, install them, and skip the broken one. */
export async function modsJob({ createWorld }, { readMods, writeMod, openModLibrary }) {
  const pack = { format: 2, id: "venom", version: "1.0.0", params: { damage: 3 }, effects: {} };
  const mods = await readMods({
    "broken/pack.json": "{",
    "venom/pack.json": JSON.stringify(pack),
    "venom/locales/de.json": '{"Poison": "Gift"}',
  });
  const library = await openModLibrary({ name: `job-${typeof document}`, createWorld });
  const world = await createWorld(library.current.config);
  library.attach(world);
  for (const mod of mods) await library.install(writeMod(mod));
  await library.setSettings("venom", { damage: 5 });
  const { current, storage } = library;
  library.dispose();
  return {
    storage,
    params: world.config.packParams,
    skipped: current.skipped.map(({ reason }) => reason),
    translated: current.translate("Poison", "de"),
  };
}
