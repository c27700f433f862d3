import { h } from "../../dom.ts";
import { CONFIG, childOf, type Path, valueAt } from "../schema.ts";
import { messagesOf } from "../text.ts";
import { button, createNotice, download } from "../widgets.ts";
import { MODS, type Mod, type Workshop } from "../workshop.ts";
import { type Form, fieldsOf } from "./fields.ts";
import { Files } from "./files.ts";
import { readFile } from "./read-file.ts";
import "./settings.css";

const TITLES = {
  blackFlash: "Black Flash",
  digivolution: "Digivolution",
  shapeChanger: "Shape Changer",
  pack: "a pack",
  config: "the whole config",
};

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

function modSection(workshop: Workshop, files: Files, mod: Mod): HTMLElement {
  const schema = childOf(CONFIG, mod);
  const notice = createNotice();
  const toggle = h("input", { type: "checkbox", role: "switch", name: mod, "aria-label": TITLES[mod] });
  let whenLastOn: object = {};
  const follow = () => {
    toggle.checked = workshop.config[mod] !== undefined;
    whenLastOn = workshop.config[mod] ?? whenLastOn;
    notice.clear();
  };
  const set = (settings: object | undefined) => {
    try {
      workshop.set([mod], settings);
    } catch (error) {
      follow();
      notice.say("bad", ...messagesOf(error));
    }
  };
  const save = () => {
    const { name, text } = files.save(mod);
    download(name, text);
    notice.say("good", `Saved as ${name}.`);
  };
  toggle.addEventListener("change", () => set(toggle.checked ? whenLastOn : undefined));
  workshop.onChange(follow);
  follow();

  const access = { read: (path: Path) => valueAt(workshop.config, path), write: workshop.set.bind(workshop) };
  const body = following(
    workshop,
    () => outline(workshop.config[mod] ?? null),
    access,
    (form) => {
      if (!workshop.config[mod]) return [];
      return abridged(fieldsOf(form, [mod], schema));
    },
  );
  const tools = h(
    "div",
    { class: "row when-on" },
    // Shape Changer's defaults hold no forms, so they are of no use in a fight.
    mod !== "shapeChanger" && button("Defaults", () => set({}), { "aria-label": `Defaults for ${TITLES[mod]}` }),
    button("Download", save, { "aria-label": `Download the ${TITLES[mod]} file` }),
  );
  const heading = h("label", { class: "heading" }, h("h2", {}, TITLES[mod]), toggle);
  return h(
    "section",
    { class: "card mod" },
    heading,
    h("p", { class: "about" }, schema.description),
    body,
    tools,
    notice.element,
  );
}

function paramsSection(workshop: Workshop): HTMLElement {
  const paramsOf = (id: unknown) => ({
    ...workshop.config.packs.find((pack) => pack.id === id)?.params,
    ...(valueAt(workshop.config.packParams, [String(id)]) as object),
  });
  const access = {
    read: ([, id, ...rest]: Path) => valueAt(paramsOf(id), rest),
    write: workshop.set.bind(workshop),
  };
  const shape = () => JSON.stringify(workshop.config.packs.map(({ id, params }) => [id, Object.keys(params ?? {})]));
  return following(workshop, shape, access, (form) =>
    workshop.config.packs.map(({ id }) => {
      const fields = fieldsOf(form, ["packParams", id], { additionalProperties: { type: "number" } });
      const heading = h("div", { class: "heading" }, h("h2", {}, id), h("span", { class: "chip" }, "pack"));
      const about = fields.length > 0 ? "Its params. Its rules are under Mods." : "It has no params.";
      return h("section", { class: "card" }, heading, h("p", { class: "about" }, about), ...abridged(fields));
    }),
  );
}

function fileSection(panel: HTMLElement, files: Files): HTMLElement {
  const notice = createNotice();
  const picker = h("input", { type: "file", multiple: true, hidden: true });
  const zone = h(
    "div",
    { class: "drop" },
    h("p", {}, "Drop your ", h("code", {}, "blackflash_config.json"), ", ", h("code", {}, ".cfg"), " or pack here"),
    button("Choose a file", () => picker.click()),
    picker,
  );

  async function open(chosen: File[]): Promise<void> {
    const lines: string[] = [];
    let tone: "good" | "warn" | "bad" = "good";
    for (const file of chosen) {
      try {
        const { kind, warnings } = files.open(await readFile(file));
        lines.push(`Loaded ${file.name} as ${TITLES[kind]}.`, ...warnings);
        if (warnings.length > 0 && tone === "good") tone = "warn";
      } catch (error) {
        lines.push(`${file.name} was not loaded.`, ...messagesOf(error));
        tone = "bad";
      }
    }
    notice.say(tone, ...lines);
    // A file may be dropped anywhere on the page, with another tab in front.
    if (panel.hidden) document.getElementById(`${panel.id}-tab`)?.click();
    notice.element.scrollIntoView({ block: "nearest" });
  }

  picker.addEventListener("change", () => {
    void open([...(picker.files ?? [])]);
    picker.value = "";
  });
  for (const type of ["dragover", "dragleave", "drop"] as const) {
    const onDrag = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      zone.classList.toggle("over", type === "dragover");
      if (type === "drop") void open([...event.dataTransfer.files]);
    };
    window.addEventListener(type, onDrag, { capture: true });
  }
  return h("section", {}, zone, notice.element);
}

export function mountSettings(panel: HTMLElement, workshop: Workshop): void {
  const files = new Files(workshop);
  const mods = MODS.map((mod) => modSection(workshop, files, mod));
  panel.append(fileSection(panel, files), ...mods, paramsSection(workshop));
}
