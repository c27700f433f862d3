export type Child = Node | string | null | undefined | false;
type Attributes = Readonly<Record<string, string | number | boolean | undefined>>;

function fill<Made extends Element>(made: Made, attributes: Attributes, children: Child[]): Made {
  for (const [name, value] of Object.entries(attributes))
    if (value !== undefined && value !== false) made.setAttribute(name, value === true ? "" : String(value));
  made.append(...children.filter((child): child is Node | string => Boolean(child)));
  return made;
}

/** Strings become text nodes, so nothing that a user wrote is ever read as markup. */
export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
) {
  return fill(document.createElement(tag), attributes, children);
}

export function svg(tag: keyof SVGElementTagNameMap, attributes: Attributes = {}, ...children: Child[]): SVGElement {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function button(label: string, onClick: () => void, attributes: Attributes = {}): HTMLButtonElement {
  const made = h("button", { type: "button", ...attributes }, label);
  made.addEventListener("click", onClick);
  return made;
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
  details.addEventListener("toggle", () => fill(details, {}, content()), { once: true });
  return details;
}

export interface Notice {
  readonly element: HTMLElement;
  say(tone: "good" | "warn" | "bad", ...lines: string[]): void;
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

export function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
