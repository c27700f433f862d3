// All that is shown as text, within its caps. It is DOM, so that it wraps, can be styled and can be read out.
import type { DirectiveOf } from "../../view.js";
import type { Frame } from "../art/frame.js";
import { styleFor } from "../keys.js";
import { easeOut, noise, type Spot } from "../maths.js";
import type { Media } from "../media.js";
import type { Site } from "../scene.js";
import { type Clock, lifeOf, progressOf } from "../timeline.js";
import type { Show, Styles } from "../types.js";
import { banner, box, chat, line, notification, splat } from "./nodes.js";
import { Pacer } from "./pacer.js";
import { type Note, Shelf } from "./shelf.js";
import { Spacing } from "./spacing.js";

const MOST_NOTIFICATIONS = 4;
const MOST_LINES = 5;

type Draft = Omit<Note, "startMs" | "seed">;

/** A new note starts large, and settles. */
const punch = ({ startMs }: Note, { nowMs, calm }: Frame): number =>
  calm ? 1 : 1.5 - 0.5 * easeOut((nowMs - startMs) / 160);

/** Each text's size, which is measured once, and how far it has stepped aside. */
const layouts = new WeakMap<HTMLElement, { readonly width: number; readonly height: number; shift?: Spot }>();

/** Lifts a note off its body's head, by `lift` pixels and then up to `rise` more. */
function drift(frame: Frame, spacing: Spacing, node: HTMLElement, note: Note, rise: number, lift = 0): void {
  const place = note.anchor && frame.bodies.inSight(note.anchor, 0);
  node.style.display = place ? "" : "none";
  if (!place) return;
  const layout = layouts.get(node) ?? { width: node.offsetWidth, height: node.offsetHeight };
  layouts.set(node, layout);
  const progress = frame.calm ? 0.5 : easeOut(progressOf(note, frame.nowMs));
  const scale = punch(note, frame);
  const x = place.x + (noise(note.seed) - 0.5) * 70 * progress;
  const y = place.y - place.radius - lift - rise * progress - layout.height / 2;
  const { box, shift } = spacing.take(
    { x, y, width: layout.width * scale, height: layout.height * scale },
    layout.shift,
  );
  layout.shift = shift;
  node.style.transform = `translate(${box.x}px, ${box.y}px) translate(-50%, -50%) scale(${scale})`;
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
  readonly #notices: Shelf;
  readonly #pacers = {
    banners: new Pacer<Draft>(1, (draft) => this.#replaceBanner(draft)),
    notifications: new Pacer<Draft>(MOST_NOTIFICATIONS, (draft) => this.#add(this.#notifications, draft)),
    chat: new Pacer<Draft>(MOST_LINES, (draft) => this.#add(this.#chat, draft)),
  };
  #seed = 0;

  constructor(clock: Clock, media: Media, styles: Styles) {
    this.#clock = clock;
    this.#media = media;
    this.#styles = styles;
    this.#numbers = new Shelf("numbers", clock.timeline(24));
    this.#splats = new Shelf("splats", clock.timeline(12));
    this.#banners = new Shelf("banners", clock.timeline(4));
    this.#notifications = new Shelf("notifications", clock.timeline(MOST_NOTIFICATIONS, 0));
    this.#chat = new Shelf("chat", clock.timeline(MOST_LINES, 0));
    this.#notices = new Shelf("notices", clock.timeline(3, 0));
    this.#notices.root.setAttribute("role", "status");
    this.#notifications.root.setAttribute("role", "status");
    this.#chat.root.setAttribute("role", "log");
    this.roots = [this.#numbers, this.#splats, this.#banners, this.#notifications, this.#chat, this.#notices].map(
      ({ root }) => root,
    );
  }

  number(site: Site, text: string, kind: "damage" | "hurt" | "heal" | "blocked"): void {
    const build = (): HTMLElement => line(`number hitwire-${kind}`, text);
    this.#add(this.#numbers, { ...site, durationMs: 750, build });
  }

  splat(site: Site, directive: DirectiveOf<"hitSplat">): void {
    const durationMs = lifeOf(directive.durationMs);
    this.#add(this.#splats, { ...site, durationMs, build: () => splat(directive) });
  }

  /** In a world with no `annotate`, the layout stands for the mod. */
  banner(directive: DirectiveOf<"hud">): void {
    const { mod, layout, icon, durationMs } = directive;
    const owner = mod ?? layout ?? icon ?? undefined;
    const own = styleFor(this.#styles.hud, layout);
    const build = (): HTMLElement => (own ? box("layout", own(directive)) : banner(directive, this.#media));
    this.#pacers.banners.add({ owner, durationMs: lifeOf(durationMs, Infinity), build }, this.#clock.nowMs);
  }

  notification(directive: DirectiveOf<"notification">): void {
    const build = (): HTMLElement => notification(directive, this.#media);
    this.#pacers.notifications.add({ owner: directive.mod, durationMs: 3500, build }, this.#clock.nowMs);
  }

  chat(directive: DirectiveOf<"chat">): void {
    this.#pacers.chat.add({ owner: directive.mod, durationMs: 6000, build: () => chat(directive) }, this.#clock.nowMs);
  }

  /** The presenter's own word about a mod, which no switch hides and no mod can crowd out. No `text` removes it. */
  notice(mod: string, text: string | undefined): void {
    for (const note of this.#notices.notes.live) if (note.owner === mod) this.#notices.notes.delete(note);
    if (text) this.#add(this.#notices, { owner: mod, durationMs: 8000, build: () => line("notice", text) });
  }

  /** After a seek, what waits belongs to another moment. */
  forgetWaiting(): void {
    for (const pacer of Object.values(this.#pacers)) pacer.clear();
  }

  show(frame: Frame, show: Show): void {
    const { nowMs } = frame;
    for (const pacer of Object.values(this.#pacers)) pacer.advance(nowMs);
    this.#banners.show(show.banners, nowMs, (node, note) => {
      node.style.scale = String(1 + (punch(note, frame) - 1) * 0.3);
    });
    this.#notifications.show(show.notifications, nowMs);
    this.#chat.show(show.chat, nowMs);
    this.#notices.show(true, nowMs);
    const { root } = this.#banners;
    const isBusy = this.#splats.notes.live.size + this.#numbers.notes.live.size > 0;
    // The banners start below the game's HUD.
    const spacing = new Spacing(frame, isBusy ? Math.min(root.offsetTop + root.offsetHeight, frame.height / 2) : 0);
    const overIcons = show.statusIcons ? 18 : 0;
    this.#splats.show(show.splats, nowMs, (node, note) => drift(frame, spacing, node, note, 60));
    this.#numbers.show(show.damageNumbers, nowMs, (node, note) => drift(frame, spacing, node, note, 30, overIcons));
  }

  /** A mod's new banner takes its last one's place in the stack. */
  #replaceBanner(draft: Draft): void {
    const last = [...this.#banners.notes.live].find(({ owner }) => owner === draft.owner);
    if (last) this.#banners.notes.delete(last);
    this.#add(this.#banners, draft, last?.seed);
  }

  #add(shelf: Shelf, draft: Draft, seed = ++this.#seed): void {
    shelf.notes.add({ ...draft, startMs: this.#clock.nowMs, seed });
  }
}
