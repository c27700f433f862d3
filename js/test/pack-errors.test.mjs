import assert from "node:assert/strict";
import { test } from "node:test";
import { createWorldSync } from "hitwire";
import { packOf, rule } from "./support/trio.mjs";

const doing = (action, on = "damaged") => ({ rules: [rule(on, [action])] });
const speed = (add) => ({ stats: { speed: { add } } });
const ACTION = "rules[0].do[0]";

/** The mistake, the effect that makes it, its path in the effect, and what the message must say. */
const MISTAKES = [
  ["an unknown key", { secnds: 1 }, "secnds", /seconds/],
  ["an interval that never comes", doing({ heal: 1 }, "interval"), "rules[0]", /every/],
  ["a `use` rule with no `use`", doing({ heal: 1 }, "use"), "rules[0]", /use/],
  ["an undeclared stat", { stats: { powr: { add: 1 } } }, "stats.powr", /power/],
  [
    "reading an undeclared stat",
    doing({ heal: "1 + self.stat('powr')" }),
    `${ACTION}.heal`,
    /column.*power|power.*column/s,
  ],
  ["changing an undeclared stat", doing({ change: { powr: 1 } }), `${ACTION}.change`, /power/],
  ["an undeclared cost", { use: { cost: { powr: 1 } } }, "use.cost", /power/],
  ["a roll in a modifier", speed("1 + random(0, 1)"), "stats.speed.add", /column 5/],
  ["time in a modifier", speed("time"), "stats.speed.add", /time/],
  ["a position in a modifier", speed("self.x"), "stats.speed.add", /self\.x/],
  ["a count in a modifier", speed("self.count(1, it.alive)"), "stats.speed.add", /count/],
  ["another party in a modifier", speed("source.health"), "stats.speed.add", /source/],
  ["a cycle through health", { stats: { maxHealth: { add: "self.health" } } }, "stats.maxHealth", /maxHealth.*health/s],
  ["an ability with instances", { use: {}, stack: { per: "source" } }, "", /holder/],
  ["a search whose `if` forgets `it`", doing({ heal: 1, to: { if: "other.ally" } }), `${ACTION}.to.if`, /`it/],
  ["`it` with no search", doing({ heal: "it.health" }), `${ACTION}.heal`, /`it/],
  ["nested counts", doing({ heal: "self.count(1, it.count(1, it.alive) > 0)" }), `${ACTION}.heal`, /count/],
  ["a point outside a use", doing({ heal: "point.x" }), `${ACTION}.heal`, /use/],
  ["`heal.*` with no heal", doing({ heal: "heal.amount" }), `${ACTION}.heal`, /heal\.amount/],
  ["`ignore` too late", doing({ ignore: ["ward"] }), ACTION, /outgoing/],
  ["setting a heal", doing({ modify: { set: 1 } }, "incomingHeal"), `${ACTION}.modify`, /set/],
  ["an unknown var to give", doing({ apply: "e", vars: { dps: 1 } }), `${ACTION}.vars`, /dps/],
  ["too many summons", doing({ summon: { kind: "imp", maxHealth: 1, max: 65 } }), `${ACTION}.summon.max`, /64/],
];

function errorOf(config) {
  try {
    createWorldSync(config).dispose();
  } catch (error) {
    return error;
  }
  assert.fail("it loaded");
}

for (const [mistake, e, path, cause] of MISTAKES) {
  test(`${mistake} is refused at load, with its place and cause`, () => {
    const error = errorOf({ stats: { power: 1 }, packs: [packOf({ e })] });
    assert.match(error.code, /invalid_config|limit_exceeded/);
    assert.ok(error.path.startsWith(`packs[0].effects.e.${path}`), error.path);
    assert.match(error.message, cause);
  });
}

test("an unknown key in a file is an error", () => {
  assert.match(errorOf({ packs: [JSON.stringify(packOf({ e: { glow: 1 } }))] }).message, /glow/);
});

test("a built-in stat cannot be declared, and the error suggests a name", () => {
  for (const name of ["health", "stamina", "maxHealth", "scale", "healing", "flashPercent"]) {
    assert.equal(errorOf({ stats: { [name]: 1 } }).path, `stats.${name}`);
  }
  assert.match(errorOf({ stats: { speed: 1 } }).message, /moveSpeed/);
  assert.match(errorOf({ packs: [packOf({}, { stats: { damage: 1 } })] }).message, /power/);
});

test("a bound must be a declared stat, and not a cycle", () => {
  assert.match(errorOf({ stats: { mana: { base: 1, max: "maxMana" } } }).message, /maxMana/);
  assert.match(
    errorOf({ stats: { up: { base: 1, max: "down" }, down: { base: 1, max: "up" } } }).message,
    /up.*down|down.*up/s,
  );
});
