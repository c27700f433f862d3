// The mod that hands out other mods' upgrades and elites, in a game that does not. Alone, it changes nothing.
import { type Mod, readMods } from "../mods.js";
import type { Game, Pack } from "../types.js";

const NAME = "Upgrades and elites";
const ABOUT = "Brings your mods into play. You choose an upgrade every few kills, and some foes are elite.";
const [KILLS, MORE, CHOICES, ELITES] = [
  "Kills for the first upgrade",
  "More kills for each further one",
  "Upgrades to choose from",
  "Share of elite foes, in percent",
];

const GERMAN = {
  [NAME]: "Verbesserungen und Elitegegner",
  [ABOUT]: "Bringt deine Mods ins Spiel. Alle paar Siege wählst du eine Verbesserung, und manche Gegner sind Elite.",
  [KILLS]: "Siege bis zur ersten Verbesserung",
  [MORE]: "Zusätzliche Siege für jede weitere",
  [CHOICES]: "Verbesserungen zur Auswahl",
  [ELITES]: "Anteil der Elitegegner in Prozent",
};

const packFor = ({ pools = [] }: Game): Pack => ({
  format: 2,
  id: "hitwire-rewards",
  name: NAME,
  version: "1.0.0",
  description: ABOUT,
  params: {
    kills: { default: 4, min: 1, max: 100, step: 1, label: KILLS },
    more: { default: 1, min: 0, max: 20, step: 1, label: MORE },
    choices: { default: 3, min: 1, max: 5, step: 1, label: CHOICES },
    elitePercent: { default: pools.includes("elite") ? 0 : 12, min: 0, max: 100, step: 1, label: ELITES },
  },
  effects: {
    upgrades: {
      attach: "self.has('player') && !owner.exists",
      persists: true,
      vars: { kills: 0, taken: 0 },
      rules: [
        {
          on: "kill",
          if: "other.has('enemy') && !other.ally",
          do: [{ set: { kills: "v.kills + 1" } }],
        },
        {
          on: "kill",
          if: "v.kills >= p.kills + p.more * v.taken",
          do: [{ set: { kills: 0, taken: "v.taken + 1" } }, { offer: "upgrade", count: "p.choices" }],
        },
      ],
    },
    elites: {
      attach: "self.has('enemy') && !owner.exists && chance(p.elitePercent / 100)",
      rules: [{ on: "start", do: [{ apply: { pool: "elite" } }] }],
    },
  },
});

export function rewardsFor(game: Game): Promise<Mod[]> {
  return readMods({ "pack.json": JSON.stringify(packFor(game)), "locales/de.json": JSON.stringify(GERMAN) });
}
