import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { createRequire } from "node:module";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import Ajv from "ajv/dist/2020.js";
import { createWorldSync } from "hitwire";
import { exampleMods, examplePacks } from "./support/example-packs.mjs";

const require = createRequire(import.meta.url);
const schemaOf = (name) => require(`hitwire/schema/${name}.json`);
const ajv = new Ajv({ allowUnionTypes: true });

/** For each schema, the config that holds a document of its kind. */
const CONFIGS = {
  "black-flash": (blackFlash) => ({ blackFlash }),
  config: (config) => config,
  digivolution: (digivolution) => ({ digivolution }),
  pack: (pack) => ({ packs: [pack] }),
  "shape-changer": (shapeChanger) => ({ shapeChanger }),
};

const assertValid = (name, document) => assert.ok(ajv.validate(schemaOf(name), document), ajv.errorsText());

test("the package ships one schema for each kind of file, and the vocabulary", () => {
  const shipped = readdirSync(new URL("../../dist/schema", import.meta.url)).sort();
  assert.deepEqual(
    shipped,
    [...Object.keys(CONFIGS), "content", "vocabulary"].sort().map((name) => `${name}.json`),
  );
});

for (const { name, url, pack } of exampleMods) {
  test(`the example pack ${name} points to the pack schema, and fits it`, () => {
    assert.equal(fileURLToPath(new URL(pack.$schema, url)), require.resolve("hitwire/schema/pack.json"));
    assertValid("pack", pack);
  });
}

test("empty settings fit, and so does a config with every default filled in", () => {
  const world = createWorldSync({ blackFlash: {}, digivolution: {}, shapeChanger: {}, packs: examplePacks });
  const { config } = world;
  world.dispose();
  const filled = {
    config,
    "black-flash": config.blackFlash,
    digivolution: config.digivolution,
    "shape-changer": config.shapeChanger,
  };
  for (const [name, document] of Object.entries(filled)) {
    assertValid(name, {});
    assertValid(name, document);
  }
});

const withEffect = (effect) => ({ format: 2, id: "mine", effects: { it: effect } });
const withAction = (action) => withEffect({ rules: [{ on: "damaged", do: [action] }] });

// Each row is a mistake and its fix, so that a refusal can only be for the mistake.
const MISTAKES = [
  ["black-flash", "a misspelt key", { chancePercnt: 5 }, { chancePercent: 5 }],
  ["black-flash", "a chance above 100", { chancePercent: 101 }, { chancePercent: 100 }],
  ["black-flash", "a volume in percent", { soundVolume: 90 }, { soundVolume: 0.9 }],
  ["black-flash", "an unknown style", { notificationStyle: "Loud" }, { notificationStyle: "Danger" }],
  ["black-flash", "a word for a boolean", { enableSound: "yes" }, { enableSound: true }],
  ["digivolution", "a negative duration", { transformationSeconds: -1 }, { transformationSeconds: 0 }],
  ["digivolution", "a scale of 0", { evolvedScale: 0 }, { evolvedScale: 0.1 }],
  ["digivolution", "a form with no name", { forms: [{}] }, { forms: [{ name: "mega" }] }],
  ["shape-changer", "a form with no health", { forms: { wolf: {} } }, { forms: { wolf: { maxHealth: 9 } } }],
  ["config", "a misspelt mod", { blackflash: {} }, { blackFlash: {} }],
  ["config", "a pack outside a list", { packs: withEffect({}) }, { packs: [withEffect({})] }],
  ["pack", "no format", { id: "mine", effects: {} }, withEffect({})],
  ["pack", "a later format", { ...withEffect({}), format: 3 }, withEffect({})],
  [
    "pack",
    "an unknown way to modify a stat",
    withEffect({ stats: { speed: { plus: 1 } } }),
    withEffect({ stats: { speed: { add: 1 } } }),
  ],
  ["pack", "a colour by name", withEffect({ colors: ["red", 0] }), withEffect({ colors: ["#ff0000", 0] })],
  ["pack", "one colour for two", withEffect({ colors: [0] }), withEffect({ colors: [0, 0] })],
  ["pack", "no room for a stack", withEffect({ stack: { max: 0 } }), withEffect({ stack: { max: 1 } })],
  ["pack", "an unknown trigger", withEffect({ rules: [{ on: "hit", do: [] }] }), withAction({ heal: 1 })],
  ["pack", "a rule with no do", withEffect({ rules: [{ on: "damaged" }] }), withAction({ heal: 1 })],
  ["pack", "a misspelt action", withAction({ heel: 1 }), withAction({ heal: 1 })],
  ["pack", "an unknown party", withAction({ heal: 1, to: "enemy" }), withAction({ heal: 1, to: "other" })],
  ["pack", "a teleport", withAction({ emit: { type: "teleport" } }), withAction({ emit: { type: "flip" } })],
  [
    "pack",
    "a chat with no text",
    withAction({ emit: { type: "chat" } }),
    withAction({ emit: { type: "chat", text: "Hi" } }),
  ],
];

for (const [name, mistake, wrong, fixed] of MISTAKES) {
  test(`the ${name} schema and the core both refuse ${mistake}, and accept its fix`, () => {
    assert.equal(ajv.validate(schemaOf(name), wrong), false);
    assert.throws(() => createWorldSync(CONFIGS[name](wrong)), { code: "invalid_config" });
    assertValid(name, fixed);
    createWorldSync(CONFIGS[name](fixed)).dispose();
  });
}

/** The paths of the settings for which an editor has nothing to show. */
function undescribed(node, definitions, path) {
  if (typeof node !== "object" || node === null) return [];
  // A variant such as {"type": "sound", …} is described as a whole.
  if (node.properties?.type?.const) return node.description ? [] : [path];
  const bare = Object.entries(node.properties ?? {})
    .filter(([, { description, $ref }]) => !description && !definitions[$ref?.split("/").at(-1)]?.description)
    .map(([key]) => `${path}/${key}`);
  return [
    ...bare,
    ...Object.entries(node).flatMap(([key, child]) => undescribed(child, definitions, `${path}/${key}`)),
  ];
}

for (const name of Object.keys(CONFIGS)) {
  test(`every setting in the ${name} schema has a description`, () => {
    const schema = schemaOf(name);
    assert.deepEqual(undescribed(schema, schema.$defs ?? {}, "#"), []);
  });
}
