// Foes that come in at the edges of a field, wave after wave.
import type { Creature, Fight } from "../model.ts";

const GATES = [
  { x: 1, y: 9 },
  { x: 27, y: 8 },
  { x: 14, y: 1 },
  { x: 13, y: 17 },
];
const MOST_FOES = 40;

/** Each wave is larger than the last, and draws on two more of the ranks. */
export function sendWave(fight: Fight, ranks: readonly Creature[]): void {
  const room = MOST_FOES - fight.foes().length;
  if (room <= 0) return;
  const wave = ++fight.progress.wave;
  fight.progress.lull = 0;
  for (let index = 0; index < Math.min(3 + wave, 14, room); index++) {
    const creature = ranks[Math.floor(fight.random() * Math.min(2 * wave, ranks.length))];
    const gate = GATES[index % GATES.length];
    fight.spawn(creature, { x: gate.x + fight.random() - 0.5, y: gate.y + fight.random() - 0.5 });
  }
}

/** Ask it once a frame. Mimics do not hold a wave up, and a last straggler does so only for a while. */
export function isWaveDue(fight: Fight): boolean {
  const left = fight.foes().filter((foe) => !foe.lair).length;
  return left <= 1 && ++fight.progress.lull > (left === 0 ? 45 : 240);
}
