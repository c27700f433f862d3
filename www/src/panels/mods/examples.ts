// The packs that a mod can start from.
import { EXAMPLE_PACKS } from "../../example-packs.ts";
import { withValue } from "../schema.ts";
import { pretty } from "../text.ts";

const PLAYER = "self.has('player')";
const ENEMY = "self.has('enemy')";

const STARFIRE = {
  format: 2,
  id: "starfire",
  name: "Starfire",
  params: { size: 1.4, burn: 4, radius: 3.5 },
  effects: {
    blaze: {
      attach: PLAYER,
      every: 1,
      stats: { scale: { mul: "p.size" } },
      show: [{ type: "aura", effect: "flames", colors: ["#ffd23f", "#ff5e1a"] }],
      rules: [
        { on: "start", do: [{ emit: { type: "hud", text: "{self.name} catches starfire!" } }] },
        {
          on: "interval",
          do: [
            { damage: "p.burn", to: { near: "p.radius", if: "!it.ally" } },
            { emit: { type: "particles", effect: "embers", color: "#ffb020", count: 24 } },
          ],
        },
      ],
    },
  },
};

const forPlayer = (...effects: string[]): Record<string, string> =>
  Object.fromEntries(effects.map((effect) => [effect, PLAYER]));

/** The examples wait for a game to offer their effects. Here they attach themselves, so that they show at once. */
const OUTFITS: Record<string, { about: string; attach: Record<string, string>; params?: Record<string, number> }> = {
  arsenal: { about: "weapons that fire themselves", attach: forPlayer("blades", "launcher", "boomerang") },
  awakening: { about: "evolve or hide at will", attach: forPlayer("prodigy", "crest", "lurker") },
  banner: { about: "inspire your allies", attach: { bearer: PLAYER } },
  boss: { about: "be the warlord", attach: { warlord: PLAYER } },
  bounty: { about: "gold for kills", attach: { hunter: PLAYER } },
  classics: { about: "lifesteal, venom, thorns", attach: { lifesteal: PLAYER, venom: PLAYER, thorns: PLAYER } },
  combo: { about: "hits that build up", attach: { fighter: PLAYER } },
  elements: { about: "a burning weapon", attach: { fireWeapon: PLAYER } },
  evolve: { about: "Digivolution as a pack", attach: { rookie: ENEMY }, params: { chancePercent: 60 } },
  flash: { about: "Black Flash as a pack", attach: { sorcerer: PLAYER }, params: { chancePercent: 25 } },
  necromancer: { about: "raise skeletons", attach: forPlayer("master", "raise", "detonate") },
  relics: { about: "items that outlast death", attach: forPlayer("lens", "charm", "bell", "feather") },
  spells: {
    about: "magic that costs mana",
    attach: forPlayer("focus", "fireball", "lightning", "gust", "blink", "pact"),
  },
  stun: { about: "a stunning mace", attach: { mace: PLAYER } },
  tactics: { about: "for games with turns; only to read", attach: {} },
};

export const EXAMPLES = [
  { id: STARFIRE.id, about: "set yourself ablaze", text: `${pretty(STARFIRE)}\n` },
  ...EXAMPLE_PACKS.map((example) => {
    const { about = "an example", attach = {}, params = {} } = OUTFITS[example.id] ?? {};
    let pack = { ...example, params: { ...example.params, ...params } };
    for (const [effect, to] of Object.entries(attach)) pack = withValue(pack, ["effects", effect, "attach"], to);
    return { id: example.id, about, text: `${pretty(pack)}\n` };
  }),
];
