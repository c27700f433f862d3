// The Mods panel: the scene's packs and the user's mods, of which one is open.
import { h } from "../../dom.ts";
import { attempt } from "../news.ts";
import { recall, remember } from "../place.ts";
import { button, labelled, picker, setOptions } from "../widgets.ts";
import type { Workshop } from "../workshop.ts";
import { Chips } from "./chips.ts";
import { Desk } from "./desk.ts";
import { EXAMPLES } from "./examples.ts";
import { createGive } from "./give.ts";
import "./mods.css";
import { nameOfGame, openGame } from "../target.ts";
import { configPage } from "./pages.ts";
import { Project } from "./project.ts";
import { Sheet } from "./sheet.ts";
import { newMod, TEMPLATES, type Template } from "./templates.ts";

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

/** Says which game's description is open, and closes it. */
function createTarget(workshop: Workshop): HTMLElement {
  const words = h("span", { class: "about" });
  const close = () => attempt(workshop, () => workshop.change(() => workshop.notebook.erase("game")));
  const element = h("div", {}, words, button("Close game.json", close));
  function show(): void {
    const game = openGame(workshop.notebook);
    element.hidden = !game;
    words.textContent = game ? `Mods are checked for ${nameOfGame(game)}. ` : "";
  }
  workshop.onChange(show);
  show();
  return element;
}

export interface ModsPanel {
  showMod(id: string): void;
  /** Returns whether a mod is on show, to take it as a sprite. */
  takePicture(file: File): boolean;
}

export function mountMods(panel: HTMLElement, workshop: Workshop, open: (files: File[]) => void): ModsPanel {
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

  function add(id: string, files: Record<string, string>): Promise<void> {
    return attempt(workshop, async () => {
      await workshop.change(async () => {
        // A second click, or another tab, may have made it already.
        if (workshop.isOwn(id)) return;
        await library.install(files);
        notebook.erase("switch", id);
      });
      showMod(id);
      chips.focus(shown);
    });
  }

  function addNew(template: Template): void {
    const { id, files } = newMod(template);
    showKinds(false);
    const home = session.scenes.find(({ hasTables }) => hasTables);
    if (template.content && home) session.keeper.visit(home.id);
    void add(id, files);
  }

  function showKinds(isShown: boolean): void {
    kinds.hidden = !isShown;
    fresh.ariaExpanded = String(isShown);
  }

  function addExample(): void {
    const example = EXAMPLES.find(({ id }) => id === shelf.value);
    if (example) void add(example.id, { "pack.json": example.text });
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
    const note = hasDraft
      ? " (draft)"
      : isOn
        ? isLoaded
          ? workshop.isPassedOver(mod.id)
            ? " (not running)"
            : ""
          : " (not loaded)"
        : " (off)";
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

  const fresh = button("New mod", () => showKinds(fresh.ariaExpanded !== "true"), {
    class: "lead",
    "aria-expanded": "false",
  });
  const kinds = h(
    "div",
    { class: "row", role: "group", "aria-label": "Kind of mod", hidden: true },
    ...TEMPLATES.map((template) => button(template.label, () => addNew(template), { title: template.description })),
  );
  const starts = h(
    "div",
    { class: "row starts" },
    fresh,
    ...picker("Open…", open, { multiple: true, accept: ".zip,.json,.cfg" }),
    shelf,
    button("Add", addExample, { "aria-label": "Add the example" }),
  );
  panel.replaceChildren(welcome, starts, kinds, createTarget(workshop), chips.element, slot, createLanguages(workshop));
  workshop.onChange(update);
  followMods();
  const last = recall("mod");
  choose(last === "" ? "config" : (deskOf(last) ?? shown));
  return {
    showMod,
    takePicture(file) {
      if (shown === "config" || panel.hidden) return false;
      shown.takePicture(file);
      return true;
    },
  };
}
