const start = performance.now();
const { createWorld } = await import("hitwire");
const world = await createWorld({ blackFlash: {}, digivolution: {} });
world.spawn({ id: "hero", role: "player", maxHealth: 100 });
world.spawn({ id: "slime", role: "enemy", maxHealth: 200 });
world.damage({ source: "hero", target: "slime", amount: 20 });
console.log(JSON.stringify({ ns: (performance.now() - start) * 1e6 }));

export {};
