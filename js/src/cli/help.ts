const SCENARIOS = `A scenario is a JSON file, in which comments are fine:
  {
    "mods": "..",                       // a mods folder or a zip, relative to this file (optional)
    "config": { "digivolution": { "chancePercent": 100 } },   // laid over the mods (optional)
    "steps": [
      { "op": "spawn", "id": "boss", "role": "enemy", "maxHealth": 100 },
      { "op": "damage", "target": "boss", "amount": 85, "expect": { "health": 15 } },
      { "repeat": 10, "steps": [{ "op": "tick", "dtMs": 1000 }] },
      { "op": "get", "id": "boss", "expect": { "digivolution": { "phase": "evolved" } } },
      { "op": "kill", "id": "nobody", "expectError": "unknown_entity" }
    ]
  }
An "op" is a method of the world: spawn, update, move, despawn, damage, damageAll, use, tick,
heal, kill, respawn, signal, get, stat and the rest. "expect" lists just the parts of its
result that matter.`;

export const HELP = {
  hitwire: `Try out combat mods without a game.

Usage
  hitwire init [DIR]          write a mods folder with defaults, a sample mod and a scenario
  hitwire check PATH...       find the mistakes in mods, zips, config files and scenarios
  hitwire pack DIR            check a mod, and write it as a zip for players
  hitwire index DIR           publish a folder of mods, as files for any static host
  hitwire run SCENARIO...     play scenarios, print their timelines and check their expectations
  hitwire simulate SCENARIO   play one over many seeds: how often things happen, and who dies when
  hitwire COMMAND --help      that command's options
  hitwire --version

Examples
  hitwire init
  hitwire check mods          after editing mods/Digivolution/digivolution.cfg
  hitwire run mods/scenarios/boss-fight.json
  hitwire simulate mods/scenarios/boss-fight.json --sweep digivolution.chancePercent=5,10,20
  hitwire pack mods/sample

Exit codes: 0 fine, 1 an expectation or a check failed, 2 wrong usage or an unreadable file.`,

  init: `Usage: hitwire init [DIR] [--game FILE]

Writes a mods folder (by default "mods") with the settings of Black Flash and Digivolution,
a sample mod with an icon, a translation and a content.json, and a scenario. A file that is
already there is kept as it is.

Options
  --game FILE     a game's game.json, so that the sample's rows fit that game's tables

Examples
  hitwire init
  hitwire init my-game/mods`,

  check: `Usage: hitwire check PATH... [--mods DIR] [--game FILE] [--stats NAMES]

Checks mods folders, zips, config files, packs and scenarios, and gives each problem's file,
line and column. A mod's pictures, sounds, translations and dependencies are checked too.
Warnings alone do not fail it. A scenario's mods are checked with it; its expectations are
left to "run".

Options
  --mods DIR      a mods folder or a zip with the mods that these need; scenarios are
                  played with it, in place of the one that they name
  --game FILE     a game's game.json, to check them as that game does, but for the checks
                  that are in its own code
  --stats NAMES   the stats that the game declares, such as power,mana; a scenario has its own

Examples
  hitwire check mods
  hitwire check blackflash_config.json venom/pack.json fight.json
  hitwire check venom-1.0.0.zip --mods mods`,

  pack: `Usage: hitwire pack DIR [--out PATH] [--mods DIR] [--game FILE] [--stats NAMES]

Checks the mod in a folder, with its pictures, sounds and translations, and writes it as
ID-VERSION.zip. The same files give the same bytes. Hidden files, node_modules and zips are
left out. It replaces an earlier zip that it wrote of this mod, and no other file.

Options
  --out PATH      the zip to write, or the folder for it (default: the current folder)
  --mods DIR      a mods folder or a zip with the mods that this one needs
  --game FILE     a game's game.json, to check it as that game does
  --stats NAMES   the stats that the game declares, such as power,mana

Examples
  hitwire pack mods/sample
  hitwire pack mods/venom --mods mods --stats power --out releases`,

  index: `Usage: hitwire index DIR --out DIR [--game FILE] [--stats NAMES]

Checks each mod in a folder as "pack" does, and writes its zip, its icon and an index.json for
games to browse. Keep older versions in the folder as zips. The same mods give the same bytes.
A mod that fails is left out, and the exit code is then 1.

Options
  --out DIR       the folder to write to
  --game FILE     a game's game.json; a mod that does nothing in that game is left out too
  --stats NAMES   the stats that the game declares, such as power,mana

Examples
  hitwire index mods --out site/mods`,

  run: `Usage: hitwire run SCENARIO... [options]

Plays each scenario up to its first failed expectation. A folder or a mod's zip stands for the
scenarios in it.

Options
  --mods DIR      a mods folder or a zip, in place of the one that the scenario names
  --game FILE     a game's game.json, whose config and mods go under the scenario's
  --seed SEED     other rolls (default: the scenario's seed, or 0)
  -v, --verbose   every event and directive, with its fields
  -q, --quiet     no timeline
  --json          the results and timelines as JSON

Examples
  hitwire run mods/scenarios/boss-fight.json --seed 7
  hitwire run tests --mods mods --quiet

${SCENARIOS}`,

  simulate: `Usage: hitwire simulate SCENARIO [options]

Plays a scenario over many seeds, without checking its expectations. Prints how often each event
happens, with 95% confidence intervals, and a histogram of each entity's time of death.

Options
  --runs N            runs for each choice of settings (default: 1000)
  --sweep KEY=A,B,C   values to try for a setting, such as blackFlash.chancePercent or
                      packParams.PACK.PARAM; give it again to try every combination
  --mods DIR          a mods folder or a zip, in place of the one that the scenario names
  --game FILE         a game's game.json, whose config and mods go under the scenario's
  --seed SEED         other rolls; "hitwire run --seed SEED:N" replays run N
  --threads N         worker threads (default: one for each core); the figures stay the same
  --json              the figures as JSON

Examples
  hitwire simulate mods/scenarios/boss-fight.json --runs 10000
  hitwire simulate mods/scenarios/boss-fight.json --sweep digivolution.chancePercent=5,10,20

For the scenario format, see "hitwire run --help".`,
};
