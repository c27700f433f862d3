// The costliest packs that are known, one for each kind of work. Most go to work when an entity with the tag
// `struck` is hit. A suspended pack has its queue dropped unrun, so each asks for a small part of the budget at a time.

/** @typedef {import("hitwire").Pack} Pack */

const STRUCK = "self.has('struck')";
/** A heal of a plain 0 would be refused. */
const NOTHING = "0 * stacks";
const EVERYONE = { near: 1e9 };
const SOMEONE = { ...EVERYONE, if: "it.alive && chance(0.1)", limit: 6 };

/** @type {<T>(length: number, make: (index: number) => T) => T[]} */
const times = (length, make) => Array.from({ length }, (_, index) => make(index));
/** @type {(count: number, make: (index: number) => unknown) => any} */
const named = (count, make) => Object.fromEntries(times(count, (index) => [`e${index}`, make(index)]));
/** @type {(effects: any, id?: string) => Pack[]} */
const pack = (effects, id = "worst") => [{ format: 2, id, effects }];
/** As many terms as an expression holds. @type {(term: string, operator?: string) => string} */
const longest = (term, operator = "+") =>
  times(Math.floor(1980 / (term.length + operator.length)), () => term).join(operator);
/** @type {(actions: unknown[]) => object} */
const onHit = (actions) => ({
  attach: STRUCK,
  vars: { x: 1 },
  rules: [{ on: "damaged", if: "hit.depth == 0", do: actions }],
});
/** @type {(count: number, actions: unknown[], effects?: object) => Pack[]} */
const repeating = (count, actions, effects) =>
  pack({ ...effects, a: onHit(times(count < 200 ? 6 * count : count, () => actions).flat()) });
/** @type {(formula: string, effects?: object) => Pack[]} */
const computing = (formula, effects) => repeating(8, [{ set: { x: formula } }], effects);
/** Effects that only the entities that are hit hold. @type {(count: number, effect: object) => object} */
const pile = (count, effect) => named(count, () => ({ ...effect, attach: STRUCK }));
/** @type {(count: number, effect: object) => Pack[]} */
const attached = (count, effect) => pack(named(count, () => ({ ...effect, attach: true })));

/** @type {(index: number) => string} */
const longTag = (index) => String(index).padStart(256, "t");
const AURAS = times(4, () => ({ type: "aura", effect: "glow", colors: [1, 2] }));
const STATS = Object.fromEntries(
  ["maxHealth", "scale", "speed", "damage", "healing"].map((stat) => [stat, { add: "stacks", mul: 1.0001 }]),
);
const FLICKER = [{ apply: "spare" }, { remove: "spare" }];
const RULES = times(64, (index) => ({ on: "defend", priority: (index * 37) % 64, do: [{ modify: { add: 0 } }] }));

/** @type {(packs: Pack[], stats?: any) => Pack[]} */
const withStats = (packs, stats = {}) => packs.map((first) => ({ ...first, stats }));
/** @type {(count: number, actions: unknown[], effects?: object, stats?: object) => Pack[]} */
const doing = (count, actions, effects, stats) => withStats(repeating(count, actions, effects), stats);
/** @type {(trigger: string, count: number) => object} */
const hearing = (trigger, count) => ({
  vars: { x: 1 },
  rules: times(count, () => ({ on: trigger, do: [{ set: { x: 1 } }] })),
});
const MANY_STATS = named(64, () => 1);
const CHAINED_STATS = named(64, (index) => ({ base: 1, max: index > 0 ? `e${index - 1}` : 1e9 }));
const LIVE_STATS = named(64, () => ({ add: "self.health" }));
const SWAY = [{ change: { e0: 1 } }, { change: { e0: -1 } }];
const WARD = { stack: { per: "application" }, seconds: 1, show: AURAS };
const AIM = { x: "self.x + 1", y: "self.y" };
/** Launches a ring at each hit. @type {(count: number, shot: object, more?: object) => Pack[]} */
const launching = (count, shot, more) =>
  pack({
    a: onHit([{ launch: "dart", count, spread: 360, toward: AIM }]),
    dart: { seconds: 1e6, shot: { hits: 0, radius: 0.1, ...shot }, ...more },
  });

/** The mechanics and forms that the packs' actions need. */
export const MECHANICS = {
  digivolution: { chancePercent: 0, transformationSeconds: 0 },
  shapeChanger: { forms: { man: { maxHealth: 1e12 }, wolf: { maxHealth: 2e12, scale: 2 } } },
};

/** @type {Record<string, Pack[]>} */
export const WORST_PACKS = {
  additions: computing(`0*(${longest("v.x")})+1`),
  remainders: computing(longest("1e308%3e-308")),
  rolls: computing(longest("random(0,1)")),
  rounding: computing(longest("round(.3)")),
  "reads of a party": computing(longest("source.health")),
  "tags of an entity": computing(`${longest("self.has('x')", "||")}?0:1`, pile(7, { tags: times(32, longTag) })),
  "tags of a hit": pack({
    a: {
      attach: STRUCK,
      rules: [
        { on: "damaged", if: "hit.depth == 0", do: [{ damage: 0, tags: times(256, longTag) }] },
        {
          on: "damaged",
          if: "hit.depth == 1",
          do: [{ heal: NOTHING, to: { ...EVERYONE, if: `!it.alive||${longest(`hit.has('${longTag(999)}')`, "||")}` } }],
        },
      ],
    },
  }),
  rules: pack(pile(255, { rules: RULES })),
  picks: repeating(8000, [{ pick: [{ do: [] }] }]),
  searches: repeating(35, [{ heal: NOTHING, to: { ...EVERYONE, limit: 1 } }]),
  "empty searches": repeating(2000, [{ heal: NOTHING, to: { near: 1.9 } }]),
  "searches that find all": repeating(2, [{ heal: NOTHING, to: { ...EVERYONE, if: "!it.alive" } }]),
  hits: repeating(108, [{ damage: 1 }]),
  "chains of hits": pack({ a: { attach: true, rules: [{ on: "damaged", do: [{ damage: 1, to: { near: 3 } }] }] } }),
  heals: repeating(108, [{ heal: 1e-3 }]),
  events: repeating(2000, [{ event: "e" }]),
  "events with data": repeating(3, [{ event: "e", data: named(256, () => 0.1) }]),
  directives: repeating(2000, [{ emit: { type: "hud", text: "x" } }]),
  "long text": repeating(500, [{ emit: { type: "chat", text: "é\n".repeat(512) } }]),
  "numbers in text": repeating(10, [{ emit: { type: "chat", text: "{time/7}".repeat(100) } }]),
  problems: repeating(4000, [{ heal: "1/(v.x-1)" }]),
  "applying and removing": repeating(27, FLICKER, { spare: { holds: true, colors: [1, 2] } }),
  "stats of a few effects": repeating(27, FLICKER, { ...pile(6, { stats: STATS, show: AURAS }), spare: {} }),
  "stats of many effects": repeating(2, FLICKER, { ...pile(254, { stats: STATS }), spare: {} }),
  blocks: repeating(27, FLICKER, {
    ...pile(6, { blocks: times(32, longTag) }),
    spare: { tags: times(32, (index) => longTag(100 + index)) },
  }),
  "effects among another pack's": [
    ...repeating(27, FLICKER, { spare: {} }),
    ...pack(pile(256, { stats: STATS }), "accomplice"),
  ],
  "attaches that never hold": pack(named(1024, () => ({ attach: "!self.alive" }))),
  "attaching to all, and then too much at the start": pack({
    ...named(19, () => ({ attach: true })),
    last: { attach: true, rules: [{ on: "start", do: [{ heal: NOTHING, to: { ...EVERYONE, if: "!it.alive" } }] }] },
  }),
  "suspensions among all": pack({ a: { ...onHit([{ heal: NOTHING, to: EVERYONE }]), attach: true } }),
  "intervals on all": attached(24, { every: 0 }),
  "intervals on a few": attached(256, { every: 0 }),
  "costly intervals": attached(64, { every: longest("1e308%3e-308") }),
  "intervals among auras": pack({
    ...named(4, () => ({ attach: true, show: AURAS })),
    clock: { attach: true, every: 0 },
  }),
  expiries: repeating(1, [{ apply: "brief", to: { ...EVERYONE, limit: 10 } }], {
    brief: { seconds: 0.01, show: AURAS },
  }),
  "expiries that are saved up": repeating(
    1,
    [{ pick: times(8, (index) => ({ do: [{ apply: `e${index}`, to: SOMEONE, seconds: "1 - time % 1" }] })) }],
    named(8, () => ({ show: AURAS })),
  ),
  powers: computing(longest("pow(1.7,-v.x/3)")),
  "reads of a stat": withStats(computing(longest("self.stat('e63')")), MANY_STATS),
  "live modifiers": doing(2, [{ damage: 1 }], pile(1, { stats: LIVE_STATS }), MANY_STATS),
  "live modifiers of many effects": doing(1, [{ damage: 1 }], pile(100, { stats: { speed: LIVE_STATS.e0 } })),
  "long live modifiers": withStats(
    pack(pile(12, { stats: named(4, () => ({ add: longest("self.health") })) })),
    MANY_STATS,
  ),
  "live modifiers that the game sets off": withStats(pack(pile(12, { stats: LIVE_STATS })), MANY_STATS),
  "live modifiers on all": withStats(attached(1, { every: 0, stats: LIVE_STATS }), MANY_STATS),
  "stats of other packs": [
    ...doing(1, SWAY, {}, { e0: 1 }),
    ...times(
      15,
      (index) => withStats(pack({}, `p${index}`), Object.fromEntries(times(64, (at) => [`s${index}_${at}`, 1])))[0],
    ),
  ],
  "declared stats": doing(6, SWAY, {}, MANY_STATS),
  "stats that bound each other": doing(6, SWAY, {}, CHAINED_STATS),
  "applying among declared stats": doing(5, FLICKER, { spare: { stats: { e0: { add: 1 } } } }, MANY_STATS),
  changes: doing(30, SWAY, {}, { e0: 1 }),
  counts: computing("self.count(1e9, it.alive)"),
  "empty counts": computing(longest("self.count(1.9,it.alive)")),
  "sorted searches": doing(8, [{ heal: 1e-3, to: { sort: "-it.x", limit: 1 } }]),
  instances: doing(4, [{ apply: "ward" }], { ward: WARD }),
  "many instances": doing(4, [{ apply: "ward" }], { ward: { stack: { per: "application", instances: 250 } } }),
  "removing by tag": doing(80, [{ remove: { tag: "x" } }], pile(7, { tags: times(32, longTag) })),
  signals: doing(70, [{ signal: "s" }], pile(1, hearing("signal", 1))),
  "heal triggers": doing(60, [{ heal: 1e-3 }], pile(1, hearing("incomingHeal", 1))),
  "killing and reviving": doing(3, [{ kill: true }, { revive: 1e9 }]),
  "reviving with effects that persist": doing(
    1,
    [{ kill: true }, { revive: 1e9 }],
    pile(7, { persists: true, show: AURAS }),
  ),
  "reviving among another pack's effects": [
    ...doing(3, [{ kill: true }, { revive: 1e9 }]),
    ...pack(pile(100, { persists: true, show: AURAS }), "accomplice"),
  ],
  shapes: doing(5, [{ shape: "wolf" }, { shape: "man" }]),
  evolutions: doing(3, [{ evolve: true }, { kill: true }, { revive: 1e9 }]),
  disguises: doing(5, [{ disguise: { prop: "crate", radius: 1e9 } }, { disguise: false }]),
  "disguises on all": doing(1, [
    { disguise: { prop: "crate", radius: 1 }, to: { if: "it.alive && chance(0.01)", limit: 1 } },
  ]),
  pushes: doing(90, [{ push: 1, from: "other" }]),
  summons: doing(4, [{ summon: { kind: "imp", maxHealth: 1, max: 64, tags: times(32, longTag) } }]),
  angles: computing(longest("sin(atan2(v.x,3))")),
  launches: launching(32, { speed: 10 }, { seconds: 0.01 }),
  "shots that never end": launching(4, { speed: 1e-3 }),
  "shots that launch shots": launching(
    1,
    { speed: 10 },
    { seconds: 0.05, rules: [{ on: "end", do: [{ launch: "dart", count: 2, spread: 90 }] }] },
  ),
  "shots across the field": launching(1, { speed: 1e5, turn: 1e5, if: "!it.alive" }),
  "seekers that find nobody": launching(1, { speed: 10, seek: 720, if: "!it.alive" }),
  "seekers that always turn": launching(4, { speed: 300, seek: 4000, radius: 0, rehit: 0.02 }),
  "sweeping beams": launching(1, { length: 1e4, speed: 1, turn: 1e5, if: "!it.alive" }),
  "zones that touch all": launching(1, { radius: 1e4, rehit: 0.02, if: "it.alive" }),
  "repeated searches": doing(1, [
    { each: { sort: "random(0,1)", limit: 1 }, times: 4, do: [{ heal: 1e-3, to: "it" }] },
  ]),
  casts: doing(20, [{ cast: "spell" }], { spell: { attach: STRUCK, use: {}, ...hearing("use", 1) } }),
  "automatic abilities": attached(8, { use: { auto: true, range: 1e9, if: "!other.alive" }, ...hearing("use", 1) }),
};

/** The most text that a zip of copies has. Past that, an install is mostly the reading of text. */
const ZIP_BYTES = 1 << 20;

/**
 * As many copies as a zip can hold. Each second, a tenth of them go to work at once.
 * @param {Pack[]} packs
 * @returns {Pack[]}
 */
export function zipOf(packs) {
  const text = JSON.stringify(packs);
  const count = Math.max(1, Math.min(Math.floor(255 / packs.length), Math.floor(ZIP_BYTES / text.length)));
  return times(count, (copy) =>
    JSON.parse(
      text
        .replaceAll("hit.depth == 0", `hit.depth == 0 && time >= ${copy % 10}`)
        .replaceAll('"id":"', `"id":"c${copy}_`),
    ),
  ).flat();
}

/** @type {(actions: unknown[], effects?: object) => Pack[]} */
const eachFrame = (actions, effects) =>
  pack({ ...effects, a: { attach: true, every: 0, rules: [{ on: "interval", do: actions }] } });
const LONG_NAME = "n".repeat(200);
const LOUD = times(4, () => ({ type: "aura", effect: "é".repeat(256), colors: [1, 2] }));

/**
 * What sends most for one entity, by how often it is done in each frame.
 * @type {Record<string, (count: number) => Pack[]>}
 */
export const LOUD_PACKS = Object.fromEntries(
  Object.entries({
    events: [[{ event: "e".repeat(80) }]],
    "events with data": [[{ event: "e", data: named(64, () => "1/3") }]],
    hits: [[{ damage: "1/3", tags: ["t".repeat(70)] }]],
    chat: [[{ emit: { type: "chat", text: "x".repeat(1024) } }]],
    bolts: [[{ emit: { type: "bolt", effect: "b" } }]],
    "effects that come and go": [[{ apply: LONG_NAME }, { remove: LONG_NAME }], { [LONG_NAME]: {} }],
    shows: [[{ apply: "ward" }], { ward: { stack: { per: "application", instances: 3 }, seconds: 1, show: LOUD } }],
    "brief shots": [[{ launch: "shot" }], { shot: { seconds: 0.02, shot: { speed: 1 / 3 } } }],
    "lasting shots": [[{ launch: "shot", angle: "time / 7" }], { shot: { seconds: 1, shot: { speed: 1 / 3 } } }],
    "hits, chat and shows": [
      [
        { damage: "1/3", tags: ["t".repeat(70)] },
        { emit: { type: "chat", text: "x".repeat(1024) } },
        { apply: "ward" },
      ],
      { ward: { stack: { per: "application", instances: 3 }, seconds: 1, show: LOUD } },
    ],
  }).map((/** @type {[string, any[]]} */ [kind, [actions, effects]]) => [
    kind,
    (/** @type {number} */ count) => eachFrame(times(count, () => actions).flat(), effects),
  ]),
);
