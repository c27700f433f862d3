// Which drawing each icon of the example mods has, and in which colours.
import { GLYPHS } from "./glyphs.mjs";

/** @type {Record<string, number[]>} The ground and the ink. */
const COLORS = {
  blue: [0x16305c, 0x9fd4ff],
  bone: [0x2c2a38, 0xf1ead8],
  fire: [0x5a1e0c, 0xffb347],
  gold: [0x4a3408, 0xffdf6b],
  green: [0x153d1e, 0xa5ec72],
  ice: [0x0e4452, 0xc4f6ff],
  red: [0x52121f, 0xff8e96],
  violet: [0x34195c, 0xd9b3ff],
};

/** By mod: each file's name, drawing and colours. */
const ICONS = {
  arsenal: `blades blades ice, crossbow arrow blue, launcher missile red, boomerang boomerang gold, flask pool fire,
    sword slash bone, spitter eye violet`,
  awakening: `prodigy bolt red, zone target red, crest chevrons fire, stunted stop bone, lurker barrel gold,
    ambush dagger violet, moult shed green, stalker eye violet, trap spy gold`,
  banner: "bearer banner gold, inspired chevrons gold",
  boss: `usurper crown violet, warlord crown red, stone castle bone, windUp quake red, storm storm blue,
    inferno flame fire, roar mask gold`,
  bounty: "hunter coin gold, outlaw target gold",
  classics: `lifesteal fangs red, thorns thorns green, venom vial green, poison drop green, execute axe bone,
    shield shield blue, boss hourglass red, enraged mask red, pityCrit target fire, volatile bomb fire,
    secondWind heal ice`,
  combo: "fighter triple fire, chain chevrons red",
  elements: `fireWeapon fireSword fire, frostWeapon frostSword ice, burning flame fire, chilled snow ice,
    fiery fireShield fire, icy frostShield ice, warded shield violet`,
  evolve: "destined egg gold, rookie egg bone, burst blast fire, fortress castle violet, speed wind blue",
  flash: "sorcerer bolt red",
  necromancer: "master skull violet, raise skull green, detonate blast bone, servant bone bone",
  relics: "glove glove gold, lens lens ice, charm clover green, bell bell blue, mask mask red, feather feather fire",
  spells: `focus orb blue, fireball fireball fire, lightning storm blue, shocked bolt blue, mend heal green,
    gust wind ice, blink blink violet, pact drop red`,
  stun: "mace mace gold, stunned stars gold, immune stop blue, unstoppable stop red",
  tactics: `unit orb gold, strike sword bone, guard shield blue, bash mace fire, dazed stars violet, cut slash red,
    bleeding drop red, rally banner red, rallied chevrons red`,
};

export const icons = Object.entries(ICONS).flatMap(([mod, list]) =>
  list.split(",").map((words) => {
    const [name, glyph, colors] = words.trim().split(" ");
    return {
      file: `${mod}/${name}.png`,
      glyph: GLYPHS[glyph],
      colors: COLORS[colors],
    };
  }),
);
