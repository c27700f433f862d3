import type { SettingSchema } from "../mods/types.js";
import { type Control, controlOf, type Edits, type Translate } from "./controls.js";
import { make, messageOf, newId, setText } from "./dom.js";
import { formatNumber } from "./numbers.js";
import { WORDS } from "./words.js";

/** Stores a value, unless a later one has taken its place by the time that its turn comes. */
export type Save = (value: unknown, isLatest: () => boolean) => Promise<void>;

/** The library names a setting by its key and its mod's id, which a player has never seen. */
export const reasonOf = (error: unknown): string =>
  messageOf(error).replace(/^The setting \S+ of ".*?" (.*)/s, (_, reason) => WORDS.refused(reason));

/** One setting. It shows the value in force, except while the player's own edit is unfinished, on its way or refused. */
export class Field implements Edits {
  readonly element = make("div", { part: "field" });
  readonly #label = make("label", { part: "label", id: newId() });
  readonly #hint = make("p", { part: "hint", id: newId() });
  readonly #error = make("p", { part: "field-error", id: newId(), role: "alert" });
  readonly #schema: SettingSchema;
  readonly #save: Save;
  readonly #control: Control;
  #edit: { isOpen: boolean } | undefined;
  #stored: unknown;
  #translate: Translate = String;

  constructor(schema: SettingSchema, save: Save) {
    this.#schema = schema;
    this.#save = save;
    this.#control = controlOf(schema, this);
    const nodes = this.#control.nodes;
    for (const input of nodes.filter(({ localName }) => localName !== "span")) {
      input.setAttribute("aria-labelledby", this.#label.id);
      input.setAttribute("aria-describedby", `${this.#error.id} ${this.#hint.id}`);
    }
    this.#label.htmlFor = this.#control.input.id = newId();
    const about = make("div", { class: "about" }, this.#label, this.#hint);
    this.element.append(about, make("div", { class: "control" }, ...nodes), this.#error);
  }

  render(value: unknown, translate: Translate): void {
    setText(this.#label, translate(this.#schema.title ?? ""));
    setText(this.#hint, translate(this.#schema.description ?? ""));
    [this.#stored, this.#translate] = [value ?? this.#schema.default, translate];
    if (!this.#edit) this.#control.show(this.#stored, translate);
  }

  get isOpen(): boolean {
    return this.#edit?.isOpen ?? false;
  }

  begin(): void {
    this.#edit = { isOpen: true };
  }

  cancel(): void {
    this.#edit = undefined;
    this.#showError("");
    this.#control.show(this.#stored, this.#translate);
  }

  async commit(read: () => unknown): Promise<void> {
    const edit = { isOpen: false };
    this.#edit = edit;
    try {
      // Text that is still being typed takes the place of nothing.
      await this.#save(read(), () => this.#edit === edit || this.isOpen);
      if (this.#edit === edit) this.cancel();
    } catch (error) {
      if (this.#edit !== edit) return;
      // Typed text stays, to be corrected. A switch or a choice goes back.
      if (this.#control.input.matches("[type=text], textarea")) edit.isOpen = true;
      else this.cancel();
      const kept = typeof this.#stored === "number" ? ` ${WORDS.stillIs(formatNumber(this.#stored))}` : "";
      this.#showError(reasonOf(error) + kept);
    }
  }

  #showError(message: string): void {
    setText(this.#error, message);
    this.#control.input.setAttribute("aria-invalid", String(message !== ""));
  }
}
