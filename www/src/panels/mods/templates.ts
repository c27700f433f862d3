// What New mod offers. Each shows in the fight at once, and works in the canvas example too.

const PLAYER = "self.has('player')";

const ITEM = `  // So that it fits any game.
  "units": "metres",
  // 10 is about one ordinary hit.
  "stats": { "power": 10 },
  // Sliders under Settings. Read as p.burn.
  "params": {
    "burn": {
      "default": 3, "min": 0, "max": 20,
      "step": 1, "label": "Damage a second"
    }
  },
  "effects": {
    // The player has this from the start.
    "torch": {
      "name": "Torch",
      "attach": "${PLAYER}",
      "rules": [{
        "on": "dealt",
        "do": [
          { "apply": "alight", "to": "other",
            "vars": {
              "heat": "self.stat('power') / 10"
            } }
        ]
      }]
    },
    // The torch gives this to a foe.
    "alight": {
      "name": "Alight",
      "seconds": 3,
      "every": 1,
      "vars": { "heat": 1 },
      "show": [{
        "type": "aura", "effect": "flames",
        "colors": ["#ffd23f", "#ff5e1a"]
      }],
      "rules": [{
        "on": "start",
        "do": [
          { "emit": {
            "type": "hud",
            "text": "{self.name} is alight!"
          } },
          { "emit": {
            "type": "sound",
            "sound": "whoosh"
          } }
        ]
      }, {
        "on": "interval",
        "do": [{ "damage": "p.burn * v.heat" }]
      }]
    }
  }`;

const WEAPON = `  "units": "metres",
  "stats": { "power": 10 },
  "params": {
    "count": {
      "default": 3, "min": 1, "max": 12,
      "step": 1, "label": "Sparks in a volley"
    }
  },
  "effects": {
    "wand": {
      "name": "Spark Wand",
      "description": "Fires a fan of sparks. Each copy adds one.",
      // The player has it from the start,
      "attach": "${PLAYER}",
      // and cards offer more copies.
      "offer": { "upgrade": 2 },
      "stack": { "max": 5 },
      "use": {
        "auto": true, "cooldown": 1, "range": 10
      },
      "rules": [{
        "on": "use",
        "do": [{
          "launch": "spark", "spread": 30,
          "count": "p.count + stacks - 1"
        }]
      }]
    },
    // Drop a picture on the page for its sprite.
    "spark": {
      "seconds": 1,
      "colors": ["#fff6c8", "#ff4dd2"],
      "shot": { "speed": 12, "radius": 0.25 },
      "rules": [{
        "on": "touch",
        "do": [{
          "damage": "0.8 * self.stat('power')",
          "to": "other", "attack": true
        }]
      }]
    }
  }`;

const ENEMY = `{
  "add": {
    "foes": {
      // Drop a picture on the page for its sprite.
      "brute": {
        "like": "slime",
        "name": "Brute",
        "health": 90,
        "size": 26,
        "color": "#ff5e7a"
      }
    }
  },
  "patch": [{
    // It joins every wave.
    "table": "waves",
    "where": {},
    "append": { "foes": "@brute" }
  }]
}
`;

const REBALANCE = `{
  "patch": [{
    // "row": "slime" would pick just one.
    "table": "foes",
    "where": {},
    "mul": { "health": 0.5, "speed": 1.4, "size": 0.7 }
  }, {
    "table": "waves",
    "where": {},
    "mul": { "everyMs": 0.5 }
  }]
}
`;

export interface Template {
  readonly label: string;
  readonly description: string;
  /** The rest of its pack. */
  readonly rules?: string;
  readonly content?: string;
}

export const TEMPLATES: readonly Template[] = [
  { label: "Item", description: "Your hits set foes alight.", rules: ITEM },
  { label: "Weapon", description: "A wand that fires by itself.", rules: WEAPON },
  { label: "Enemy", description: "A brute joins every wave.", content: ENEMY },
  { label: "Rebalance", description: "Twice the foes, small, quick and frail.", content: REBALANCE },
];

/** Its id is random, so that it takes nobody else's place in a link or a game. */
export function newMod({ label, description, rules, content }: Template): {
  id: string;
  files: Record<string, string>;
} {
  const id = `${label.toLowerCase()}-${crypto.getRandomValues(new Uint32Array(1))[0].toString(36)}`;
  const pack = `{
  "format": 2,
  "id": "${id}",
  "name": "My ${label.toLowerCase()}",
  "version": "1.0.0",
  "description": "${description}"${rules ? `,\n${rules}` : ""}
}
`;
  return { id, files: { "pack.json": pack, ...(content && { "content.json": content }) } };
}
