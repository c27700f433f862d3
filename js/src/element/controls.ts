// The inputs for each type of setting.
import type { SettingSchema } from "../mods/types.js";
import { make, setText } from "./dom.js";
import { describeRange, formatNumber, parseNumber, sliderOf } from "./numbers.js";
import { WORDS } from "./words.js";

export type Translate = (text: string) => string;

/** What a control tells its field. */
export interface Edits {
  /** The player has begun a change, which must not be drawn over. */
  begin(): void;
  /** They have finished it. `read` throws if it is no value. */
  commit(read: () => unknown): void;
  cancel(): void;
  readonly isOpen: boolean;
}

export interface Control {
  /** The one that the label names. */
  readonly input: HTMLElement;
  readonly nodes: readonly HTMLElement[];
  show(value: unknown, translate: Translate): void;
}

export const makeSwitch = (): HTMLInputElement => make("input", { type: "checkbox", role: "switch", part: "switch" });

function switchControl(edits: Edits): Control {
  const input = makeSwitch();
  input.addEventListener("change", () => edits.commit(() => input.checked));
  function show(value: unknown): void {
    input.checked = Boolean(value);
  }
  return { input, nodes: [input], show };
}

function choiceControl(words: readonly string[], edits: Edits): Control {
  const input = make("select", { part: "input" }, ...words.map((value) => make("option", { value })));
  input.addEventListener("change", () => edits.commit(() => input.value));
  function show(value: unknown, translate: Translate): void {
    for (const option of input.options) setText(option, translate(option.value));
    input.value = String(value);
  }
  return { input, nodes: [input], show };
}

const TYPED = { part: "input", autocomplete: "off", spellcheck: "false" };

function textControl(
  edits: Edits,
  parse: (text: string) => unknown,
  input: HTMLElement & { value: string } = make("input", { type: "text", ...TYPED }),
): Control & { input: typeof input } {
  const commit = () => edits.isOpen && edits.commit(() => parse(input.value));
  input.addEventListener("input", () => edits.begin());
  input.addEventListener("keydown", (event) => {
    if (event.isComposing) return;
    if (event.key === "Enter" && input.localName === "input") commit();
    if (event.key !== "Escape" || !edits.isOpen) return;
    event.preventDefault();
    edits.cancel();
  });
  // Not "change", which also comes when the player turns to another window, or the input leaves the page.
  input.addEventListener("blur", () =>
    queueMicrotask(() => input.isConnected && (input.getRootNode() as ShadowRoot).activeElement !== input && commit()),
  );
  function show(value: unknown): void {
    if (input.value !== String(value ?? "")) input.value = String(value ?? "");
  }
  return { input, nodes: [input], show };
}

function numberControl(schema: SettingSchema, edits: Edits): Control {
  const { input, show: showText } = textControl(edits, parseNumber);
  const show = (value: unknown): void => showText(formatNumber(value ?? ""), String);
  input.className = "number";
  // A phone's decimal keypad has no minus.
  if ((schema.minimum ?? schema.exclusiveMinimum ?? -1) >= 0) input.inputMode = "decimal";
  const range = sliderOf(schema);
  if (!range) return { input, nodes: [make("span", { class: "dim" }, describeRange(schema)), input], show };
  const slider = make("input", { type: "range", part: "slider", title: describeRange(schema), ...range });
  slider.addEventListener("input", () => {
    edits.begin();
    show(slider.value);
  });
  // A slider that is dragged back to where it was sends no "change".
  for (const type of ["change", "pointerup"])
    slider.addEventListener(type, () => edits.isOpen && edits.commit(() => parseNumber(input.value)));
  function showBoth(value: unknown): void {
    show(value);
    slider.value = String(value);
  }
  return { input, nodes: [slider, input], show: showBoth };
}

/** A fixed number of colours, each 0xRRGGBB or "#rrggbb". */
function colorsControl(count: number, edits: Edits): Control {
  const nodes = Array.from({ length: count }, (_, index) =>
    make("input", { type: "color", part: "color", title: WORDS.color(index + 1) }),
  );
  for (const input of nodes)
    input.addEventListener("change", () => edits.commit(() => nodes.map(({ value }) => value)));
  function show(colors: unknown): void {
    for (const [index, input] of nodes.entries()) {
      const color = (colors as unknown[] | undefined)?.[index];
      input.value = typeof color === "string" ? color : `#${Number(color).toString(16).padStart(6, "0")}`;
    }
  }
  return { input: nodes[0], nodes, show };
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text.trim() || "{}");
  } catch {
    throw new Error(WORDS.notJson);
  }
}

/** For a table whose keys are the player's to choose, such as Shape Changer's forms. */
function jsonControl(edits: Edits): Control {
  const box = make("textarea", TYPED);
  const text = textControl(edits, parseJson, box);
  function show(value: unknown): void {
    text.show(JSON.stringify(value, null, 2), String);
    box.rows = Math.min(box.value.split("\n").length, 12);
  }
  return { ...text, show };
}

export function controlOf(schema: SettingSchema, edits: Edits): Control {
  const types = [schema.type].flat();
  if (schema.enum) return choiceControl(schema.enum, edits);
  if (types.includes("boolean")) return switchControl(edits);
  if (types.includes("number") || types.includes("integer")) return numberControl(schema, edits);
  if ((schema.items as SettingSchema | undefined)?.$ref === "#/$defs/Color")
    return colorsControl(Number(schema.maxItems), edits);
  return types.includes("object") || types.includes("array") ? jsonControl(edits) : textControl(edits, String);
}
