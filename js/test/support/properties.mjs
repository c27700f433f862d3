// The promises as checks of one game. Each makes its worlds with `create`, so that a test can plant a fault.
import assert from "node:assert/strict";
import { createView } from "hitwire/view";
import { seededDice } from "./random-calls.mjs";
import { call } from "./replay.mjs";

/** Runs `check` on each command, and names the one at which it fails. */
function eachCall({ seed, commands }, check) {
  commands.forEach((command, index) => {
    try {
      check(command);
    } catch (error) {
      error.message = `Seed ${seed}, call ${index}, ${JSON.stringify(command).slice(0, 300)}: ${error.message}`;
      throw error;
    }
  });
}

export function streamEqualsSync(game, create) {
  const world = create(game.config);
  const [byResults, byListener] = [createView(), createView()];
  byListener.follow(world);
  eachCall(game, (command) => {
    const { result } = call(world, command);
    if (result?.events) byResults.apply(result);
    const late = createView();
    late.apply(world.sync());
    for (const view of [byResults, byListener]) {
      assert.deepEqual(view.entities, late.entities);
      assert.deepEqual(view.playing, late.playing);
      assert.deepEqual(view.shots, late.shots);
    }
  });
}

export function restoredTwinHasSameFuture(game, create) {
  const [world, used] = [create(game.config), create({})];
  const { chance } = seededDice(game.seed);
  let older = world.snapshot();
  eachCall(game, (command) => {
    const snapshot = world.snapshot();
    // Whatever a twin held before must leave no trace: nothing, the present, or another time.
    const twin = chance(0.1) ? create({}) : used;
    if (chance(0.2)) twin.restore(older);
    if (chance(0.05)) older = snapshot;
    twin.restore(snapshot);
    assert.equal(twin.hash(), world.hash());
    assert.equal(twin.configHash, world.configHash);
    assert.deepEqual(call(twin, command), call(world, command));
    assert.equal(twin.snapshot(), world.snapshot());
  });
}

export function rewindEqualsRestore(game, create) {
  const [rewound, restored] = [create(game.config), create(game.config)];
  const { chance, pick } = seededDice(game.seed);
  const ring = [];
  let saves = 0;
  eachCall(game, (command) => {
    if (chance(0.2)) {
      const place = saves++ % 5;
      ring[place] = { checkpoint: rewound.checkpoint(ring[place]?.checkpoint), snapshot: restored.snapshot() };
    }
    if (saves > 0 && chance(0.1)) {
      const { checkpoint, snapshot } = pick(ring);
      assert.deepEqual(rewound.rewind(checkpoint), restored.restore(snapshot));
      assert.equal(rewound.timeMs, restored.timeMs);
    }
    assert.deepEqual(call(rewound, command), call(restored, command));
    assert.equal(rewound.snapshot(), restored.snapshot());
  });
}

export function slicingChangesNothing(game, create) {
  const [whole, sliced] = [create(game.config), create(game.config)];
  const { fraction, pick } = seededDice(game.seed);
  eachCall(game, (command) => {
    const expected = call(whole, command);
    if (command.op === "tick" && command.dtMs > 0 && expected.ok) {
      const outputs = [];
      for (let left = command.dtMs; left > 0; ) {
        const toNextFrame = 1000 / 60 - (sliced.timeMs % (1000 / 60));
        const slice = Math.min(left, pick([0, 1000 / 60, 1000 / 144, toNextFrame, fraction() * command.dtMs]));
        outputs.push(sliced.tick(slice));
        left -= slice;
      }
      const joined = (list) => outputs.flatMap((output) => output[list]);
      assert.deepEqual(
        { ...outputs.at(-1), events: joined("events"), directives: joined("directives") },
        expected.result,
      );
    } else {
      assert.deepEqual(call(sliced, command), expected);
    }
    assert.equal(sliced.hash(), whole.hash());
  });
}

export function methodsEqualCommands(game, create) {
  const [byMethod, byText] = [create(game.config), create(game.config)];
  eachCall(game, (command) => {
    assert.deepEqual(call(byMethod, command), JSON.parse(byText.runJson(JSON.stringify(command))));
    assert.equal(byMethod.timeMs, byText.timeMs);
    assert.equal(byMethod.snapshot(), byText.snapshot());
  });
}

export function refusalsChangeNothing(game, create) {
  const [world, spared] = [create(game.config), create(game.config)];
  let deliveries = 0;
  world.subscribe(() => deliveries++);
  eachCall(game, (command) => {
    const before = [world.snapshot(), deliveries];
    const reply = call(world, command);
    if (reply.ok) assert.deepEqual(reply, call(spared, command));
    else assert.deepEqual([world.snapshot(), deliveries], before);
  });
}

export function everyHandleStopsOnce(game, create) {
  const world = create(game.config);
  const [playing, stopped] = [new Set(), new Set()];
  eachCall({ ...game, commands: [...game.commands, { op: "clear" }] }, (command) => {
    const { ok, result } = call(world, command);
    const isRestore = ok && command.op === "restore";
    for (const { type, handle } of result?.directives ?? []) {
      if (type === "stop") {
        assert.ok(playing.delete(handle), `${handle} stopped, but was not playing`);
        stopped.add(handle);
      } else if (handle !== undefined) {
        assert.ok(isRestore || !stopped.has(handle), `${handle} started again`);
        playing.add(handle);
      }
    }
    if (isRestore) stopped.clear();
  });
  assert.deepEqual([...playing], []);
}

export function explainForetellsDamage(game, create) {
  const [asked, unasked] = [create(game.config), create(game.config)];
  let deliveries = 0;
  asked.subscribe(() => deliveries++);
  eachCall(game, (command) => {
    const expected = call(unasked, command);
    if (command.op === "damage") {
      const before = [asked.snapshot(), deliveries];
      const { ok, result, error } = call(asked, { ...command, op: "explain" });
      assert.deepEqual([asked.snapshot(), deliveries], before);
      assert.deepEqual(ok ? { ok, result: result.result } : { ok, error }, expected);
    }
    assert.deepEqual(call(asked, command), expected);
  });
}

const eventsOf = (world, command) => call(world, command).result?.events ?? [];

/** The same config with other volumes, texts, colours and particles, in the built-in mods and in the packs. */
function restyled(config) {
  const looks = { volume: 0.1, colors: [1, 2], color: 3, text: "Hm", sound: "beep", count: 2 };
  const packs = JSON.parse(JSON.stringify(config.packs), function (key, value) {
    // The count of a launch or an offer is no look.
    return Object.hasOwn(looks, key) && (key !== "count" || this.type) ? looks[key] : value;
  });
  const blackFlash = {
    ...config.blackFlash,
    soundVolume: 0.1,
    enableSound: false,
    useCustomHud: false,
    notificationMessage: "Pow",
    streakChatMessage: "",
    redParticlePercent: 0,
    blackParticlePercent: 100,
    hitSplatDurationSeconds: 0,
  };
  const forms = config.digivolution.forms.map((form) => ({ ...form, colors: looks.colors }));
  return { ...config, blackFlash, digivolution: { ...config.digivolution, forms, digivolutionMusicVolume: 0 }, packs };
}

/** For a game that keeps its config. */
export function looksShiftNothing(game, create) {
  const plain = create(game.config);
  const styled = create(restyled(plain.config));
  assert.equal(styled.configHash, plain.configHash);
  eachCall(game, (command) => {
    assert.deepEqual(eventsOf(styled, command), eventsOf(plain, command));
    assert.equal(styled.hash(), plain.hash());
  });
}

const rollsOften = ["outgoing", "attack", "defend", "dealt", "damaged", "interval", "start"].map((on) => ({
  on,
  priority: 9,
  if: "chance(0.5)",
  do: [{ set: { roll: "random(0, 1)" } }],
}));

/** Mods that roll all the time, and leave the fight as it was. */
const IDLE_MODS = {
  blackFlash: {
    chancePercent: 50,
    damageMultiplier: 1,
    streakMultiplier: 0,
    healHealthPercent: 0,
    healStaminaPercent: 0,
  },
  digivolution: { chancePercent: 1e-9, lowHealthPercent: 100, rollOn: "everyHit", rollOnLethal: true },
  packs: {
    format: 2,
    id: "aside",
    effects: { dice: { attach: true, every: 0.3, vars: { roll: 0 }, rules: rollsOften } },
  },
};

/** For a game that keeps its config, and whose packs ignore Black Flash. */
export function addedModShiftsNoRoll(game, create) {
  for (const [key, idle] of Object.entries(IDLE_MODS)) {
    const isPack = key === "packs";
    const without = create({ ...game.config, [key]: isPack ? game.config.packs : undefined });
    const withMod = create({ ...game.config, [key]: isPack ? [idle, ...game.config.packs] : idle });
    const isItsOwn = ({ type, effect }) =>
      effect === "aside:dice" || (key === "blackFlash" && ["blackFlash", "streakEnded"].includes(type));
    const ofOthers = (events) =>
      events
        .filter((event) => !isItsOwn(event))
        .map((event) => ({ ...event, tags: event.tags?.filter((tag) => tag !== "blackFlash") }));
    eachCall(game, (command) => {
      assert.deepEqual(ofOthers(eventsOf(withMod, command)), ofOthers(eventsOf(without, command)));
    });
  }
}
