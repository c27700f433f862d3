// Relics lie on the ground until the player comes by. Any pack's effect with the tag `relic` is one.
import type { Fight } from "./model.ts";
import { FRAMES_PER_SECOND, type Point } from "./model.ts";
import { ahead, bearing, distance } from "./physics.ts";

const MOST_DROPS = 30;
const PICK_UP = 0.6;
/** A relic that is this near slides to the player. */
const PULL_RANGE = 2;
const PULL_SPEED = 7;
/** It is seen to fall before it can be taken. */
const FALL_FRAMES = 30;

function relicsOf({ catalog }: Fight["world"]) {
  return catalog.filter(({ tags }) => tags.includes("relic"));
}

/** With no relic in the config, there is none. */
export function anyRelic(fight: Fight): string | undefined {
  const relics = relicsOf(fight.world);
  return relics[Math.floor(fight.random() * relics.length)]?.effect;
}

export function drop(fight: Fight, effect: string | undefined, { x, y }: Point): void {
  if (effect === undefined || !relicsOf(fight.world).some((relic) => relic.effect === effect)) return;
  const { progress } = fight;
  progress.drops = [...progress.drops, { effect, x, y, frame: progress.frame }].slice(-MOST_DROPS);
}

export function collect(fight: Fight): void {
  const { player, progress } = fight;
  if (player.diedFrame !== null) return;
  progress.drops = progress.drops.flatMap((lying) => {
    const apart = distance(lying, player);
    if (apart > PULL_RANGE || progress.frame - lying.frame < FALL_FRAMES) return lying;
    if (apart > PICK_UP) return { ...lying, ...ahead(lying, bearing(lying, player), PULL_SPEED / FRAMES_PER_SECOND) };
    fight.call({ op: "signal", type: "apply", entity: player.id, effect: lying.effect });
    progress.found = lying;
    return [];
  });
}
