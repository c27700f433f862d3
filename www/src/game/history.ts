// The recent past, as checkpoints and what the player did after each. Any frame in it can be played again.
import type { Command, Config } from "hitwire";
import type { Rows } from "../rows.ts";
import type { Checkpoint, LiveFight } from "./fight.ts";
import { FRAMES_PER_SECOND, type Intent } from "./model.ts";

/** Something done between two frames. */
export type Edit =
  | { readonly action: string }
  | { readonly config: Config | string }
  | { readonly command: Command }
  | { readonly rows: Rows };

export interface Moment {
  /** What led to this frame; `null` for a chapter's first, which is its checkpoint. */
  readonly intent: Intent | null;
  readonly edits: Edit[];
}

/** A second of the fight. */
interface Chapter {
  readonly checkpoint: Checkpoint;
  readonly moments: Moment[];
}

export function applyEdit(fight: LiveFight, edit: Edit): void {
  if ("action" in edit) fight.script.actions.find(({ id }) => id === edit.action)?.run(fight);
  else if ("rows" in edit) fight.progress.rows = edit.rows;
  else fight.call("config" in edit ? { op: "configure", config: edit.config } : edit.command);
}

export function relive(fight: LiveFight, { intent, edits }: Moment): void {
  if (intent) fight.advance(intent);
  for (const edit of edits) applyEdit(fight, edit);
}

function startOf(chapter: Chapter): number {
  return chapter.checkpoint.progress.frame;
}

export class History {
  readonly #chapters: Chapter[] = [];
  readonly #secondsKept: number;

  constructor(fight: LiveFight) {
    this.#secondsKept = fight.script.crowded ? 8 : 120;
    this.#open(fight);
  }

  get firstFrame(): number {
    return startOf(this.#chapters[0]);
  }

  get lastFrame(): number {
    return startOf(this.#last) + this.#last.moments.length - 1;
  }

  get #last(): Chapter {
    return this.#chapters[this.#chapters.length - 1];
  }

  /** Notes the frame that the fight has just run. */
  addFrame(fight: LiveFight, intent: Intent): void {
    this.#dropAfter(fight.progress.frame - 1);
    if (this.#last.moments.push({ intent, edits: [] }) > FRAMES_PER_SECOND) this.#open(fight);
  }

  addEdit(frame: number, edit: Edit): void {
    this.#dropAfter(frame);
    this.#last.moments.at(-1)?.edits.push(edit);
  }

  /** The latest checkpoint at or before a frame. */
  checkpointFor(frame: number): Checkpoint {
    return (this.#chapters.findLast((chapter) => startOf(chapter) <= frame) ?? this.#chapters[0]).checkpoint;
  }

  /** What led from a checkpoint to a frame. It is a copy, which later play and edits leave alone. */
  momentsBetween(checkpoint: Checkpoint, frame: number): Moment[] {
    return this.#chapters
      .filter((chapter) => startOf(chapter) >= checkpoint.progress.frame)
      .flatMap((chapter) => chapter.moments.slice(0, Math.max(0, frame - startOf(chapter) + 1)))
      .map(({ intent, edits }) => ({ intent, edits: [...edits] }));
  }

  #open(fight: LiveFight): void {
    this.#chapters.push({ checkpoint: fight.save(), moments: [{ intent: null, edits: [] }] });
    if (this.#chapters.length > this.#secondsKept + 1) this.#chapters.shift();
  }

  #dropAfter(frame: number): void {
    while (startOf(this.#last) > frame) this.#chapters.pop();
    this.#last.moments.length = frame - startOf(this.#last) + 1;
  }
}
