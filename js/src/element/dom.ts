// Nodes are made once and changed in place, which is what keeps focus, selections and half-typed text.

/** Makes an element. Strings among its children are text, never markup. */
export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Readonly<Record<string, string>> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

export function button(part: string, label: string, onClick: () => void): HTMLButtonElement {
  const element = make("button", { type: "button", part: `button ${part}` }, label);
  element.addEventListener("click", onClick);
  return element;
}

/** Leaves the same text alone, or a live region would say it again. */
export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

/** Makes these the children. It moves as few as it can, as a node that moves loses focus. */
export function setChildren(parent: Element, children: readonly Element[]): void {
  const wanted = new Set(children);
  for (const child of [...parent.children]) if (!wanted.has(child)) child.remove();
  let next = parent.firstElementChild;
  for (const child of children) {
    if (child === next) next = child.nextElementSibling;
    else parent.insertBefore(child, next);
  }
}

let lastId = 0;
export const newId = (): string => `id${++lastId}`;

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** The browser reads a download's address some time after the click. */
const DOWNLOAD_MS = 60_000;

export function save(name: string, type: string, contents: string | Uint8Array): void {
  const href = URL.createObjectURL(new Blob([contents as BlobPart], { type }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}
