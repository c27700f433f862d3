import assert from "node:assert/strict";
import { test } from "node:test";
import { createWorldSync } from "hitwire";
import { createView } from "hitwire/view";
import { FRAME_MS, times } from "./support/packs.mjs";
import { HURT, range, shotOf } from "./support/range.mjs";
import { ability, ofType, packOf, rule, told } from "./support/trio.mjs";

const near = (actual, expected) => assert.ok(Math.abs(actual - expected) < 1e-6, `${actual} is not ${expected}`);
const angles = (output) => ofType(output, "shot").map(({ angle }) => Math.round(angle));
const WHERE = { event: "at", data: { x: "point.x", y: "point.y" } };

test("a straight shot sends two directives, and touches by distance and then by spawn", (t) => {
  const places = [
    [9, 0],
    [3, 0.3],
    [3, -0.3],
    [5, 0.8],
    [2, 0, { role: "player" }],
    [20, 0],
  ];
  const { world, fire } = range(t, { shot: shotOf({ speed: 6000, radius: 0.2, hits: 3 }) }, places);
  const [launch, flight] = [fire(), world.tick(1000)];
  assert.deepEqual(
    ofType(flight, "damaged").map(({ entity, source }) => [entity, source]),
    [
      [1, "hero"],
      [2, "hero"],
      [0, "hero"],
    ],
  );
  assert.deepEqual(
    [...launch.directives, ...flight.directives].map(({ type }) => type),
    ["shot", "stop"],
  );
});

test("a shot's rules know where it is, keep vars, and hear of its end however it comes", (t) => {
  const ends = (shot, rules = []) => {
    const { world, fire } = range(t, { shot: shotOf(shot, { rules: [...rules, rule("end", [WHERE])] }) }, [[4, 0]]);
    world.setWalls([{ from: { x: 6, y: -1 }, to: { x: 6, y: 1 } }]);
    return [...told(fire()), ...told(world.tick(2000))].map(({ x }) => Math.round(x * 100) / 100);
  };
  assert.deepEqual(ends({ speed: 10 }), [3.5]);
  assert.deepEqual(ends({ speed: 10, hits: 0 }), [6]);
  assert.deepEqual(ends({ speed: 10, hits: 0, walls: "pass" }), [10]);
  assert.deepEqual(ends({ speed: 10, hits: 0, walls: "bounce" }), [2]);
  assert.deepEqual(ends({ speed: 10, hits: 0 }, [rule("touch", [{ remove: true }])]), [3.5]);
  assert.deepEqual(ends({ speed: 10 }, [rule("start", [{ remove: true }])]), [0]);
  assert.deepEqual(ends({ speed: 1 }, [rule("expire", [{ set: { remaining: 0.5 } }], { once: true })]), [1.5]);
});

test("a zone touches again by rehit, and runs its intervals where it is", (t) => {
  const pulse = rule("interval", [{ damage: 1, to: { near: 1 } }, { emit: { type: "particles", effect: "fire" } }]);
  const effects = {
    shot: shotOf({ radius: 1, hits: 0, rehit: 0.25 }),
    pulse: shotOf({ if: false }, { every: 1 / 3, rules: [pulse] }),
  };
  const zone = range(
    t,
    effects,
    [
      [5, 1.4],
      [5, 1.6],
    ],
    { from: "point" },
  );
  zone.fire({ point: { x: 5, y: 0 } });
  assert.deepEqual(zone.hurt(2000), [0, 0, 0, 0]);
  const { world, fire } = range(
    t,
    effects,
    [
      [5, 0.9],
      [0, 0.5],
    ],
    { launch: "pulse", from: "point" },
  );
  fire({ point: { x: 5, y: 0 } });
  const output = world.tick(2000);
  assert.deepEqual(
    ofType(output, "damaged").map(({ entity }) => entity),
    [0, 0, 0],
  );
  assert.deepEqual(ofType(output, "particles")[0].position, { x: 5, y: 0, z: 0 });
});

test("beams and cones start at the shot, sweep by turn and stop at walls", (t) => {
  const places = [
    [4, 0.6],
    [2, 0],
    [0, 3],
    [-3, 0],
    [2, 2],
    [7, 0],
  ];
  const hurt = (shot, walls = []) => {
    const { world, fire, hurt } = range(t, { shot: shotOf({ hits: 0, ...shot }, { seconds: 0.1 }) }, places);
    world.setWalls(walls);
    fire();
    return hurt();
  };
  assert.deepEqual(hurt({ length: 5, radius: 0.2 }), [1, 0]);
  assert.deepEqual(hurt({ length: 5, radius: 0.2 }, [{ from: { x: 3, y: -1 }, to: { x: 3, y: 1 } }]), [1]);
  assert.deepEqual(hurt({ length: 3, arc: 100 }), [1, 4]);
  assert.deepEqual(hurt({ radius: 3, arc: 100 }), [1, 4]);
  assert.deepEqual(hurt({ length: 3, turn: 1800 }), [1, 4, 2, 3]);
});

test("an orbit follows its shooter, and ends with it", (t) => {
  const blade = shotOf(
    { orbit: 2, turn: 360, radius: 0.1, hits: 0 },
    { seconds: 9, rules: [...HURT, rule("end", [WHERE])] },
  );
  const { world, fire, hurt } = range(t, { shot: blade }, [
    [10, 2],
    [10, -2],
    [10, 0],
  ]);
  fire();
  world.move("hero", 10, 0);
  assert.deepEqual(hurt(), [0, 1]);
  world.kill("hero");
  assert.equal(told(world.tick(20)).length, 1);
  world.respawn("hero");
  fire();
  assert.equal(ofType(world.despawn("hero"), "stop").length, 1);
});

test("a seeker finds the nearest that it has not touched, or the party it was launched toward, and tells little", (t) => {
  const missile = shotOf({ speed: 10, seek: 720, hits: 2 }, { seconds: 3 });
  const free = range(t, { shot: missile }, [
    [0, 9],
    [0, -4],
  ]);
  free.fire();
  const flight = free.world.tick(3000);
  assert.deepEqual(
    ofType(flight, "damaged").map(({ entity }) => entity),
    [1, 0],
  );
  assert.ok(ofType(flight, "shot").length < 10);
  const locked = range(
    t,
    { shot: missile },
    [
      [0, 9],
      [0, -4],
    ],
    { toward: "other", angle: -90 },
  );
  locked.fire({ target: 0 });
  assert.equal(locked.hurt(3000)[0], 0);
});

test("one that seeks its shooter ends there", (t) => {
  const back = shotOf({ speed: 10, seek: 720, hits: 0 }, { seconds: 9, rules: [...HURT, rule("end", [WHERE])] });
  const out = shotOf(
    { speed: 10, hits: 0 },
    { seconds: 0.5, rules: [...HURT, rule("end", [{ launch: "back", toward: "self" }])] },
  );
  const { world, fire } = range(t, { shot: out, back }, [
    [2, 0],
    [4, 0],
  ]);
  fire();
  const flight = world.tick(1100);
  assert.deepEqual(
    ofType(flight, "damaged").map(({ entity }) => entity),
    [0, 1, 0],
  );
  near(told(flight)[0].x, 0.5);
});

test("a launch fans out from its aim", (t) => {
  const aimed = (launch, use) =>
    angles(
      range(
        t,
        { shot: shotOf({ speed: 1 }) },
        [
          [0, 5],
          [-9, 0],
        ],
        launch,
      ).fire(use),
    );
  assert.deepEqual(aimed({ count: 3, spread: 30 }), [-15, 0, 15]);
  assert.deepEqual(aimed({ count: 4, spread: 360, angle: 10 }), [10, 100, -170, -80]);
  assert.deepEqual(aimed({}, { target: 1, point: undefined }), [-180]);
  assert.deepEqual(aimed({}, { point: undefined }), [90]);
  assert.deepEqual(aimed({ toward: { sort: "it.x" } }), [-180]);
  assert.deepEqual(aimed({ toward: { near: 1 } }), []);
  assert.deepEqual(aimed({ from: { x: 1, y: 1 }, toward: { x: 0, y: 0 } }), [-135]);
});

test("a shot outlives its shooter, with its team, its stacks and the stats that it reads", (t) => {
  const hit = rule("touch", [{ damage: "self.stat('power') * stacks", to: "other" }]);
  const effects = { shot: shotOf({ speed: 10 }, { rules: [hit] }) };
  const { world, fire } = range(
    t,
    effects,
    [
      [2, 0, { role: "player" }],
      [4, 0],
    ],
    {},
    { stats: { power: 7 } },
  );
  fire();
  world.update("hero", { baseStats: { power: 99 } });
  world.despawn("hero");
  world.restore(world.snapshot());
  assert.deepEqual(
    ofType(world.tick(1000), "damaged").map(({ entity, source, amount }) => [entity, source, amount]),
    [[1, null, 7]],
  );
});

test("shots launch shots 8 deep, past their parent's last victim", (t) => {
  const chain = shotOf({ speed: 60 }, { rules: [rule("touch", [{ damage: 1, to: "other" }, { launch: "shot" }])] });
  const { world, fire } = range(
    t,
    { shot: chain },
    times(12, (id) => [2 + 2 * id, 0]),
  );
  fire();
  const output = world.tick(2000);
  assert.deepEqual(
    ofType(output, "damaged").map(({ entity }) => entity),
    times(8, (id) => id),
  );
  assert.match(ofType(output, "packProblem")[0].message, /8 deep/);
});

test("a rule does not hear the hits of the shots that it launched", (t) => {
  const shot = shotOf({ speed: 60 }, { rules: [rule("touch", [{ damage: 1, to: "other", attack: true }])] });
  const { world, hurt } = range(t, { shot, echo: { attach: true, rules: [rule("dealt", [{ launch: "shot" }])] } }, [
    [2, 0],
  ]);
  const hit = { source: "hero", target: 0, amount: 1 };
  const [hash, { steps }] = [world.hash(), world.explain(hit)];
  assert.deepEqual([steps.find(({ by }) => by === "p:echo").detail, world.hash()], ["ran launch", hash]);
  world.damage(hit);
  assert.deepEqual(hurt(), [0]);
});

test("metres, radii, scale and the axis that is up all count", (t) => {
  const gun = ability([{ launch: "shot" }]);
  const packs = [packOf({ gun, shot: shotOf({ speed: 5, radius: 0.5, hits: 0 }) }, { units: "metres" })];
  const at = (x, more) => [0, 0, { position: { x, y: 500, z: 30 }, ...more }];
  const { world, fire, hurt } = range(
    t,
    {},
    [at(10), at(11), at(15, { scale: 2 }), at(7, { radius: 1 })],
    {},
    { packs, game: { metre: 10, up: "y" } },
  );
  fire({ point: { x: 0, y: 0, z: 1 } });
  assert.deepEqual([hurt().sort(), world.get(2).radius], [[0, 2], 10]);
});

test("the view tells where a shot is, to a late viewer too", (t) => {
  for (const shot of [
    { speed: 7 },
    { speed: 7, turn: 200 },
    { orbit: 2, turn: -90 },
    { speed: 7, seek: 90, if: "it.x < 0" },
  ]) {
    const { world, fire } = range(t, { shot: shotOf(shot, { every: 0.1, rules: [rule("interval", [WHERE])] }) }, [
      [-30, 9],
    ]);
    const [view, late] = [createView(), createView()];
    view.follow(world);
    fire();
    const { x, y } = told(world.tick(700)).at(-1);
    late.apply(world.sync());
    assert.deepEqual(late.shots, view.shots);
    const place = late.shotAt([...late.shots.values()][0]);
    near(place.x, x);
    near(place.y, y);
    world.clear();
    assert.equal(view.shots.size, 0);
  }
});

test("results are the same at any frame rate, through saves, and through rewinds", (t) => {
  const wild = "random(0, 1)";
  const spark = shotOf(
    { speed: `9 * ${wild}`, seek: 200, radius: 0.3, hits: 3, rehit: 0.2, walls: "bounce" },
    { every: 0.13 },
  );
  const shot = shotOf(
    { orbit: 1, length: 2, turn: 500, hits: 0, rehit: 0.3 },
    { rules: [rule("touch", [{ launch: "spark", count: 2, spread: `90 * ${wild}` }])] },
  );
  const corners = [
    [-4, -4],
    [4, -4],
    [4, 4],
    [-4, 4],
  ].map(([x, y]) => ({ x, y }));
  const play = (cuts, between) => {
    const { world, fire } = range(
      t,
      { shot, spark },
      times(12, (id) => [(id % 4) * 2 - 3, (id >> 2) * 2.5 - 2]),
      {},
      { budget: true },
    );
    world.setWalls(corners.map((from, index) => ({ from, to: corners[(index + 1) % 4] })));
    const view = createView();
    view.follow(world);
    world.tick(5);
    fire();
    const events = times(cuts, () => [between?.(world), world.tick(1500 / cuts).events][1]).flat();
    const late = createView();
    late.apply(world.sync());
    assert.deepEqual(new Set(view.shots.values()), new Set(late.shots.values()));
    return [events, world.hash(), view.shots.size];
  };
  const whole = play(1);
  assert.ok(whole[0].length > 30 && whole[2] > 0);
  const detour = (world, back) => [world.tick(300), world.clear(), back()];
  assert.deepEqual(play(216), whole);
  assert.deepEqual(
    play(40, (world) => world.restore(world.snapshot())),
    whole,
  );
  assert.deepEqual(
    play(40, (world) => world.restore(world.snapshot({ packs: false }), world.config)),
    whole,
  );
  assert.deepEqual(
    play(8, (world) => detour(world, world.rewind.bind(world, world.checkpoint()))),
    whole,
  );
});

test("touches are those of a model that tries every entity at many moments", (t) => {
  let seed = 7;
  const random = (low, high) => {
    seed = (seed * 48271) % 2147483647;
    return low + ((high - low) * seed) / 2147483647;
  };
  let touches = 0;
  for (let round = 0; round < 60; round++) {
    const size = [1, 40, 0.01][round % 3];
    const shape = [{}, { length: random(1, 6) * size }, { length: random(1, 6) * size, arc: random(10, 300) }][
      (round >> 2) % 3
    ];
    const shot = { speed: round % 5 ? random(1, 200) * size : 0, radius: random(0, 2) * size, hits: 0, ...shape };
    const places = times(80, () => [
      random(-20, 20) * size,
      random(-20, 20) * size,
      { radius: random(0, 1.5) ** 4 * size },
    ]);
    const angle = random(-180, 180);
    const { fire, hurt } = range(t, { shot: shotOf(shot, { seconds: 0.2 }) }, places, { angle });
    fire();
    const hit = hurt();
    /** How far a place is from the shot at a moment, less its radius. */
    const gap = ([x, y, { radius }], seconds) => {
      const turned = Math.atan2(y, x) - (angle * Math.PI) / 180;
      const [ahead, aside] = [
        Math.hypot(x, y) * Math.cos(turned) - shot.speed * seconds,
        Math.hypot(x, y) * Math.sin(turned),
      ];
      const off = Math.max(0, Math.abs(Math.atan2(aside, ahead)) - ((shot.arc ?? 0) * Math.PI) / 360);
      const [along, across] = [Math.cos(off), Math.sin(off)].map((part) => part * Math.hypot(ahead, aside));
      return Math.hypot(along - Math.max(0, Math.min(along, shot.length ?? 0)), across) - shot.radius - radius;
    };
    const margin = (shot.speed * 0.2) / 1000 + 0.02 * size;
    const firsts = places.map((place, id) => {
      const gaps = times(1001, (moment) => gap(place, moment / 5000));
      if (Math.abs(Math.min(...gaps)) > margin)
        assert.equal(hit.includes(id), Math.min(...gaps) < 0, `round ${round}, entity ${id}`);
      return gaps.findIndex((left) => left <= 0);
    });
    const order = hit.map((id) => firsts[id]).filter((moment) => moment >= 0);
    assert.ok(
      order.every((moment, at) => at === 0 || moment >= order[at - 1] - 1),
      `round ${round}: ${order}`,
    );
    touches += hit.length;
  }
  assert.ok(touches > 200);
});

test("a thousand live shots fit the usual budget, and a pack that launches without end is suspended", (t) => {
  const places = times(30, (id) => [id, 50]);
  const volley = { count: 50, spread: 360 };
  const gun = ability(times(20, () => ({ launch: "shot", ...volley })));
  const honest = range(t, { gun, shot: shotOf({ speed: 1, seek: 20 }, { seconds: 20 }) }, places, {}, { budget: true });
  honest.fire();
  honest.world.tick(10_000);
  assert.equal(ofType(honest.world.sync(), "shot").length, 1000);

  const fountain = shotOf(
    { speed: 1 },
    { seconds: 99, every: 0, rules: [rule("interval", [{ launch: "shot", ...volley }])] },
  );
  const { world, fire } = range(t, { shot: fountain }, places, volley, { budget: true });
  fire();
  assert.equal(ofType(world.tick(5 * FRAME_MS), "packSuspended")[0].pack, "p");
  assert.deepEqual(ofType(world.sync(), "shot"), []);
});

test("shots follow an edit of their pack, and end when it goes", (t) => {
  const { world, fire } = range(t, { shot: shotOf({ speed: 10 }) }, [[4, 0]]);
  fire();
  world.configure({ packs: [packOf({ shot: shotOf({}, { rules: [rule("touch", [{ damage: 5, to: "other" }])] }) })] });
  const saved = world.checkpoint();
  assert.equal(ofType(world.tick(1000), "damaged")[0].amount, 5);
  world.rewind(saved);
  assert.equal(ofType(world.configure({}), "stop").length, 1);
});

for (const [effects, path] of [
  [{ s: { shot: {} } }, "s.shot"],
  [{ s: shotOf({ speed: -1 }) }, "s.shot.speed"],
  [{ s: shotOf({ speed: 1, orbit: 1 }) }, "s.shot.speed"],
  [{ s: shotOf({ arc: 90 }) }, "s.shot.arc"],
  [{ s: shotOf({ if: "chance(0.5)" }) }, "s.shot.if"],
  [{ s: shotOf({}, { attach: true }) }, "s.attach"],
  [{ s: shotOf({}, { rules: [rule("damaged", [{ heal: 1 }])] }) }, "s.rules[0].on"],
  [{ s: { rules: HURT } }, "s.rules[0].on"],
  [{ s: ability([{ launch: "s" }]) }, "s.rules[0].do[0].launch"],
  [{ s: shotOf({}), g: ability([{ apply: "s" }]) }, "g.rules[0].do[0].apply"],
  [{ s: shotOf({}), g: ability([{ launch: "s", count: 65 }]) }, "g.rules[0].do[0].count"],
  [{ s: shotOf({}), g: ability([{ launch: "s", toward: { x: 1 } }]) }, "g.rules[0].do[0].toward"],
]) {
  test(`a shot that cannot work is refused at ${path}: ${JSON.stringify(effects).slice(0, 50)}`, () => {
    assert.throws(() => createWorldSync({ packs: [packOf(effects)] }), { path: `packs[0].effects.${path}` });
  });
}

test("the game cannot give a shot to an entity", (t) => {
  const { world } = range(t, { shot: shotOf({}) }, []);
  assert.throws(
    () => world.signal({ type: "apply", entity: "hero", effect: "p:shot" }),
    /a shot, which no entity holds/,
  );
  assert.throws(() => world.spawn({ id: 1, maxHealth: 1, effects: ["p:shot"] }), { path: "effects[0]" });
});
