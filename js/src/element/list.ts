// The editors of settings that hold others: a group of named ones, and a list of such groups.

import { titleOf } from "../mods/title.js";
import type { SettingSchema, Settings } from "../mods/types.js";
import type { Translate } from "./controls.js";
import { button, make, newId, setChildren, setText } from "./dom.js";
import { Field, reasonOf } from "./field.js";
import { WORDS } from "./words.js";

/** Stores what `change` makes of a value as it is when its turn comes; or nothing, if it gives nothing. */
export type Update<Value> = (change: (old: Value) => Value | undefined) => Promise<void>;

/** Follows a `$ref`. */
export type Definitions = (schema: SettingSchema) => SettingSchema;

/** Named settings. The change that it gives `update` holds only the one that was edited. */
export class Group {
  readonly #editors = new Map<string, Field | List>();

  constructor({ properties = {} }: SettingSchema, definitions: Definitions, update: Update<Settings>) {
    for (const [key, given] of Object.entries(properties as Record<string, SettingSchema>)) {
      const schema: SettingSchema = { title: titleOf(key), ...definitions(given) };
      const item = schema.items ? definitions(schema.items as SettingSchema) : undefined;
      const updateOne = <Value>(change: (old: Value) => unknown) =>
        update((old) => {
          const value = change(old[key] as Value);
          return value === undefined ? undefined : { [key]: value };
        });
      const editor = item?.properties
        ? new List(schema, item, definitions, updateOne)
        : new Field(schema, (value, isLatest) => updateOne(() => (isLatest() ? value : undefined)));
      this.#editors.set(key, editor);
    }
  }

  get elements(): HTMLElement[] {
    return [...this.#editors.values()].map(({ element }) => element);
  }

  render(values: Settings, translate: Translate): void {
    for (const [key, editor] of this.#editors) editor.render(values[key], translate);
  }

  cancel(): void {
    for (const editor of this.#editors.values()) editor.cancel();
  }
}

interface Item {
  readonly element: HTMLElement;
  readonly title: HTMLElement;
  readonly remove: HTMLElement;
  readonly group: Group;
}

/** A new item, under a name that no other has. */
function newItem(items: readonly Settings[]): Settings {
  let position = items.length + 1;
  while (items.some(({ name }) => name === WORDS.item(position))) position++;
  return { name: WORDS.item(position) };
}

class List {
  readonly #label = make("p", { part: "label", id: newId() });
  readonly #hint = make("p", { part: "hint" });
  readonly #error = make("p", { part: "field-error", role: "alert" });
  readonly #slots = make("div");
  readonly #add = button("add-item", WORDS.addItem, () => this.#change((items) => [...items, newItem(items)]));
  readonly element = make("div", { part: "field items", role: "group", "aria-labelledby": this.#label.id });
  readonly #schema: SettingSchema;
  readonly #makeGroup: (index: number) => Group;
  readonly #update: Update<readonly Settings[]>;
  readonly #items: Item[] = [];

  constructor(
    schema: SettingSchema,
    item: SettingSchema,
    definitions: Definitions,
    update: Update<readonly Settings[]>,
  ) {
    this.#schema = schema;
    this.#update = update;
    this.#makeGroup = (index) =>
      new Group(item, definitions, (change) =>
        update((items) => {
          const changed = items[index] && change(items[index]);
          return changed && items.map((old, at) => (at === index ? { ...old, ...changed } : old));
        }),
      );
    this.element.append(this.#label, this.#hint, this.#slots, this.#error, this.#add);
  }

  render(value: unknown, translate: Translate): void {
    const values: readonly Settings[] = Array.isArray(value) ? value : [];
    setText(this.#label, translate(this.#schema.title ?? ""));
    setText(this.#hint, translate(this.#schema.description ?? ""));
    this.#items.splice(values.length);
    for (const [index, one] of values.entries()) {
      this.#items[index] ??= this.#makeItem(index);
      const { title, remove, group } = this.#items[index];
      const name = String(one.name || WORDS.item(index + 1));
      setText(title, name);
      remove.ariaLabel = WORDS.removeNamed(name);
      group.render(one, translate);
    }
    setChildren(
      this.#slots,
      this.#items.map(({ element }) => element),
    );
  }

  cancel(): void {
    setText(this.#error, "");
    for (const { group } of this.#items) group.cancel();
  }

  #makeItem(index: number): Item {
    const [title, group] = [make("summary"), this.#makeGroup(index)];
    const element = make("details", { part: "item" }, title, ...group.elements);
    const remove = button("remove-item", WORDS.remove, () => {
      // The next item moves up into this one's place, where a second click would remove it too.
      element.open = false;
      this.#add.focus();
      this.#change((items) => items.filter((_, at) => at !== index));
    });
    element.append(remove);
    return { element, title, remove, group };
  }

  #change(change: (items: readonly Settings[]) => readonly Settings[]): void {
    this.cancel();
    this.#update(change).catch((error) => setText(this.#error, reasonOf(error)));
  }
}
