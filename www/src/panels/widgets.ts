import { type Attributes, type Child, h, present } from "../dom.ts";

export function button(label: string, onClick: () => void, attributes: Attributes = {}): HTMLButtonElement {
  const made = h("button", { type: "button", ...attributes }, label);
  made.addEventListener("click", onClick);
  return made;
}

/** A button that asks for files, and its hidden input. */
export function picker(label: string, onPick: (files: File[]) => void, attributes: Attributes): HTMLElement[] {
  const input = h("input", { type: "file", hidden: true, ...attributes });
  input.addEventListener("change", () => {
    if (input.files?.length) onPick([...input.files]);
    // Or the same file could not be picked twice.
    input.value = "";
  });
  return [button(label, () => input.click()), input];
}

let ids = 0;
export const uniqueId = (): string => `panel-${ids++}`;

export function labelled(label: string, control: HTMLElement): HTMLElement {
  control.id ||= uniqueId();
  return h("div", { class: "labelled" }, h("label", { for: control.id }, label), control);
}

/** Leaves equal options alone, as replacing them would close an open list. */
export function setOptions(select: HTMLSelectElement, options: readonly (readonly [value: string, label: string])[]) {
  const shown = [...select.options].map(({ value, textContent }) => [value, textContent]);
  if (JSON.stringify(shown) === JSON.stringify(options)) return;
  const chosen = select.value;
  select.replaceChildren(...options.map(([value, label]) => h("option", { value }, label)));
  if (options.some(([value]) => value === chosen)) select.value = chosen;
}

/** A fold whose content is built when it is first opened. */
export function fold(summary: Child[], content: () => Child[]): HTMLDetailsElement {
  const details = h("details", {}, h("summary", {}, ...summary));
  details.addEventListener("toggle", () => details.append(...present(content())), { once: true });
  return details;
}

export type Tone = "good" | "warn" | "bad";

export interface Notice {
  readonly element: HTMLElement;
  say(tone: Tone, ...lines: string[]): void;
  clear(): void;
}

export function createNotice(): Notice {
  const element = h("div", { class: "notice", role: "status" });
  return {
    element,
    say(tone, ...lines) {
      element.dataset.tone = tone;
      element.replaceChildren(...lines.map((line) => h("p", {}, line)));
    },
    clear: () => element.replaceChildren(),
  };
}

export function download(name: string, contents: string | Uint8Array): void {
  const href = URL.createObjectURL(new Blob([contents as BlobPart], { type: "application/octet-stream" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
