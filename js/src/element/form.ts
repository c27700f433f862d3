import type { ModEntry, SettingSchema, Settings, SettingsSchema } from "../mods/types.js";
import type { Translate } from "./controls.js";
import { button, make } from "./dom.js";
import { Group } from "./list.js";
import { WORDS } from "./words.js";

export interface FormActions {
  /** Stores the settings that `change` makes of the mod as it is when its turn comes; or nothing, if it gives nothing. */
  save(change: (entry: ModEntry) => Settings | undefined): Promise<void>;
  reset(): void;
}

/** The settings of one mod. */
export class Form {
  readonly element: HTMLElement;
  readonly #group: Group;

  constructor(schema: SettingsSchema, { save, reset }: FormActions) {
    const definitions = ({ $ref, ...rest }: SettingSchema): SettingSchema => ({
      ...(typeof $ref === "string" && (schema.$defs as Record<string, SettingSchema>)[$ref.replace("#/$defs/", "")]),
      ...rest,
    });
    this.#group = new Group(schema, definitions, (change) =>
      save(({ settings, values }) => {
        const edit = change(values);
        return edit && { ...settings, ...edit };
      }),
    );
    const resetButton = button("reset", WORDS.reset, () => {
      this.#group.cancel();
      reset();
    });
    // Or leaving a field could show its error, which moves the button from under the pointer.
    resetButton.addEventListener("mousedown", (event) => event.preventDefault());
    this.element = make("div", { part: "settings" }, ...this.#group.elements, resetButton);
  }

  render({ mod, values }: ModEntry, translate: Translate): void {
    // A hint may name another setting by its `key`, which the form shows by its title.
    function titled(_: string, key: string): string {
      const title = mod.schema.properties[key]?.title;
      return `“${title ? translate(title) : key}”`;
    }
    this.#group.render(values, (text) => translate(text).replace(/`(\w+)`/g, titled));
  }
}
