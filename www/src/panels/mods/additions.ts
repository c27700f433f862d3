// Adds an icon, a sprite, a sound or a translation to a mod, and puts it to use in the pack.
import { scan, withText } from "../json-scan.ts";
import { contentPathOf, isPicture, isSound, textIn } from "../mod-files.ts";
import type { Path } from "../schema.ts";
import { refusal, same } from "../text.ts";
import type { Report } from "../workshop.ts";
import type { Project } from "./project.ts";

const FOR_PEOPLE: readonly unknown[] = ["name", "description", "label", "text"];

const valuesIn = (text: string) => scan(text).filter(({ isKey }) => !isKey);

/** A name that starts with a dot would be left out of the mod. */
const nameOf = (file: File): string => file.name.normalize().replace(/^\.|[\\/]/g, "_");

async function bytesOf(file: File): Promise<Uint8Array> {
  const buffer = await file.arrayBuffer().catch(() => Promise.reject(refusal(`${file.name} cannot be read.`)));
  return new Uint8Array(buffer);
}

/** Adds a file and edits the pack, or another text, as one change. A draft of that gets the same edit. */
async function add(
  project: Project,
  path: string,
  file: File,
  edit: (pack: string) => string,
  gone: string[],
  said: string,
  edited = project.mod.file,
) {
  const { workshop } = project;
  async function work(): Promise<Report> {
    const bytes = await bytesOf(file);
    await project.write({ [path]: bytes, [edited]: edit(textIn(project.mod, edited)) }, gone);
    const key = project.draftKey(edited);
    const draft = workshop.notebook.text(key);
    if (draft !== undefined) workshop.notebook.set(key, edit(draft));
    return { tone: "good", lines: [said] };
  }
  const isReplacing = gone.length > 0 || path in project.mod.files;
  if (isReplacing) await workshop.undoable(work);
  else workshop.tell(await workshop.change(work));
}

/** It becomes the icon of the mod, and of each effect and banner that has no other. */
export async function addIcon(project: Project, file: File): Promise<void> {
  if (!isPicture(file.name)) throw refusal(`${file.name} is no picture; choose a PNG, WebP or JPEG file.`);
  const path = `icon.${file.name.replace(/^.*\./s, "").toLowerCase()}`;
  const older = Object.keys(project.mod.files).filter((other) => /^icon\.\w+$/i.test(other) && other !== path);
  function edit(pack: string): string {
    const tokens = scan(pack);
    const owners = tokens.flatMap(({ isKey, path, text }): Path[] => {
      if (isKey) return same(path, ["effects"]) ? [["effects", text]] : [];
      const isBanner = path.at(-2) === "emit" && path.at(-1) === "type" && ["hud", "notification"].includes(text);
      return isBanner ? [path.slice(0, -1)] : [];
    });
    const iconOf = (owner: Path) => tokens.find(({ isKey, path }) => !isKey && same(path, [...owner, "icon"]))?.text;
    const isGone = (icon = "") => icon.startsWith("./") && !(icon.slice(2) in project.mod.files);
    const wanting = owners.filter((owner) => /^(\.\/icon\.\w+)?$/i.test(iconOf(owner) ?? "") || isGone(iconOf(owner)));
    return [[], ...wanting].reduce<string>(
      (text, owner) => withText(text, [...owner, "icon"], `./${path}`, ["id", "name", "type"]),
      pack,
    );
  }
  await add(project, path, file, edit, older, `Added ${path}. The mod, its effects and its banners show it.`);
}

/** It becomes the look of the mod's first new row, or else of its first shot, or else of its first effect's holder. */
export async function addSprite(project: Project, file: File): Promise<void> {
  if (!isPicture(file.name)) throw refusal(`${file.name} is no picture; choose a PNG, WebP or JPEG file.`);
  const path = `sprites/${nameOf(file)}`;
  const keysIn = (name: string) =>
    scan(textIn(project.mod, name)).flatMap(({ isKey, path, text }) => (isKey ? [[...path, text]] : []));
  const content = contentPathOf(project.mod);
  const row = keysIn(content).find((key) => key.length === 3 && key[0] === "add");
  const effects = keysIn(project.mod.file).filter(([top]) => top === "effects");
  const owner =
    row ??
    (effects.find((key) => key.length === 3 && key[2] === "shot") ?? effects.find((key) => key.length === 2))?.slice(
      0,
      2,
    );
  if (!owner) throw refusal("This mod has no row or effect to wear a picture; add one first.");
  const edit = (text: string) =>
    withText(withText(text, [...owner, "sprite"], undefined), [...owner, "sprite"], `./${path}`, ["like", "name"]);
  await add(
    project,
    path,
    file,
    edit,
    [],
    `Added ${path}. It is the sprite of ${owner.at(-1)}.`,
    row ? content : project.mod.file,
  );
}

/** It takes the place of the first sound that is not one of the mod's files. */
export async function addSound(project: Project, file: File): Promise<void> {
  if (!isSound(file.name)) throw refusal(`${file.name} is no sound; choose an Ogg, MP3 or WAV file.`);
  const path = `sounds/${nameOf(file)}`;
  const key = `./${path}`;
  const soundsOf = (pack: string) => valuesIn(pack).filter((token) => token.path.at(-1) === "sound");
  const placeIn = (pack: string) =>
    soundsOf(pack).find(({ text }) => text === key) ??
    soundsOf(pack).find(({ text }) => !(text.startsWith("./") && text.slice(2) in project.mod.files));
  function edit(pack: string): string {
    const place = placeIn(pack);
    return place ? withText(pack, place.path, key) : pack;
  }
  const place = placeIn(project.textOf(project.mod.file));
  const use = place
    ? `The effect ${place.path[1]} plays it.`
    : `To play it, put this in a rule's "do": { "emit": { "type": "sound", "sound": ${JSON.stringify(key)} } }`;
  await add(project, path, file, edit, [], `Added ${path}. ${use}`);
}

/** Lists the pack's texts in a language's file, which may exist, and shows the fight in it. Returns the file's path. */
export async function addTranslation(project: Project, typed: string): Promise<string> {
  const { workshop } = project;
  const locale = typed.trim().replaceAll("_", "-");
  if (!/^[a-z]{2,3}(-[a-z\d]{2,8})*$/i.test(locale))
    throw refusal(`The language is "${typed}", but must be a tag such as de or pt-BR.`);
  const named = `locales/${locale}.json`;
  const isIt = (path: string) => path.replaceAll("_", "-").toLowerCase() === named.toLowerCase();
  const path = Object.keys(project.mod.files).find(isIt) ?? named;
  await workshop.change(async () => {
    const texts = valuesIn(project.textOf(project.mod.file)).filter(({ path }) => FOR_PEOPLE.includes(path.at(-1)));
    const old = project.textOf(path) || "{}\n";
    const known = scan(old).flatMap(({ isKey, text }) => (isKey ? text : []));
    const lacking = new Set(texts.map(({ text }) => text).filter((text) => !known.includes(text)));
    await project.write({ [path]: [...lacking].reduce((table, text) => withText(table, [text], ""), old) });
    workshop.notebook.erase(...project.draftKey(path));
    workshop.notebook.set(["locale"], locale.toLowerCase());
  });
  return path;
}
