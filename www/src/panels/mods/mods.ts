// The Mods panel: the scene's packs and the user's mods, of which one is open.
import { h } from "../../dom.ts";
import { attempt } from "../news.ts";
import { recall, remember } from "../place.ts";
import { button, labelled, picker, setOptions } from "../widgets.ts";
import type { Workshop } from "../workshop.ts";
import { Chips } from "./chips.ts";
import { Desk } from "./desk.ts";
import { EXAMPLES, newPack } from "./examples.ts";
import { createGive } from "./give.ts";
import "./mods.css";
import { configPage } from "./pages.ts";
import { Project } from "./project.ts";
import { Sheet } from "./sheet.ts";

const WELCOME =
  "Make a mod, or start from an example or from one of the scene's packs. It works in the fight as you type, and this browser keeps it.";

/** Chooses the language of the mods' texts in the fight. It is hidden while no mod has a translation. */
function createLanguages(workshop: Workshop): HTMLElement {
  const select = h("select");
  const element = labelled("Show the fight in", select);
  select.addEventListener("change", () => {
    const locale = select.value || undefined;
    attempt(workshop, () => workshop.change(() => workshop.notebook.set(["locale"], locale)));
  });
  function show(): void {
    const chosen = workshop.notebook.text(["locale"]) ?? "";
    const locales = workshop.composed.mods.flatMap(({ locales }) => Object.keys(locales));
    setOptions(
      select,
      [...new Set(["", ...locales, chosen])].map((locale) => [locale, locale || "The browser's language"]),
    );
    select.value = chosen;
    element.hidden = locales.length === 0;
  }
  workshop.onChange(show);
  show();
  element.classList.add("language");
  return element;
}

/** Returns a function that opens a mod. */
export function mountMods(panel: HTMLElement, workshop: Workshop, open: (files: File[]) => void): (id: string) => void {
  const { library, notebook, session } = workshop;
  const chips = new Chips<Desk | "config">("Mods", choose);
  const welcome = h("p", { class: "welcome" }, WELCOME);
  const slot = h("div", { class: "slot" });
  const shelf = h("select", { "aria-label": "Example" });
  const give = createGive(workshop);
  let desks: Desk[] = [];
  let config: { sceneId: string; sheet: Sheet } | undefined;
  let shown: Desk | "config" = "config";
  /** The last mod to turn up by itself: one that an undo brought back, or that another tab renamed. */
  let arrival: Desk | undefined;
  const deskOf = (id: string | null) => desks.find(({ project }) => project.mod.id === id);

  function choose(chosen: Desk | "config"): void {
    [shown, arrival] = [chosen, undefined];
    update();
  }

  function showMod(id: string): void {
    choose(deskOf(id) ?? shown);
  }

  function add(id: string, text: string): Promise<void> {
    return attempt(workshop, async () => {
      await workshop.change(async () => {
        // A second click, or another tab, may have made it already.
        if (workshop.isOwn(id)) return;
        await library.install({ "pack.json": text });
        notebook.erase("switch", id);
      });
      showMod(id);
      chips.focus(shown);
    });
  }

  function addNew(): void {
    let number = 1;
    const idOf = () => (number === 1 ? "my-mod" : `my-mod-${number}`);
    while (deskOf(idOf())) number++;
    void add(idOf(), newPack(idOf(), number === 1 ? "My mod" : `My mod ${number}`));
  }

  function addExample(): void {
    const example = EXAMPLES.find(({ id }) => id === shelf.value);
    if (example) void add(example.id, example.text);
    else shelf.focus();
  }

  function followMods(): void {
    const kept = workshop.packs.map((mod) => {
      const desk = deskOf(mod.id) ?? new Desk(new Project(workshop, mod));
      desk.project.mod = mod;
      return desk;
    });
    for (const desk of desks) if (!kept.includes(desk)) desk.dispose();
    arrival = kept.find((desk) => !desks.includes(desk) && workshop.isOwn(desk.project.mod.id)) ?? arrival;
    desks = kept;
    if (shown === "config" || !desks.includes(shown)) shown = desks.find((desk) => desk === arrival) ?? "config";
    if (config && config.sceneId !== session.scene.id) {
      config.sheet.dispose();
      config = undefined;
    }
  }

  function chipOf(desk: Desk) {
    const { mod, isOn, hasDraft } = desk.project;
    const isLoaded = workshop.composed.resolved.loaded.includes(mod);
    const note = hasDraft ? " (draft)" : isOn ? (isLoaded ? "" : " (not loaded)") : " (off)";
    return { item: desk, label: mod.id + note, state: workshop.isOwn(mod.id) ? "own" : "" };
  }

  function contents(): HTMLElement {
    if (shown === "config") {
      config ??= { sceneId: session.scene.id, sheet: new Sheet(workshop, configPage(workshop)) };
      config.sheet.follow();
      return config.sheet.element;
    }
    shown.show();
    give.show(shown.project.mod.id);
    if (give.element.parentNode !== shown.giveSlot) shown.giveSlot.append(give.element);
    return shown.element;
  }

  function update(): void {
    const hadFocus = panel.contains(document.activeElement);
    followMods();
    const isDraft = notebook.under("draft", ":config", session.scene.id).length > 0;
    chips.show([{ item: "config", label: isDraft ? "Config (draft)" : "Config" }, ...desks.map(chipOf)], shown);
    const element = contents();
    if (slot.firstChild !== element) slot.replaceChildren(element);
    const offered = EXAMPLES.filter(({ id }) => !deskOf(id));
    setOptions(shelf, [["", "An example…"], ...offered.map(({ id, about }) => [id, `${id}: ${about}`] as const)]);
    welcome.hidden = shown !== "config" || desks.some(({ project }) => workshop.isOwn(project.mod.id));
    remember("mod", shown === "config" ? "" : shown.project.mod.id);
    if (hadFocus && !document.activeElement?.closest("[role=tabpanel]")?.contains(slot)) chips.focus(shown);
  }

  const starts = h(
    "div",
    { class: "row starts" },
    button("New mod", addNew, { class: "lead" }),
    ...picker("Open…", open, { multiple: true, accept: ".zip,.json,.cfg" }),
    shelf,
    button("Add", addExample, { "aria-label": "Add the example" }),
  );
  panel.replaceChildren(welcome, starts, chips.element, slot, createLanguages(workshop));
  workshop.onChange(update);
  followMods();
  const last = recall("mod");
  choose(last === "" ? "config" : (deskOf(last) ?? shown));
  return showMod;
}
