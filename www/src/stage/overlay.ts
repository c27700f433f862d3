// The stage's text, as DOM over the canvas. It comes from players and packs, so it is only ever set as text.
import { cssColor, type DirectiveOf } from "hitwire/view";
import { type Child, h, setText } from "../dom.ts";
import type { Actor } from "./actor.ts";
import type { Frame } from "./camera.ts";
import { iconFor } from "./icons.ts";
import { clamp, colorOf, easeOut, noise, type Spot } from "./maths.ts";
import { type Playhead, progressOf, type Timed, type Timeline } from "./timeline.ts";

const MOST_CHARACTERS = 160;

interface Note extends Timed {
  /** Called only if it comes to be shown, as most of a flood never is. */
  readonly build: () => HTMLElement;
  readonly spot?: Spot;
  node?: HTMLElement;
}

const div = (className: string, ...children: Child[]): HTMLElement => h("div", { class: className }, ...children);
const text = (className: string, content: string): HTMLElement => div(className, content.slice(0, MOST_CHARACTERS));

/** One place for notes, which shows only the newest few. */
class Shelf {
  readonly root: HTMLElement;
  readonly notes: Timeline<Note>;
  readonly #room: number;
  #shown: Note[] = [];

  constructor(playhead: Playhead, className: string, room: number) {
    this.root = div(className);
    this.notes = playhead.timeline(room * 2 + 8);
    this.#room = room;
  }

  show(nowMs: number, place?: (node: HTMLElement, note: Note) => void): void {
    const notes = this.notes.at(nowMs).slice(-this.#room);
    for (const note of this.#shown) if (!notes.includes(note)) note.node?.remove();
    let next: HTMLElement | null = null;
    for (const note of [...notes].reverse()) {
      note.node ??= note.build();
      if (!note.node.parentNode) this.root.insertBefore(note.node, next);
      next = note.node;
      note.node.style.opacity = String(
        clamp((note.startMs + note.durationMs - nowMs) / Math.min(250, note.durationMs), 0, 1),
      );
      place?.(note.node, note);
    }
    this.#shown = notes;
  }
}

class Meter {
  readonly root: HTMLElement;
  readonly #fill = div("stage-fill");
  readonly #label = div("stage-reading");

  constructor(className: string, name: string) {
    this.root = div(`stage-meter ${className}`, this.#fill, this.#label);
    this.root.role = "meter";
    this.root.ariaLabel = name;
  }

  show(value: number, most: number): void {
    this.root.hidden = most <= 0;
    const reading = `${short(Math.ceil(value))} / ${short(Math.ceil(most))}`;
    if (this.#label.textContent === reading) return;
    this.#label.textContent = reading;
    this.root.ariaValueNow = String(value);
    this.root.ariaValueMax = String(most);
    this.#fill.style.width = `${(100 * value) / most}%`;
  }
}

const compact = new Intl.NumberFormat("en", { notation: "compact" });

export function short(amount: number): string {
  return amount >= 1e5
    ? compact.format(amount)
    : String(amount < 10 ? Math.round(amount * 10) / 10 : Math.round(amount));
}

export class Overlay {
  readonly root: HTMLElement;
  readonly #numbers: Shelf;
  readonly #words: Shelf;
  readonly #splats: Shelf;
  readonly #hud: Shelf;
  readonly #notifications: Shelf;
  readonly #chat: Shelf;
  readonly #health = new Meter("stage-health", "Health");
  readonly #stamina = new Meter("stage-stamina", "Stamina");
  readonly #bossHealth = new Meter("stage-boss-health", "Boss health");
  readonly #playerName = div("stage-name");
  readonly #bossName = div("stage-name");
  readonly #player = div("stage-player", this.#playerName, this.#health.root, this.#stamina.root);
  readonly #boss = div("stage-boss", this.#bossName, this.#bossHealth.root);

  constructor(playhead: Playhead) {
    this.#numbers = new Shelf(playhead, "stage-floats", 24);
    this.#words = new Shelf(playhead, "stage-floats", 12);
    this.#splats = new Shelf(playhead, "stage-floats", 6);
    this.#hud = new Shelf(playhead, "stage-huds", 1);
    this.#notifications = new Shelf(playhead, "stage-notifications", 4);
    this.#chat = new Shelf(playhead, "stage-chat", 4);
    this.#chat.root.role = "log";
    this.#notifications.root.role = "status";
    this.root = div(
      "stage-overlay",
      this.#numbers.root,
      this.#words.root,
      this.#player,
      this.#boss,
      this.#splats.root,
      this.#hud.root,
      this.#notifications.root,
      this.#chat.root,
    );
  }

  /** An amount that drifts up from a figure. */
  float(startMs: number, spot: Spot, content: string, tone: "damage" | "hurt" | "heal"): void {
    const build = (): HTMLElement => text(`stage-float stage-${tone}`, content);
    this.#numbers.notes.add({ startMs, durationMs: 750, spot, build });
  }

  /** What has become of a figure. It has a plate, as it comes with the number of the hit that caused it. */
  word(startMs: number, spot: Spot, content: string): void {
    const build = (): HTMLElement => text("stage-float stage-word", content);
    this.#words.notes.add({ startMs, durationMs: 1500, spot, build });
  }

  splat(startMs: number, spot: Spot, { text: content, amount, style, durationMs }: DirectiveOf<"hitSplat">): void {
    const build = (): HTMLElement => {
      const node = text("stage-float stage-splat", content || short(amount));
      node.dataset.style = style;
      node.style.setProperty("--tone", colorOf(style));
      return node;
    };
    this.#splats.notes.add({ startMs, durationMs, spot, build });
  }

  hud(startMs: number, { text: content, icon, durationMs }: DirectiveOf<"hud">): void {
    const build = (): HTMLElement => div("stage-hud", icon && iconFor(icon), text("", content));
    this.#hud.notes.add({ startMs, durationMs, build });
  }

  notify(
    startMs: number,
    { text: content, icon, style }: Pick<DirectiveOf<"notification">, "text" | "icon" | "style">,
  ): void {
    const build = (): HTMLElement => {
      const node = div("stage-notification", iconFor(icon ?? style), text("", content));
      node.dataset.style = style;
      return node;
    };
    this.#notifications.notes.add({ startMs, durationMs: 3500, build });
  }

  say(startMs: number, { text: content, color }: DirectiveOf<"chat">): void {
    const build = (): HTMLElement => {
      const node = text("stage-line", content);
      node.style.color = cssColor(color);
      // Dark text gets a light plate, so that any colour can be read.
      node.classList.toggle("stage-light", (color >> 16) * 0.3 + ((color >> 8) & 255) * 0.6 + (color & 255) * 0.1 < 70);
      return node;
    };
    this.#chat.notes.add({ startMs, durationMs: 6000, build });
  }

  show({ camera, nowMs, calm }: Frame, player: Actor | undefined, boss: Actor | undefined): void {
    const punch = (note: Note): number => (calm ? 1 : 1.5 - 0.5 * easeOut((nowMs - note.startMs) / 160));
    const drift =
      (rise: number, spread: number) =>
      (node: HTMLElement, note: Note): void => {
        if (!note.spot) return;
        const { x, y } = camera.toStage(note.spot);
        const progress = calm ? 0.5 : easeOut(progressOf(note, nowMs));
        const across = x + (noise(Math.round(note.startMs + note.spot.x * 50)) - 0.5) * spread * progress;
        const margin = Math.min(16 + (node.textContent?.length ?? 0) * 4, camera.width / 2);
        node.hidden = !camera.sees(note.spot, 1);
        node.style.transform = `translate(${clamp(across, margin, camera.width - margin)}px, ${Math.max(34, y - rise * progress)}px) translate(-50%, -100%) scale(${punch(note)})`;
      };
    this.#numbers.show(nowMs, drift(30, 70));
    this.#words.show(nowMs, drift(45, 0));
    this.#splats.show(nowMs, drift(60, 70));
    this.#hud.show(nowMs, (node, note) => node.style.setProperty("scale", String(1 + (punch(note) - 1) * 0.3)));
    this.#notifications.show(nowMs);
    this.#chat.show(nowMs);

    this.#player.hidden = !player;
    if (player) {
      const { name, health, maxHealth, stamina, maxStamina } = player.entity;
      setText(this.#playerName, name);
      this.#health.show(health, maxHealth);
      this.#stamina.show(stamina, maxStamina);
    }
    this.#boss.hidden = !boss?.entity.alive;
    if (boss) {
      setText(this.#bossName, boss.entity.name);
      this.#bossHealth.show(boss.entity.health, boss.entity.maxHealth);
    }
  }
}
