import { isWarning } from "../mods/problems.js";
import type { Mod, ModChange, ModEntry } from "../mods/types.js";
import { makeSwitch } from "./controls.js";
import { button, make, newId, setChildren, setText } from "./dom.js";
import { Form, type FormActions } from "./form.js";
import { Homepage } from "./homepage.js";
import { drawIcon } from "./icon.js";
import { Question } from "./question.js";
import type { Teller } from "./telling.js";
import { WORDS } from "./words.js";

/** Where a change was asked for, and so where the player is looking. */
export interface Place {
  readonly question: Question;
  readonly control: HTMLElement;
  /** Where to say what happened, if not above the list. */
  readonly outcome?: HTMLElement;
  readonly error?: HTMLElement;
}

export interface RowActions extends FormActions {
  change(change: ModChange, place: Place): Promise<void>;
  /** Downloads its update. */
  update(): void;
}

/** A mod that is made for any game has parts for other games than this, and is none the worse for it. */
const FOR_MODDERS = ["not_provided", "stat_unread"];

/** One mod of the list. */
export class Row {
  readonly element = make("li", { part: "mod" });
  readonly #icon = make("div", { part: "icon", "aria-hidden": "true" });
  readonly #initial = make("span");
  readonly #name = make("bdi", { part: "name", id: newId() });
  readonly #version = make("span", { part: "version" });
  readonly #authors = make("p", { part: "authors" });
  readonly #description = make("p", { part: "description", dir: "auto" });
  readonly #skipped = make("p", { part: "note skipped" });
  readonly #idle = make("p", { part: "note idle" });
  readonly #outcome = make("p", { part: "outcome", role: "status" });
  readonly #warnings = make("p", { part: "note warnings" });
  readonly #switch = makeSwitch();
  readonly #settings = button("open-settings", WORDS.settings, () => this.#toggleSettings());
  readonly #remove = button("remove", WORDS.remove, () => this.#askToRemove());
  readonly #homepage = new Homepage();
  readonly #update = button("update", "", () => this.#actions.update());
  readonly #question = new Question();
  readonly #formSlot = make("div", { role: "group", "aria-labelledby": this.#name.id });
  readonly #id: string;
  readonly #actions: RowActions;
  #shown: { entry: ModEntry; teller: Teller } | undefined;
  /** Made when it is first opened, so that a long list stays light. */
  #form: Form | undefined;
  #isOpen = false;
  #switching = 0;

  constructor(id: string, actions: RowActions) {
    this.#id = id;
    this.#actions = actions;
    const title = make("p", { class: "title" }, this.#name, " ", this.#version);
    const about = make("div", { class: "about" }, title, this.#authors, this.#description, this.#homepage.element);
    const buttons = make("div", { class: "actions" }, this.#update, this.#settings, this.#remove, this.#switch);
    const head = make("div", { class: "head" }, make("div", { class: "summary" }, this.#icon, about), buttons);
    const notes = [this.#skipped, this.#idle, this.#warnings];
    this.element.append(head, this.#question.element, this.#outcome, ...notes, this.#formSlot);

    this.#switch.addEventListener("change", async () => {
      this.#switching++;
      const place = { question: this.#question, control: this.#switch, outcome: this.#outcome };
      this.#question.answer(false);
      await actions.change(this.#switch.checked ? { enable: id } : { disable: id }, place);
      this.#switching--;
      this.#renderAgain();
    });
  }

  render(entry: ModEntry, teller: Teller): void {
    const { mod, source, enabled, skipped, idle, problems } = entry;
    const old = this.#shown?.entry.mod;
    this.#shown = { entry, teller };
    if (old?.hash !== mod.hash) this.#showIcon(mod);
    if (this.#form && JSON.stringify(old?.schema) !== JSON.stringify(mod.schema)) this.#form = undefined;

    const translate = (text: string) => teller.translate(mod, text);
    const [name, isPreset] = [teller.name(mod), teller.isPreset(mod)];
    const authors = mod.authors.length > 0 ? WORDS.by(mod.authors) : "";
    const fault = skipped?.reason === "disabled" ? null : skipped;
    this.element.part.toggle("off", !enabled || fault !== null);
    setText(this.#initial, [...name][0]?.toUpperCase() ?? "");
    setText(this.#name, name);
    setText(this.#version, mod.version ?? "");
    setText(
      this.#authors,
      [authors, { installed: "", bundled: WORDS.bundled, game: WORDS.partOfGame }[source]].filter(Boolean).join(" · "),
    );
    setText(this.#description, isPreset ? WORDS.preset(mod.name) : translate(mod.description ?? ""));
    setText(this.#skipped, fault ? `${WORDS.notLoaded} ${teller.faults(problems)}` : "");
    setText(this.#idle, idle ? `${WORDS.idle} ${idle}` : "");
    const untold = isPreset ? [...FOR_MODDERS, "setting"] : FOR_MODDERS;
    const warnings = problems.filter((one) => isWarning(one) && !untold.includes(one.code));
    setText(this.#warnings, warnings.map((warning) => teller.problem(warning)).join("\n"));

    this.#homepage.render(mod.homepage);
    this.#switch.hidden = source === "game";
    this.#switch.ariaLabel = name;
    if (this.#switching === 0) this.#switch.checked = enabled;
    this.#remove.hidden = source !== "installed";
    this.#remove.ariaLabel = WORDS.removeNamed(name);
    // The library cannot check the settings of a mod that does not load. A preset's are in its mechanic's row.
    this.#settings.hidden = fault !== null || isPreset || Object.keys(mod.schema.properties).length === 0;
    this.#settings.ariaLabel = WORDS.settingsOf(name);
    this.#settings.ariaExpanded = String(this.#isOpen);

    const hasForm = this.#isOpen && !this.#settings.hidden;
    if (hasForm) this.#form ??= new Form(mod.schema, this.#actions);
    this.#form?.render(entry, translate);
    this.#formSlot.hidden = !hasForm;
    setChildren(this.#formSlot, this.#form ? [this.#form.element] : []);
  }

  /** `version` is that of its update, if the index has one. */
  mark(version: string | null | undefined): void {
    this.#update.hidden = !version;
    setText(this.#update, version ? WORDS.updateTo(version) : "");
  }

  /** Hides the row unless it has these words, which are in lower case. */
  filter(words: string): void {
    const texts = [this.#name, this.#authors, this.#description].map(({ textContent }) => textContent);
    this.element.hidden = ![this.#shown?.entry.mod.id, ...texts].join("\n").toLowerCase().includes(words);
  }

  #renderAgain(): void {
    if (this.#shown) this.render(this.#shown.entry, this.#shown.teller);
  }

  #toggleSettings(): void {
    this.#isOpen = !this.#isOpen;
    this.#renderAgain();
  }

  async #askToRemove(): Promise<void> {
    const words = this.#shown?.teller.keepsSettings(this.#shown.entry.mod) ? WORDS.askRemoveOnly : WORDS.askRemove;
    if (await this.#question.ask(words, WORDS.yesRemove, WORDS.keep, this.#remove))
      await this.#actions.change({ remove: this.#id }, { question: this.#question, control: this.#remove });
  }

  async #showIcon(mod: Mod): Promise<void> {
    this.#icon.replaceChildren(this.#initial);
    const asset = mod.assets.get(mod.icon ?? "");
    const canvas = asset && (await drawIcon(asset));
    if (canvas && this.#shown?.entry.mod.hash === mod.hash) this.#icon.replaceChildren(canvas);
  }
}
