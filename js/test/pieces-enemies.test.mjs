// Enemies from other games' mods, which each title credits, in those games' own units.
import assert from "node:assert/strict";
import { test } from "node:test";
import { hurts, playing, when } from "./support/pieces-game.mjs";

test("tModLoader's slime regenerates unless afflicted, heals in lava, and takes half from poison", async (t) => {
  const ooze = {
    every: 1,
    rules: [
      when("interval", [{ heal: "(self.has('debuff') ? 0 : 6) + (self.has('inLava') ? 12 : 0)" }]),
      when("defend", [{ modify: { mul: 0.5 } }], { if: "hit.has('poison')" }),
    ],
  };
  const add = { units: { slime: { like: "unit30", health: 300, grants: "@ooze" } } };
  const { world, unit, run, wounds } = await playing(t, { ooze }, { add });
  unit("slime");
  const steps = [
    () => world.damage({ target: "slime", amount: 200, tags: ["poison"] }),
    () => world.signal({ type: "apply", entity: "slime", effect: "own:sick" }),
    () => world.update("slime", { tags: ["inLava"] }),
  ];
  const lost = steps.flatMap((step) => {
    step();
    run(1);
    return wounds("slime");
  });
  assert.deepEqual(lost, [94, 94, 82]);
});

test("tModLoader's minion boss darts unhurt while its minions live, then fires from below, faster as it weakens", async (t) => {
  const PLAYER = { if: "it.has('player')", limit: 1 };
  const moveTo = (x, y) => ({ push: { x: `${x} - self.x`, y: `${y} - self.y` }, seconds: 0.5, to: "self" });
  const effects = {
    lord: {
      rules: [
        when("start", [
          { times: 15, do: [{ summon: { kind: "minion", maxHealth: 50, max: 15, effects: ["loyal"] } }] },
          { apply: "darting" },
        ]),
        when("signal", [{ remove: "darting" }, { apply: "hovering" }], {
          name: "fallen",
          if: "self.count(9999, it.ownedBy('self')) == 0",
        }),
      ],
    },
    loyal: { rules: [when("death", [{ signal: "fallen", to: "owner" }])] },
    darting: {
      protects: true,
      every: 1.5,
      vars: { angle: 0 },
      rules: [
        when("interval", [
          {
            each: PLAYER,
            do: [
              { set: { angle: "atan2(it.y - self.y, it.x - self.x) + random(-30, 30)" } },
              moveTo("it.x + 200 * cos(v.angle)", "it.y + 200 * sin(v.angle)"),
            ],
          },
        ]),
      ],
    },
    hovering: {
      every: "1.5 * clamp(self.health / self.maxHealth, 0.33, 1)",
      rules: [
        when("interval", [
          {
            each: PLAYER,
            do: [
              moveTo("it.x + (self.x > it.x ? -200 : 200)", "it.y - 110"),
              { launch: "eye", from: { x: "it.x + random(-100, 100)", y: "it.y + random(50, 100)" }, toward: "it" },
            ],
          },
        ]),
      ],
    },
    eye: { seconds: 1, shot: { speed: 400 }, rules: [hurts(6)] },
  };
  const add = { units: { boss: { like: "unit3000", health: 2000, grants: "@lord" } } };
  const { world, unit, run, seen, wounds } = await playing(t, effects, { add });
  unit("boss", { position: { x: 300, y: 0 } });
  const strike = (amount) => world.damage({ source: "hero", target: "boss", amount }).dealt;
  run(1.5);
  const { x, y } = world.get("boss").position;
  assert.ok(x < -170 && Math.abs(Math.hypot(x, y) - 200) < 1e-9, `${x}, ${y}`);

  const minions = world.ids().filter((id) => world.get(id).kind === "minion");
  const dealt = minions.map((id) => [strike(1), world.kill(id)][0]);
  assert.deepEqual([dealt.length, Math.max(...dealt)], [15, 0]);
  run(6);
  assert.deepEqual([seen("shot").length, world.get("boss").position.y], [4, -110]);
  assert.ok(seen("shot", "position").every(({ y }) => y >= 50));
  assert.equal(strike(1000), 1000);
  run(1.5);
  const before = seen("shot").length;
  run(6);
  assert.equal(seen("shot").length - before, 8);
  assert.ok(wounds("hero")[0] >= 6 * 12);
});
