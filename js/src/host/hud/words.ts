// All that the players' interface says in words of its own. Each is a whole phrase, so that a language can order it anew.

const ENGLISH = {
  mods: "Mods",
  close: "Close",
  dropHere: "Drop to install",
  loading: "Loading…",
  notLoaded: "The list of mods could not be loaded. Check your connection, and reload the game.",
  nextRun: "Some of your changes take effect in the next run.",
  newRun: "Start a new run",

  choose: "Choose an upgrade",
  skip: "Skip",
  isNew: "New",
  level: (level: number) => `Level ${level}`,
  levelOf: (level: number, most: number) => `Level ${level} of ${most}`,

  abilities: "Abilities",
  items: "Items",
  automatic: "Automatic",
  health: "Health",
  stamina: "Stamina",
  cost: (amount: string, resource: string) => `${amount} ${resource}`,
  cooldown: (seconds: string) => `${seconds} s cooldown`,
  stacks: (count: number) => `×${count}`,

  notReady: (name: string) => `${name} is not ready yet`,
  notEnough: (resource: string) => `Not enough ${resource.toLowerCase()}`,
  cannotPay: (name: string) => `You cannot pay for ${name}`,
  noTarget: "No target in range",
  held: "You cannot act right now",
  dead: "You have fallen",
  cannotUse: (name: string) => `${name} cannot be used now`,
};

export type Words = typeof ENGLISH;

const GERMAN: Words = {
  mods: "Mods",
  close: "Schließen",
  dropHere: "Zum Installieren ablegen",
  loading: "Wird geladen…",
  notLoaded: "Die Liste der Mods konnte nicht geladen werden. Prüfe deine Verbindung und lade das Spiel neu.",
  nextRun: "Manche deiner Änderungen gelten erst ab der nächsten Runde.",
  newRun: "Neue Runde starten",

  choose: "Wähle eine Verbesserung",
  skip: "Überspringen",
  isNew: "Neu",
  level: (level) => `Stufe ${level}`,
  levelOf: (level, most) => `Stufe ${level} von ${most}`,

  abilities: "Fähigkeiten",
  items: "Gegenstände",
  automatic: "Automatisch",
  health: "Leben",
  stamina: "Ausdauer",
  cost: (amount, resource) => `${amount} ${resource}`,
  cooldown: (seconds) => `${seconds} s Abklingzeit`,
  stacks: (count) => `×${count}`,

  notReady: (name) => `${name} ist noch nicht bereit`,
  notEnough: (resource) => `Nicht genug ${resource}`,
  cannotPay: (name) => `Du kannst dir ${name} nicht leisten`,
  noTarget: "Kein Ziel in Reichweite",
  held: "Du kannst gerade nicht handeln",
  dead: "Du bist gefallen",
  cannotUse: (name) => `${name} geht gerade nicht`,
};

/** In the first of a player's languages that it has. */
export function wordsIn(languages: readonly string[]): Words {
  return languages.find((tag) => /^(de|en)\b/i.test(tag))?.match(/^de/i) ? GERMAN : ENGLISH;
}
