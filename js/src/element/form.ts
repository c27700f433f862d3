import type { ModEntry, Settings, SettingsSchema } from "../mods/types.js";
import { hasControl, type Translate } from "./controls.js";
import { button, make } from "./dom.js";
import { Field } from "./field.js";

export interface FormActions {
  /** Stores what `change` makes of the settings as they are when its turn comes; or nothing, if it gives nothing. */
  save(change: (settings: Settings) => Settings | undefined): Promise<void>;
  reset(): void;
}

/** The settings of one mod. */
export class Form {
  readonly element: HTMLElement;
  readonly #fields = new Map<string, Field>();

  constructor({ properties }: SettingsSchema, { save, reset }: FormActions) {
    for (const [key, schema] of Object.entries(properties)) {
      if (!hasControl(schema)) continue;
      const field = new Field(key, schema, (value, isLatest) =>
        save((settings) => (isLatest() ? { ...settings, [key]: value } : undefined)),
      );
      this.#fields.set(key, field);
    }
    const fields = [...this.#fields.values()];
    const resetButton = button("reset", "Reset to defaults", () => {
      for (const field of fields) field.cancel();
      reset();
    });
    // Or leaving a field could show its error, which moves the button from under the pointer.
    resetButton.addEventListener("mousedown", (event) => event.preventDefault());
    this.element = make("div", { part: "settings" }, ...fields.map(({ element }) => element), resetButton);
  }

  render({ mod, settings, defaults }: ModEntry, translate: Translate): void {
    const values = { ...defaults, ...settings };
    // A hint may name another setting by its `key`, which the form shows by its title.
    function titled(whole: string, key: string): string {
      const title = mod.schema.properties[key]?.title;
      return title ? `“${translate(title)}”` : whole;
    }
    const reword = (text: string): string => translate(text).replace(/`(\w+)`/g, titled);
    for (const [key, field] of this.#fields) field.render(values[key], reword);
  }
}
