// All that is shown of one mod: its switch, its files, and what can be done with it.
import { h, setText } from "../../dom.ts";
import { contentPathOf, hasContent, isJson } from "../mod-files.ts";
import { attempt } from "../news.ts";
import { asWritten, PACK, valueAt } from "../schema.ts";
import { pretty } from "../text.ts";
import { button, labelled, picker } from "../widgets.ts";
import { addIcon, addSound, addSprite, addTranslation } from "./additions.ts";
import { Chips } from "./chips.ts";
import { filePage } from "./pages.ts";
import { createPreview } from "./preview.ts";
import type { Project } from "./project.ts";
import { Sheet } from "./sheet.ts";

export class Desk {
  readonly project: Project;
  readonly element: HTMLElement;
  readonly #name = h("h2");
  readonly #whose = h("span", { class: "chip" });
  readonly #switch = h("input", { type: "checkbox", role: "switch" });
  readonly #files = new Chips<string>("Files", (path) => this.#open(path));
  /** For the one row that gives effects, while this desk is shown. */
  readonly giveSlot = h("div");
  readonly #slot = h("div", { class: "slot" });
  readonly #language = h("input", { type: "text", placeholder: "de", autocapitalize: "off", spellcheck: "false" });
  readonly #languageForm = h("form", { class: "row", hidden: true });
  readonly #removeFile = button("Remove file", () => this.#attempt(() => this.#removeOpenFile()));
  readonly #remove = button("", () => this.#attempt(() => this.project.remove()));
  readonly #runningText = h("pre", { tabindex: 0 });
  readonly #running = h("details", {}, h("summary", {}, "The version that this fight runs"), this.#runningText);
  readonly #sheets = new Map<string, Sheet>();
  #preview: (ReturnType<typeof createPreview> & { of: string }) | undefined;
  #path: string;

  constructor(project: Project) {
    this.project = project;
    this.#path = hasContent(project.mod) ? contentPathOf(project.mod) : project.mod.file;
    const { workshop } = project;
    this.#switch.addEventListener("change", () => {
      const isOn = this.#switch.checked;
      this.#attempt(() => workshop.change(() => workshop.noteSwitch(project.mod.id, isOn)));
    });
    const heading = h("div", { class: "heading" }, this.#name, this.#whose, this.#switch);
    const save = button("Download zip", () => this.#attempt(() => this.#download()), { class: "save" });
    const ending = h("div", { class: "row" }, save, this.#removeFile, this.#remove);
    const files = h("div", { class: "row files" }, this.#files.element, this.#adders());
    const parts = [this.#running, files, this.#languageForm, this.#slot, this.giveSlot, ending];
    this.element = h("section", { class: "desk" }, heading, ...parts);
  }

  show(): void {
    const { mod, workshop, isOn, isScenes } = this.project;
    const isOwn = workshop.isOwn(mod.id);
    const paths = [mod.file, ...Object.keys(mod.files).filter((path) => path !== mod.file)];
    if (!paths.includes(this.#path)) this.#path = mod.file;
    const running = workshop.isPassedOver(mod.id) && workshop.config.packs.find(({ id }) => id === mod.id);
    this.#running.hidden = !running;
    const texts = running ? [pretty(asWritten(running, PACK)), valueAt(workshop.contents, [mod.id]) ?? ""] : [];
    setText(this.#runningText, texts.join("\n"));
    setText(this.#name, mod.name);
    setText(this.#whose, isOwn ? (isScenes ? "yours, in place of the scene's" : "yours") : "the scene's");
    Object.assign(this.#switch, { checked: isOn, ariaLabel: mod.name });
    const isDraft = (path: string) => workshop.notebook.get(this.project.draftKey(path)) !== undefined;
    const chips = paths.map((item) => ({ item, label: isDraft(item) ? `${item} (draft)` : item }));
    this.#files.show(chips, this.#path);
    const shown = isJson(this.#path) ? this.#sheet().element : this.#previewed();
    if (this.#slot.firstChild !== shown) this.#slot.replaceChildren(shown);
    this.#sheets.get(this.#path)?.follow();
    setText(this.#remove, isScenes ? "Restore the scene's" : "Remove mod");
    this.#remove.hidden = !isOwn;
    this.#removeFile.hidden = this.#path === mod.file;
  }

  takePicture(file: File): void {
    this.#attempt(() => addSprite(this.project, file));
  }

  dispose(): void {
    for (const sheet of this.#sheets.values()) sheet.dispose();
    this.#preview?.dispose();
  }

  #adders(): HTMLElement {
    const { project } = this;
    const adding = (add: typeof addIcon) => (files: File[]) => this.#attempt(() => add(project, files[0]));
    const translate = button("+ Translation", () => ask(translate.ariaExpanded !== "true"), {
      "aria-expanded": "false",
    });
    const ask = (isAsking: boolean) => {
      this.#languageForm.hidden = !isAsking;
      translate.ariaExpanded = String(isAsking);
      (isAsking ? this.#language : translate).focus();
    };
    this.#languageForm.append(labelled("Language, such as de or pt-BR", this.#language), h("button", {}, "Translate"));
    this.#languageForm.addEventListener("keydown", ({ key }) => key === "Escape" && ask(false));
    this.#languageForm.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#attempt(async () => {
        const path = await addTranslation(project, this.#language.value);
        ask(false);
        this.#open(path);
        this.#sheet().focus();
      });
    });
    return h(
      "div",
      { class: "adders" },
      ...picker("+ Icon", adding(addIcon), { accept: ".png,.webp,.jpg,.jpeg,.jfif" }),
      ...picker("+ Sprite", adding(addSprite), { accept: ".png,.webp,.jpg,.jpeg,.jfif" }),
      ...picker("+ Sound", adding(addSound), { accept: ".ogg,.opus,.mp3,.wav" }),
      translate,
    );
  }

  /** What has just been typed is applied first. */
  #attempt(work: () => unknown): void {
    attempt(this.project.workshop, async () => {
      for (const sheet of this.#sheets.values()) await sheet.settle();
      await work();
    });
  }

  #open(path: string): void {
    this.#path = path;
    this.show();
  }

  #sheet(): Sheet {
    const sheet = this.#sheets.get(this.#path) ?? new Sheet(this.project.workshop, filePage(this.project, this.#path));
    this.#sheets.set(this.#path, sheet);
    return sheet;
  }

  #previewed(): HTMLElement {
    const { mod } = this.project;
    const of = mod.hash + this.#path;
    if (this.#preview?.of !== of) {
      this.#preview?.dispose();
      this.#preview = { of, ...createPreview(mod, this.#path) };
    }
    return this.#preview.element;
  }

  async #removeOpenFile(): Promise<void> {
    const path = this.#path;
    await this.project.workshop.undoable(async () => {
      await this.project.write({}, [path]);
      return { tone: "good", lines: [`Removed ${path}.`] };
    });
    this.#files.focus(this.#path);
  }

  async #download(): Promise<void> {
    const { name, faults, isTuned } = await this.project.download();
    if (this.project.hasDraft) faults.push("It holds the last good version, without your draft.");
    const lines = [`Saved ${name}. A game with hitwire's mod manager installs it.`, ...faults];
    if (isTuned) lines.push("The values that you set under Settings are its defaults.");
    this.project.workshop.tell({ tone: faults.length > 0 ? "warn" : "good", lines });
  }
}
