import type { Mod } from "hitwire/mods";
import { h, setText } from "../../dom.ts";
import { resolve } from "../../resolve.ts";
import { idOf, MECHANICS, type Mechanic } from "../compose.ts";
import { attempt } from "../news.ts";
import { CONFIG, childOf, type Path, type Schema, valueAt } from "../schema.ts";
import { TITLES } from "../text.ts";
import { button, download, picker } from "../widgets.ts";
import type { Workshop } from "../workshop.ts";
import { type Form, fieldsOf } from "./fields.ts";
import { fileOf, loadedFile } from "./files.ts";
import "./settings.css";

/** The keys of a value without the values: controls are rebuilt only when this changes. */
function outline(value: unknown): string {
  return JSON.stringify(value, (_, item) => {
    if (Array.isArray(item) && item.every((one) => typeof one === "string")) return 0;
    return typeof item === "object" ? item : 0;
  });
}

/** A long list shows its first three, and folds the rest. */
function abridged(fields: HTMLElement[]): HTMLElement[] {
  if (fields.length <= 5) return fields;
  const rest = fields.slice(3);
  return [...fields.slice(0, 3), h("details", {}, h("summary", {}, `${rest.length} more settings`), ...rest)];
}

/** Controls that follow the config. Returns their element. */
function following(
  workshop: Workshop,
  shape: () => string,
  access: Omit<Form, "refreshers">,
  build: (form: Form) => Node[],
) {
  const element = h("div");
  let built: { shape: string; form: Form } | undefined;
  const update = () => {
    if (built && built.shape === shape()) {
      for (const refresh of built.form.refreshers) refresh();
      return;
    }
    built = { shape: shape(), form: { ...access, refreshers: [] } };
    element.replaceChildren(...build(built.form));
  };
  workshop.onChange(update);
  update();
  return element;
}

function mechanicSection(workshop: Workshop, mechanic: Mechanic): HTMLElement {
  const { library, notebook } = workshop;
  const [id, title, schema] = [idOf(mechanic), TITLES[mechanic], childOf(CONFIG, mechanic)];
  const toggle = h("input", { type: "checkbox", role: "switch", name: mechanic, "aria-label": title });
  toggle.addEventListener("change", ({ target }) => {
    const isOn = (target as HTMLInputElement).checked;
    attempt(workshop, () => workshop.change(() => workshop.noteSwitch(id, isOn)));
  });

  const discarding = (line: string, work: () => Promise<void>) => () =>
    attempt(workshop, () => workshop.undoable(() => work().then(() => ({ tone: "good", lines: [line] }))));
  const toDefaults = discarding(`${title} is at its defaults.`, () =>
    workshop.noteSettings(resolve({ ...workshop.config, [mechanic]: {} }).config),
  );
  const toScenes = discarding(`${title} is as each scene has it.`, async () => {
    if (workshop.isOwn(id)) await library.remove(id);
    notebook.erase("switch", id);
    notebook.erase("name", id);
    notebook.erase("setting", mechanic);
    toggle.focus();
  });
  const save = () => {
    const { name, text } = fileOf(workshop, mechanic);
    download(name, text);
  };
  const whose = h("p");
  const mine = h("div", { class: "mine" }, whose, button("Reset", toScenes, { "aria-label": `Reset ${title}` }));
  function follow(): void {
    const file = loadedFile(workshop, mechanic);
    const isEdited = notebook.under("setting", mechanic).length > 0;
    const yours = file ? `Your ${file.name}${isEdited ? ", as edited," : ""} applies` : "Your changes apply";
    toggle.checked = workshop.config[mechanic] !== undefined;
    setText(whose, `${yours} in every scene.`);
    mine.hidden = !file && !isEdited && notebook.get(["switch", id]) === undefined;
  }
  workshop.onChange(follow);
  follow();

  const access = { read: (path: Path) => valueAt(workshop.config, path), write: workshop.set.bind(workshop) };
  const body = following(
    workshop,
    () => outline(workshop.config[mechanic] ?? null),
    access,
    (form) => (workshop.config[mechanic] ? abridged(fieldsOf(form, [mechanic], schema)) : []),
  );
  const tools = h(
    "div",
    { class: "row when-on" },
    // Shape Changer's defaults hold no forms, so they are of no use in a fight.
    mechanic !== "shapeChanger" && button("Defaults", toDefaults, { "aria-label": `Defaults for ${title}` }),
    button("Download", save, { "aria-label": `Download the ${title} file` }),
  );
  const heading = h("label", { class: "heading" }, h("h2", {}, title), toggle);
  return h(
    "section",
    { class: "card mod" },
    heading,
    h("p", { class: "about" }, schema.description),
    body,
    tools,
    mine,
  );
}

function paramsSection(workshop: Workshop): HTMLElement {
  const running = () => workshop.packs.filter(({ id }) => workshop.config.packs.some((pack) => pack.id === id));
  function paramsOf(id: unknown): object {
    const declared = Object.entries(workshop.config.packs.find((pack) => pack.id === id)?.params ?? {});
    const defaults = declared.map(([name, param]) => [name, valueAt(param, ["default"]) ?? param]);
    return { ...Object.fromEntries(defaults), ...(valueAt(workshop.config.packParams, [String(id)]) as object) };
  }
  const access = {
    read: ([, id, ...rest]: Path) => valueAt(paramsOf(id), rest),
    write: workshop.set.bind(workshop),
  };
  function card(form: Form, { id, name, schema }: Mod): HTMLElement {
    const fields = fieldsOf(form, ["packParams", id], schema as Schema);
    const heading = h("div", { class: "heading" }, h("h2", {}, name), h("span", { class: "chip" }, "pack"));
    const about = fields.length > 0 ? "Its params. Its rules are under Mods." : "It has no params.";
    return h("section", { class: "card" }, heading, h("p", { class: "about" }, about), ...abridged(fields));
  }
  const shape = () =>
    JSON.stringify(running().map(({ id, name, schema }) => [id, name, schema, outline(paramsOf(id))]));
  return following(workshop, shape, access, (form) => running().map((mod) => card(form, mod)));
}

export function mountSettings(panel: HTMLElement, workshop: Workshop, open: (files: File[]) => void): void {
  const words = h(
    "p",
    {},
    "Drop your ",
    h("code", {}, "blackflash_config.json"),
    ", ",
    h("code", {}, ".cfg"),
    ", pack or zip here",
  );
  const zone = h("div", { class: "drop" }, words, ...picker("Choose a file", open, { multiple: true }));
  panel.append(zone, ...MECHANICS.map((mechanic) => mechanicSection(workshop, mechanic)), paramsSection(workshop));
}
