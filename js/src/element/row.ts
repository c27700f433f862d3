import { lookUp } from "../mods/translate.js";
import type { Mod, ModEntry } from "../mods/types.js";
import { makeSwitch } from "./controls.js";
import { button, make, newId, setChildren, setText } from "./dom.js";
import { Form, type FormActions } from "./form.js";
import { drawIcon } from "./icon.js";

export interface RowActions extends FormActions {
  setEnabled(on: boolean): Promise<void>;
  remove(): void;
}

const SOURCES = { installed: "", bundled: "Comes with the game", game: "Part of the game" };
const OVER_BUDGET = "Over its budget: it asks too much of the game, so some of its effects are being dropped.";

/** By the mod's own locales, as one that is off or skipped is not in the library's `translate`. */
export const translated = ({ locales }: Mod, text: string, locale: string): string =>
  lookUp(locales, text, locale) ?? text;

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
  readonly #budget = make("p", { part: "note budget" });
  readonly #warnings = make("p", { part: "note warnings" });
  readonly #switch = makeSwitch();
  readonly #settings = button("open-settings", "Settings", () => this.#toggleSettings());
  readonly #remove = button("remove", "Remove", () => this.#ask(true));
  readonly #keep = button("keep", "Keep", () => this.#ask(false));
  readonly #question = make("div", { part: "note question", role: "group", hidden: "" });
  readonly #formSlot = make("div", { role: "group", "aria-labelledby": this.#name.id });
  readonly #actions: RowActions;
  #shown: { entry: ModEntry; locale: string } | undefined;
  /** Made when it is first opened, so that a long list stays light. */
  #form: Form | undefined;
  #isOpen = false;
  #switching = 0;

  constructor(actions: RowActions) {
    this.#actions = actions;
    const title = make("p", { class: "title" }, this.#name, " ", this.#version);
    const about = make("div", { class: "about" }, title, this.#authors, this.#description);
    const buttons = make("div", { class: "actions" }, this.#settings, this.#remove, this.#switch);
    const head = make("div", { class: "head" }, make("div", { class: "summary" }, this.#icon, about), buttons);
    this.element.append(head, this.#question, this.#skipped, this.#budget, this.#warnings, this.#formSlot);

    const words = make("span", { id: newId() }, "Remove this mod and its settings?");
    this.#question.setAttribute("aria-labelledby", words.id);
    this.#question.append(words, button("confirm", "Yes, remove", actions.remove), this.#keep);
    this.#question.addEventListener("keydown", (event) => {
      if (event.key !== "Escape") return;
      event.preventDefault();
      this.#ask(false);
    });
    this.#switch.addEventListener("change", async () => {
      this.#switching++;
      await actions.setEnabled(this.#switch.checked);
      this.#switching--;
      this.#renderAgain();
    });
  }

  render(entry: ModEntry, locale: string): void {
    const { mod, source, enabled, skipped, warnings } = entry;
    const old = this.#shown?.entry.mod;
    this.#shown = { entry, locale };
    if (old?.hash !== mod.hash) this.#showIcon(mod);
    if (this.#form && JSON.stringify(old?.schema) !== JSON.stringify(mod.schema)) this.#form = undefined;

    const translate = (text: string) => translated(mod, text, locale);
    const name = translate(mod.name);
    const authors = mod.authors.length > 0 ? `by ${mod.authors.join(", ")}` : "";
    const fault = skipped?.reason === "disabled" ? null : skipped;
    this.element.part.toggle("off", !enabled || fault !== null);
    setText(this.#initial, [...name][0]?.toUpperCase() ?? "");
    setText(this.#name, name);
    setText(this.#version, mod.version ?? "");
    setText(this.#authors, [authors, SOURCES[source]].filter(Boolean).join(" · "));
    setText(this.#description, translate(mod.description ?? ""));
    setText(this.#skipped, fault ? `Not loaded. ${fault.message}` : "");
    setText(this.#warnings, warnings.join("\n"));

    this.#switch.hidden = source === "game";
    this.#switch.ariaLabel = name;
    if (this.#switching === 0) this.#switch.checked = enabled;
    this.#remove.hidden = source !== "installed";
    this.#remove.ariaLabel = `Remove ${name}`;
    // The library cannot check the settings of a mod that does not load.
    this.#settings.hidden = fault !== null || Object.keys(mod.schema.properties).length === 0;
    this.#settings.ariaLabel = `Settings of ${name}`;
    this.#settings.ariaExpanded = String(this.#isOpen);

    const hasForm = this.#isOpen && !this.#settings.hidden;
    if (hasForm) this.#form ??= new Form(mod.schema, this.#actions);
    this.#form?.render(entry, translate);
    this.#formSlot.hidden = !hasForm;
    setChildren(this.#formSlot, this.#form ? [this.#form.element] : []);
  }

  showBudget(spent: ReadonlySet<string>): void {
    const entry = this.#shown?.entry;
    setText(this.#budget, entry && !entry.skipped && spent.has(entry.mod.id) ? OVER_BUDGET : "");
  }

  /** Hides the row unless it has these words, which are in lower case. */
  filter(words: string): void {
    const texts = [this.#name, this.#authors, this.#description].map(({ textContent }) => textContent);
    this.element.hidden = ![this.#shown?.entry.mod.id, ...texts].join("\n").toLowerCase().includes(words);
  }

  #renderAgain(): void {
    if (this.#shown) this.render(this.#shown.entry, this.#shown.locale);
  }

  #toggleSettings(): void {
    this.#isOpen = !this.#isOpen;
    this.#renderAgain();
  }

  #ask(isAsking: boolean): void {
    this.#question.hidden = !isAsking;
    (isAsking ? this.#keep : this.#remove).focus();
  }

  async #showIcon(mod: Mod): Promise<void> {
    this.#icon.replaceChildren(this.#initial);
    const asset = mod.assets.get(mod.icon ?? "");
    const canvas = asset && (await drawIcon(asset));
    if (canvas && this.#shown?.entry.mod.hash === mod.hash) this.#icon.replaceChildren(canvas);
  }
}
