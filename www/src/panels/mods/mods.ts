import { h } from "../../dom.ts";
import { messagesOf } from "../text.ts";
import { button, createNotice, labelled, setOptions } from "../widgets.ts";
import type { Workshop } from "../workshop.ts";
import { LIBRARY, STARTER_PACK } from "./library.ts";
import "./mods.css";
import { Sheet } from "./sheet.ts";

export function createMods(workshop: Workshop): HTMLElement[] {
  const config = new Sheet(workshop, null, update);
  let sheets = [config];
  let shown = config;
  const notice = createNotice();
  const chips = new Map<Sheet, HTMLButtonElement>();
  const files = h("div", { class: "row files", role: "group", "aria-label": "Files" });
  const desk = h("div", { class: "desk" });
  const shelf = h("select");
  const remove = button("Remove", removeShown, { title: "Take the open pack out of the fight" });
  const starter = button("Add a starter pack: set yourself ablaze", () => add(STARTER_PACK.id), { class: "lead" });
  const isLoaded = (id: string | null) => workshop.config.packs.some((pack) => pack.id === id);

  /** A pack that was edited here outlives its scene, and takes the place of the example with its id. */
  function onShelf(): typeof LIBRARY {
    const own = [...workshop.written].map(([id, { text }]) => ({ id, text, about: "as you left it" }));
    return [...own, ...LIBRARY.filter(({ id }) => !workshop.written.has(id))].filter(({ id }) => !isLoaded(id));
  }

  function attempt(change: () => void): void {
    try {
      change();
      notice.clear();
    } catch (error) {
      notice.say("bad", ...messagesOf(error));
    }
  }

  function show(sheet: Sheet): void {
    shown = sheet;
    update();
  }

  function add(id: string): void {
    attempt(() => {
      const entry = onShelf().find((pack) => pack.id === id);
      if (entry) workshop.putPack(entry.text, null);
      show(sheets.find((sheet) => sheet.id === id) ?? shown);
      chips.get(shown)?.focus();
    });
  }

  function removeShown(): void {
    const sheet = shown;
    attempt(() => {
      if (sheet.id !== null) workshop.removePack(sheet.id);
      sheet.isDraft = false;
      update();
      chips.get(shown)?.focus();
    });
  }

  function update(): void {
    // A sheet that is applying itself may be changing its id, and calls again when it is done.
    if (sheets.some(({ isApplying }) => isApplying)) return;
    for (const sheet of sheets.filter((one) => one !== config && !one.isDraft && !isLoaded(one.id))) {
      sheet.dispose();
      chips.get(sheet)?.remove();
      chips.delete(sheet);
      sheets = sheets.filter((other) => other !== sheet);
    }
    for (const { id } of workshop.config.packs)
      if (!sheets.some((sheet) => sheet.id === id)) sheets.push(new Sheet(workshop, id, update));
    if (!sheets.includes(shown)) shown = config;
    for (const sheet of sheets) {
      sheet.follow();
      const chip = chips.get(sheet) ?? files.appendChild(button("", () => show(sheet)));
      chips.set(sheet, chip);
      chip.textContent = (sheet.id ?? "Config") + (sheet.isDraft ? " (draft)" : "");
      chip.ariaPressed = String(sheet === shown);
    }
    if (desk.firstChild !== shown.element) desk.replaceChildren(shown.element);
    const offered = onShelf().map(({ id, about }) => [id, `${id}: ${about}`] as const);
    setOptions(shelf, offered);
    remove.disabled = shown === config;
    starter.hidden = isLoaded(STARTER_PACK.id) || workshop.written.has(STARTER_PACK.id);
  }

  workshop.onChange(update);
  update();
  const adding = button("Add", () => add(shelf.value));
  return [
    starter,
    h("div", {}, h("div", { class: "row" }, labelled("More packs", shelf), adding), notice.element),
    h("div", { class: "row open-files" }, files, remove),
    desk,
  ];
}
