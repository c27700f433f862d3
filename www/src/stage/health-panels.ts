// The player's and the boss's health, and a run's goals, as DOM over the canvas.
import type { ViewEntity } from "hitwire/view";
import { type Child, h, setText } from "../dom.ts";
import type { Goals } from "../types.ts";

const div = (className: string, ...children: Child[]): HTMLElement => h("div", { class: className }, ...children);
const compact = new Intl.NumberFormat("en", { notation: "compact" });
const short = (amount: number): string => (amount >= 1e5 ? compact.format(amount) : String(Math.ceil(amount)));

class Meter {
  readonly root: HTMLElement;
  readonly #fill = div("stage-fill");
  readonly #label = div("stage-reading");

  constructor(className: string, name: string) {
    this.root = div(`stage-meter ${className}`, this.#fill, this.#label);
    this.root.role = "meter";
    this.root.ariaLabel = name;
  }

  show(value: number, most: number, reading = `${short(value)} / ${short(most)}`): void {
    this.root.hidden = most <= 0;
    if (most <= 0 || (this.#label.textContent === reading && this.root.ariaValueNow === String(value))) return;
    setText(this.#label, reading);
    this.root.ariaValueNow = String(value);
    this.root.ariaValueMax = String(most);
    this.#fill.style.width = `${(100 * value) / most}%`;
  }
}

export class HealthPanels {
  readonly #health = new Meter("stage-health", "Health");
  readonly #stamina = new Meter("stage-stamina", "Stamina");
  readonly #bossHealth = new Meter("stage-boss-health", "Boss health");
  readonly #level = new Meter("stage-level", "Kills toward the next card");
  readonly #wait = new Meter("stage-wait", "Time until the boss");
  readonly #playerName = div("stage-name");
  readonly #bossName = div("stage-name");
  readonly #player = div(
    "stage-player",
    this.#playerName,
    this.#health.root,
    this.#stamina.root,
    this.#level.root,
    this.#wait.root,
  );
  readonly #boss = div("stage-boss", this.#bossName, this.#bossHealth.root);
  readonly roots = [this.#player, this.#boss];

  show(player: ViewEntity | undefined, boss: ViewEntity | undefined, goals: Goals): void {
    this.#player.hidden = !player;
    if (player) {
      setText(this.#playerName, player.name);
      this.#health.show(player.health, player.maxHealth);
      this.#stamina.show(player.stamina, player.maxStamina);
      this.#level.show(goals.level?.value ?? 0, goals.level?.most ?? 0, goals.level?.text);
      this.#wait.show(Math.floor(goals.boss?.value ?? 0), goals.boss?.most ?? 0, goals.boss?.text);
    }
    this.#boss.hidden = !boss?.alive;
    if (boss) {
      setText(this.#bossName, boss.name);
      this.#bossHealth.show(boss.health, boss.maxHealth);
    }
  }
}
