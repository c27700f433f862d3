// All that is shown as text, within its caps. It is DOM, so that it wraps, can be styled and can be read out.
import type { DirectiveOf } from "../../view.js";
import type { Frame } from "../art/frame.js";
import { styleFor } from "../keys.js";
import { clamp, easeOut, noise } from "../maths.js";
import type { Media } from "../media.js";
import type { Site } from "../scene.js";
import { type Clock, progressOf } from "../timeline.js";
import type { Show, Styles } from "../types.js";
import { banner, box, chat, line, notification, splat } from "./nodes.js";
import { type Note, Shelf } from "./shelf.js";

/** So that no mod leaves text over the fight for good. */
const MOST_SPLAT_MS = 5000;

/** A new note starts large, and settles. */
const punch = ({ startMs }: Note, { nowMs, calm }: Frame): number =>
  calm ? 1 : 1.5 - 0.5 * easeOut((nowMs - startMs) / 160);

/** Lifts a note off its body's head, by up to `rise` pixels. */
function drift(frame: Frame, node: HTMLElement, note: Note, rise: number): void {
  const place = note.anchor && frame.bodies.inSight(note.anchor, 0);
  node.style.display = place ? "" : "none";
  if (!place) return;
  const progress = frame.calm ? 0.5 : easeOut(progressOf(note, frame.nowMs));
  const margin = Math.min(16 + (node.textContent?.length ?? 0) * 4, frame.width / 2);
  const x = clamp(place.x + (noise(note.seed ?? 0) - 0.5) * 70 * progress, margin, frame.width - margin);
  const y = Math.max(34, place.y - place.radius - rise * progress);
  node.style.transform = `translate(${x}px, ${y}px) translate(-50%, -100%) scale(${punch(note, frame)})`;
}

export class Captions {
  readonly roots: readonly HTMLElement[];
  readonly #clock: Clock;
  readonly #media: Media;
  readonly #styles: Styles;
  readonly #numbers: Shelf;
  readonly #splats: Shelf;
  readonly #banners: Shelf;
  readonly #notifications: Shelf;
  readonly #chat: Shelf;
  #seed = 0;

  constructor(clock: Clock, media: Media, styles: Styles) {
    this.#clock = clock;
    this.#media = media;
    this.#styles = styles;
    this.#numbers = new Shelf("numbers", clock.timeline(24));
    this.#splats = new Shelf("splats", clock.timeline(12));
    this.#banners = new Shelf("banners", clock.timeline(4));
    this.#notifications = new Shelf("notifications", clock.timeline(4, 0));
    this.#chat = new Shelf("chat", clock.timeline(5, 0));
    this.#notifications.root.setAttribute("role", "status");
    this.#chat.root.setAttribute("role", "log");
    this.roots = [this.#numbers, this.#splats, this.#banners, this.#notifications, this.#chat].map(({ root }) => root);
  }

  number(site: Site, text: string, kind: "damage" | "hurt" | "heal" | "blocked"): void {
    const build = (): HTMLElement => line(`number hitwire-${kind}`, text);
    this.#add(this.#numbers, { ...site, durationMs: 750, build });
  }

  splat(site: Site, directive: DirectiveOf<"hitSplat">): void {
    const durationMs = Math.min(directive.durationMs, MOST_SPLAT_MS);
    this.#add(this.#splats, { ...site, durationMs, build: () => splat(directive) });
  }

  /** A mod's new banner replaces its last. In a world with no `annotate`, the layout stands for the mod. */
  banner(directive: DirectiveOf<"hud">): void {
    const { mod, layout, icon, durationMs } = directive;
    const owner = mod ?? layout ?? icon ?? undefined;
    for (const note of this.#banners.notes.live) if (note.owner === owner) this.#banners.notes.delete(note);
    const own = styleFor(this.#styles.hud, layout);
    const build = (): HTMLElement => (own ? box("layout", own(directive)) : banner(directive, this.#media));
    this.#add(this.#banners, { owner, durationMs, build });
  }

  notification(directive: DirectiveOf<"notification">): void {
    const build = (): HTMLElement => notification(directive, this.#media);
    this.#add(this.#notifications, { owner: directive.mod, durationMs: 3500, build });
  }

  chat(directive: DirectiveOf<"chat">): void {
    this.#add(this.#chat, { owner: directive.mod, durationMs: 6000, build: () => chat(directive) });
  }

  show(frame: Frame, show: Show): void {
    const { nowMs } = frame;
    this.#numbers.show(show.damageNumbers, nowMs, (node, note) => drift(frame, node, note, 30));
    this.#splats.show(show.splats, nowMs, (node, note) => drift(frame, node, note, 60));
    this.#banners.show(show.banners, nowMs, (node, note) => {
      node.style.scale = String(1 + (punch(note, frame) - 1) * 0.3);
    });
    this.#notifications.show(show.notifications, nowMs);
    this.#chat.show(show.chat, nowMs);
  }

  #add(shelf: Shelf, note: Omit<Note, "startMs">): void {
    shelf.notes.add({ ...note, startMs: this.#clock.nowMs, seed: ++this.#seed });
  }
}
