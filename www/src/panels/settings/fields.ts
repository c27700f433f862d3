// Controls built from a JSON Schema. The core judges each value, and its message appears under the control.

import { formatNumber, parseNumber, sliderOf } from "hitwire/mods/element";
import { cssColor } from "hitwire/view";
import { type Child, h } from "../../dom.ts";
import { childOf, choicesOf, descriptionOf, isNamed, type Path, type Schema, valueAt, variants } from "../schema.ts";
import { isRecord, same, words } from "../text.ts";
import { fold, uniqueId } from "../widgets.ts";

export interface Form {
  read(path: Path): unknown;
  write(path: Path, value: unknown): Promise<void>;
  /** Each brings one control up to date. */
  readonly refreshers: (() => void)[];
}

interface Control {
  readonly input: HTMLInputElement | HTMLSelectElement;
  readonly slider?: HTMLInputElement;
  /** Throws, in words for the user, if what is typed is no value. */
  get(): unknown;
  set(value: unknown): void;
}

const TWENTIETHS = Array.from({ length: 20 }, (_, index) => index + 1);
/** Dense at the low end, where the original chances lie. */
const PERCENT_STOPS = [0, 0.01, 0.05, 0.1, 0.25, 0.5, 1, 2, ...TWENTIETHS.map((step) => step * 5)];
const FRACTION_STOPS = [0, ...TWENTIETHS.map((step) => step / 20)];

/** A schema's slider, as the values of its stops. */
function stopsOf({ type, minimum, maximum, "x-step": step }: Schema): number[] | undefined {
  if (!step && !minimum && maximum === 100) return PERCENT_STOPS;
  if (!step && !minimum && maximum === 1) return FRACTION_STOPS;
  const slider = step ? sliderOf({ type, minimum, maximum, "x-step": step }) : null;
  const length = slider ? Math.floor((Number(slider.max) - Number(slider.min)) / Number(slider.step) + 1e-9) + 1 : 0;
  if (length < 2 || length > 1001) return undefined;
  return Array.from({ length }, (_, index) => Number((Number(minimum) + index * Number(step)).toPrecision(12)));
}

/** A text field, as a number field drops the comma of "0,5" without a word. */
function numberControl(schema: Schema, label: string): Control {
  const inputmode = (schema.minimum ?? -1) >= 0 && "decimal";
  const input = h("input", { type: "text", class: "number", inputmode, autocomplete: "off" });
  const get = () => parseNumber(schema.maximum === 100 ? input.value.replace(/%\s*$/, "") : input.value);
  const stops = stopsOf(schema);
  const slider = stops && h("input", { type: "range", max: stops.length - 1, "aria-label": `${label}, slider` });
  const set = (value: unknown) => {
    input.value = formatNumber(value);
    if (!stops || !slider) return;
    slider.valueAsNumber = stops.findLastIndex((stop) => stop <= Number(value));
    slider.ariaValueText = input.value;
  };
  slider?.addEventListener("input", () => set(stops?.[slider.valueAsNumber]));
  return { input, slider, get, set };
}

function controlFor(schema: Schema, value: unknown, label: string): Control {
  if (isNamed(schema, "Color")) {
    const input = h("input", { type: "color" });
    const get = () => Number.parseInt(input.value.slice(1), 16);
    return { input, get, set: (rgb) => Object.assign(input, { value: cssColor(Number(rgb)) }) };
  }
  if (typeof value === "number") return numberControl(variants(schema)[0] ?? {}, label);
  if (typeof value === "boolean") {
    const input = h("input", { type: "checkbox", role: "switch" });
    return { input, get: () => input.checked, set: (checked) => Object.assign(input, { checked }) };
  }
  const options = choicesOf(schema).map(({ value }) => h("option", {}, value));
  const input = options.length ? h("select", {}, ...options) : h("input", { type: "text", spellcheck: "false" });
  if (!Array.isArray(value)) return { input, get: () => input.value, set: (value) => Object.assign(input, { value }) };
  const get = () => input.value.split(",").flatMap((item) => item.trim() || []);
  return { input, get, set: (items) => Object.assign(input, { value: (items as string[]).join(", ") }) };
}

/** Backticks in a description mark code. */
function prose(text: string): Child[] {
  return text.split("`").map((part, index) => (index % 2 ? h("code", {}, part) : part));
}

function field(form: Form, path: Path, schema: Schema, label: string): HTMLElement {
  let seen = form.read(path);
  const control = controlFor(schema, seen, label);
  const { input, slider } = control;
  const id = uniqueId();
  const problem = h("p", { class: "problem", id: `${id}-problem`, "aria-live": "polite" });
  const about = h("p", { class: "about", id: `${id}-about` }, ...prose(descriptionOf(schema) ?? ""));
  Object.assign(input, { id, name: path.join(".") });
  input.setAttribute("aria-describedby", `${about.id} ${problem.id}`);

  const report = (message: string) => {
    problem.textContent = message;
    input.ariaInvalid = String(message !== "");
  };
  let isTyped = false;
  async function commit(): Promise<void> {
    isTyped = false;
    try {
      const value = control.get();
      await form.write(path, value);
      control.set(value);
      report("");
    } catch (error) {
      const kept = typeof seen === "number" ? ` It is still ${formatNumber(seen)}.` : "";
      report((error as Error).message + kept);
      if (document.activeElement === input) problem.scrollIntoView({ block: "nearest" });
    }
  }
  control.set(seen);
  // Not at each key, or the 15 on the way to 150 would be in force.
  input.addEventListener("change", commit);
  // A value that is typed again as it was sends no `change`, and yet is meant for the other scenes too.
  input.addEventListener("input", () => {
    isTyped = true;
  });
  input.addEventListener("keyup", (event) => isTyped && (event as KeyboardEvent).key === "Enter" && commit());
  input.addEventListener("blur", () => isTyped && commit());
  slider?.addEventListener("change", commit);
  form.refreshers.push(() => {
    const value = form.read(path);
    // What is being typed stays, unless this very setting was changed.
    if (same(value, seen)) return;
    seen = value;
    control.set(value);
    report("");
  });
  const kind = input.type === "text" && typeof seen !== "number" ? "field wide" : "field";
  return h("div", { class: kind }, h("label", { for: id }, label), input, slider, about, problem);
}

/** The controls for what is at a path. Nested objects are folded. */
export function fieldsOf(form: Form, path: Path, schema: Schema): HTMLElement[] {
  const holder = form.read(path);
  const declared = variants(schema)[0]?.properties;
  return Object.entries(holder as object).flatMap(([name, value]) => {
    const key = Array.isArray(holder) ? Number(name) : name;
    const child = childOf(schema, key);
    const here = [...path, key];
    const label = declared
      ? (child.title ?? words(name))
      : typeof key === "string"
        ? key
        : String(valueAt(value, ["name"]));
    const item = childOf(child, 0);
    if (isNamed(item, "Color"))
      return [0, 1].map((index) => field(form, [...here, index], { ...item, description: "" }, `Colour ${index + 1}`));
    if (typeof value !== "object" || item.type === "string") return field(form, here, child, label);
    if (isRecord(value) && Object.keys(value).length === 0) return [];
    const about = declared && child.description && h("p", { class: "about" }, ...prose(child.description));
    return fold([label], () => [about, ...fieldsOf(form, here, child)]);
  });
}
