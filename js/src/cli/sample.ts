// The mod and the scenario that `hitwire init` writes.

export const PACK = `{
  // A pack adds mechanics of your own.
  "format": 2,
  "id": "sample",
  "name": "Venom",
  "version": "1.0.0",
  "description": "Hits sometimes poison their target.",
  // A key that starts with "./" is a picture or a sound in this folder.
  "icon": "./icon.png",
  // Distances are in metres, and amounts follow the stat power, so that it fits any game.
  "units": "metres",
  "stats": { "power": 10 },
  // Its settings, which players can change, and which its rules read as p.NAME.
  "params": {
    "poisonChance": {
      "default": 0.2, "min": 0, "max": 1, "step": 0.05,
      "label": "Poison chance", "description": "How likely each hit is to poison."
    },
    "poisonDamage": { "default": 3, "min": 0, "max": 100, "label": "Poison damage" }
  },
  "effects": {
    // Its holder sometimes poisons what it hits.
    "venom": {
      // Every player has it, in any game that loads this mod.
      "attach": "self.has('player')",
      "rules": [{
        "on": "dealt",
        "if": "chance(p.poisonChance)",
        // A power of 10 is about one ordinary hit.
        "do": [{ "apply": "poison", "to": "other", "vars": { "bite": "p.poisonDamage * self.stat('power') / 10" } }]
      }]
    },
    "poison": {
      "name": "Poisoned",
      "icon": "./icon.png",
      "seconds": 4,
      "every": 1,
      "vars": { "bite": 0 },
      "rules": [{ "on": "interval", "do": [{ "damage": "v.bite", "tags": ["poison"] }] }]
    }
  }
}
`;

export const GERMAN = `{
  "Venom": "Gift",
  "Hits sometimes poison their target.": "Treffer vergiften manchmal ihr Ziel.",
  "Poison chance": "Giftchance",
  "How likely each hit is to poison.": "Wie wahrscheinlich ein Treffer vergiftet.",
  "Poison damage": "Giftschaden",
  "Poisoned": "Vergiftet"
}
`;

/** A green drop, as a PNG of 48 × 48 pixels. */
export const ICON: Uint8Array = Buffer.from(
  "iVBORw0KGgoAAAANSUhEUgAAADAAAAAwCAMAAABg3Am1AAAAM1BMVEUfJDAxTzto01xDe0ZVp1FKmkxcxlcsYjw6oEglQzaG3nql6ZkzgULD9Lfi/9ZRuVJFrE0Pzd/IAAAA5klEQVR42t2U0RaDIAxDpTILiuD/f+0Ad7aBAs3jdp8bkxRkmn4GpUABETY/E81QIIogoXQSaNAAsaAXQOOTGQokD6U/Ag0ayCyoAGgs7K2oQskbi3pfDEYWdAMUaBBK0S0KMyB6CI/gzcJA44yBGiSBhRJFAfcqr9t6EbhOhd17v1eljWkLNp/YCkHoCfxJIThQgWkIdCNSTOQ6a72WjgbcO7h6rbFB4+Dur0bcaaPC/VHneZZf7zzv5D9Qyt9skLCh2udgPirMEZacJZxfH8xHhTMFzg7fSv6eZ9F7bznbOLbTf/IEh8QLZAOWgf8AAAAASUVORK5CYII=",
  "base64",
);

export const SCENARIO = `{
  "description": "A hero strikes a boss once a second for 90 seconds.",
  // The mods folder, relative to this file.
  "mods": "..",
  "steps": [
    { "op": "spawn", "id": "hero", "role": "player", "maxHealth": 100 },
    { "op": "spawn", "id": "boss", "role": "enemy", "maxHealth": 400 },
    // "expect" lists the parts of a step's result that "hitwire run" should check.
    { "op": "get", "id": "boss", "expect": { "alive": true } },
    {
      "repeat": 90,
      "steps": [
        { "op": "tick", "dtMs": 1000 },
        { "op": "damage", "source": "hero", "target": "boss", "amount": 20 }
      ]
    }
  ]
}
`;
