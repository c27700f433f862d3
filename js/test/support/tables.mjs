// A small game's tables, and mods of content for it.
import assert from "node:assert/strict";
import { createWorld } from "hitwire";
import { readMods, resolveMods } from "hitwire/mods";
import { PNG } from "./mod-files.mjs";

const weapon = (id, type, damage, more) => Object.freeze({ id, name: id.toUpperCase(), type, damage, ...more });
const foe = (id, hp, color, more) => ({ id, name: `A ${id}`, hp, color, ...more });

/** New each time, as mods change them. */
export function gameTables(options = {}) {
  const rows = {
    weapons: {
      WHIP: weapon("whip", "melee", 20, { cooldown: 1.1, icon: "🔥", fire: () => "lash" }),
      ORBIT: weapon("orbit", "orbit", 5, { cooldown: 2, icon: "💫", speed: 100, fire: () => "spin" }),
    },
    passives: [
      { id: "might", name: "Might", effect: { level: 1, damage: 0.1 }, steps: [{ gold: 5 }, { gold: 50 }] },
      { id: "haste", name: "Haste", effect: { level: 2, delay: -0.08 }, steps: [{ gold: 10 }], isRare: true },
    ],
    enemies: [foe("bat", 10, "#84f"), foe("wolf", 40, "#aa6644", { splitsInto: "bat", tags: ["beast"] })],
    waves: [
      { from: 0, to: 60, pool: ["bat"], label: "Opening" },
      { from: 60, to: 120, pool: ["bat", "wolf"], label: "Wave 2" },
      { from: 120, to: Infinity, pool: ["wolf"], label: "End" },
    ],
  };
  return Object.fromEntries(Object.entries(rows).map(([name, rows]) => [name, { rows, ...options[name] }]));
}

/** The files of a mod with a picture and an effect, in a folder named by its id. */
export const modFiles = (id, content, pack = {}, more = {}) =>
  Object.fromEntries(
    Object.entries({
      "pack.json": JSON.stringify({ format: 2, id, effects: { thirst: {} }, ...pack }),
      ...(content && { "content.json": typeof content === "string" ? content : JSON.stringify(content, null, 2) }),
      "saw.png": PNG,
      ...more,
    }).map(([path, contents]) => [`${id}/${path}`, contents]),
  );

/** Resolves these mods' files, in this order, and applies them. */
export async function applied(files, tables = gameTables(), options = {}) {
  const mods = (await Promise.all(files.map((one) => readMods(one)))).flat();
  const resolved = await resolveMods(mods, { createWorld, tables, ...options });
  resolved.applyTables();
  return { ...resolved, tables };
}

/** The same, of mods that must all load. */
export async function loaded(...args) {
  const resolved = await applied(...args);
  assert.deepEqual(resolved.skipped, []);
  return resolved;
}

export const rowsOf = (tables) => JSON.stringify(Object.values(tables).map(({ rows }) => rows));

const add = (table, row) => ({ add: { [table]: { x: row } } });
const whip = (row) => add("weapons", { like: "whip", ...row });
const wolf = (row) => add("enemies", { like: "wolf", ...row });
const patch = (table, row, more) => ({ patch: [{ table, row, ...more }] });

/** Each is content that is refused, with the code and the path of its problem, and what its message must say. */
export const CARELESS = [
  [add("spells", {}), "unknown_table", "add.spells", /it has "weapons", "passives"/],
  [whip({ like: "wip" }), "unknown_row", "add.weapons.x.like", /"whip", "orbit"/],
  [whip({ like: "@x" }), "invalid", "add.weapons.x.like", /leads back/],
  [whip({ Damage: 9 }), "unknown_field", "add.weapons.x.Damage", /write "damage"/],
  [whip({ damage: "9" }), "not_allowed", "add.weapons.x.damage", /a number from 0.5 to 200, with no quotes/],
  [whip({ damage: 201 }), "not_allowed", "add.weapons.x.damage", /0.5 to 200/],
  [whip({ cooldown: 0 }), "not_allowed", "add.weapons.x.cooldown", /0.11 to 20/],
  [whip({ damage: null }), "not_allowed", "add.weapons.x.damage", /is null/],
  [whip({ damage: "Infinity" }), "not_allowed", "add.weapons.x.damage", /0.5 to 200/],
  [whip({ type: "laser" }), "not_allowed", "add.weapons.x.type", /one of "melee", "orbit"/],
  [whip({ fire: "alert(1)" }), "not_allowed", "add.weapons.x.fire", /the game's code/],
  [whip({ icon: "<b>" }), "not_allowed", "add.weapons.x.icon", /an emoji/],
  [whip({ sprite: "https://example.com/a.png" }), "not_allowed", "add.weapons.x.sprite", /a picture of the mod/],
  [whip({ sprite: "./gone.png" }), "asset", "add.weapons.x.sprite", /not among the mod's pictures/],
  [whip({ sound: "./saw.png" }), "asset", "add.weapons.x.sound", /not among the mod's sounds/],
  [whip({ grants: "@hunger" }), "not_allowed", "add.weapons.x.grants", /an effect/],
  [whip({ name: "x".repeat(1025) }), "limit_exceeded", "add.weapons.x.name", /1024 characters/],
  [whip({ id: "orbit" }), "key_taken", "add.weapons.x.id", /the game has/],
  [whip({ id: "WHIP" }), "key_taken", "add.weapons.x.id", /the game has/],
  [whip({ id: "__proto__" }), "not_allowed", "add.weapons.x.id", /another word/],
  [whip({ id: "other:saw" }), "not_allowed", "add.weapons.x.id", /another mod's/],
  [whip({ id: 'a"b' }), "not_allowed", "add.weapons.x.id", /letters, digits/],
  [whip({ ["__proto__"]: { a: 1 } }), "unknown_field", "add.weapons.x.__proto__", /use one of/],
  [add("weapons", 7), "not_allowed", "add.weapons.x", /an object/],
  [add("enemies", { name: "Ogre" }), "missing_field", "add.enemies.x", /lacks "hp", "color"/],
  [wolf({ color: "red;x:url(y)" }), "not_allowed", "add.enemies.x.color", /a colour/],
  [wolf({ splitsInto: "whip" }), "not_allowed", "add.enemies.x.splitsInto", /a row of enemies.*"bat", "wolf"/],
  [wolf({ splitsInto: "@thirst" }), "not_allowed", "add.enemies.x.splitsInto", /a row of enemies/],
  [wolf({ tags: [] }), "not_allowed", "add.enemies.x.tags", /1 to 256 items/],
  [wolf({ tags: Array(257).fill("beast") }), "not_allowed", "add.enemies.x.tags", /list of 257/],
  [
    add("passives", { like: "haste", effect: { delay: 0.1 } }),
    "not_allowed",
    "add.passives.x.effect.delay",
    /-0.8 to -0.008/,
  ],
  [patch("weapons", "wip", { set: { damage: 9 } }), "unknown_row", "patch[0].row", /"whip"/],
  [patch("weapons", "whip", { set: { id: "lash" } }), "invalid", "patch[0].set.id", /the row's key/],
  [patch("weapons", "whip", { set: { damage: 999 } }), "not_allowed", "patch[0].set.damage", /0.5 to 200/],
  [patch("weapons", "whip", { mul: { type: 2 } }), "invalid", "patch[0].mul.type", /no number/],
  [patch("weapons", "whip", { mul: { damage: "2" } }), "invalid", "patch[0].mul.damage", /must be a number/],
  [patch("weapons", "whip", { set: { "__proto__.a": 1 } }), "unknown_field", "patch[0].set.__proto__.a", /use one/],
  [patch("weapons", "whip", { set: { "fire.name": "a" } }), "unknown_field", "patch[0].set.fire.name", /no object/],
  [patch("waves", 2, { remove: { pool: "wolf" } }), "not_allowed", "patch[0].remove.pool", /list of 0/],
  [patch("waves", 0, { append: { pool: "ogre" } }), "not_allowed", "patch[0].append.pool", /a row of enemies/],
  [
    patch("waves", undefined, { where: { from: { less: 9 } }, add: { to: 1 } }),
    "invalid",
    "patch[0].where.from",
    /"max"/,
  ],
  [patch("waves", undefined, { add: { to: 1 } }), "invalid", "patch[0]", /"row" or a "where"/],
  [patch("waves", 0, { times: { to: 1 }, add: {} }), "invalid", "patch[0].times", /set, add, mul/],
  [patch("params", "nobody", { set: { a: 1 } }), "unknown_row", "patch[0].row", /"optional"/],
  [{ add: { weapons: [{ like: "whip" }] } }, "invalid", "add.weapons", /must be an object/],
  [{ add: { weapons: { "a b": {} } } }, "invalid", "add.weapons.a b", /letters, digits/],
];
