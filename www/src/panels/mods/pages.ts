// The texts that can be edited: a mod's files, and the fight's config.
import type { Refusal, ResolvedConfig } from "hitwire";
import { resolve } from "../../resolve.ts";
import { patch, withKeys } from "../json-scan.ts";
import { assetOf, contentPathOf } from "../mod-files.ts";
import type { Key } from "../notebook.ts";
import { asWritten, CONFIG, PACK, valueAt } from "../schema.ts";
import { openGame } from "../target.ts";
import { pretty, problemsOf, refusal, same } from "../text.ts";
import type { Workshop } from "../workshop.ts";
import { complete } from "./complete.ts";
import { completeContent } from "./complete-content.ts";
import type { Problem } from "./editor.ts";
import type { Project } from "./project.ts";
import type { Page } from "./sheet.ts";

const LIVE = "Live. Edits apply as you type; Ctrl+Space completes.";

export function filePage(project: Project, path: string): Page {
  const isPack = path === project.mod.file;
  const isContent = path === contentPathOf(project.mod);
  const assets = () => Object.keys(project.mod.files).filter((other) => assetOf(project.mod, other));
  return {
    label: isPack ? "Pack" : path,
    complete(context) {
      const { notebook, composed } = project.workshop;
      const game = openGame(notebook) ?? composed.resolved.describe();
      if (isContent) return completeContent(context, game, project.textOf(project.mod.file), assets());
      return isPack ? complete(context, PACK, assets(), game) : null;
    },
    draftKey: () => project.draftKey(path),
    text: () => project.textOf(path),
    check: (text) => project.check(path, text),
    accept: (text) => project.write({ [path]: text }),
    status() {
      if (!project.isOn) return "Kept. The mod is off.";
      if (!project.workshop.composed.resolved.loaded.some(({ id }) => id === project.mod.id))
        return "Kept, but not loaded.";
      if (project.workshop.isPassedOver(project.mod.id)) return "Kept, but this fight is not running it.";
      if (isContent && !project.workshop.session.scene.hasTables) return "Kept. Its rows play in Relics.";
      return /^locales\//i.test(path) ? "Live. Write each translation between its quotes." : LIVE;
    },
  };
}

function meaningOf({
  seed: _seed,
  packs: _packs,
  annotate: _annotate,
  budget: _budget,
  game: _game,
  ...settings
}: ResolvedConfig) {
  return asWritten(settings, CONFIG, 2);
}

/** The settings of the present scene. The text is the user's own, with its comments, and is patched as they change. */
export function configPage(workshop: Workshop): Page {
  const { notebook, session } = workshop;
  const textKey: Key = ["config", session.scene.id];
  const draftKey: Key = ["draft", ":config", session.scene.id];
  /** What was in force when the draft was last looked at. */
  let meaning = meaningOf(workshop.config);

  /** `packParams` is judged against the packs. */
  function completed(text: string) {
    const { packs, stats, budget, game } = workshop.config;
    return withKeys(text, { packs, stats, budget, game });
  }

  function read(text: string): ReturnType<typeof resolve> {
    const whole = completed(text);
    if (!whole.isObject) throw refusal('The config must be an object, such as {"blackFlash": {}}.');
    const found = resolve(whole.text);
    if (!same(found.config.packs, workshop.config.packs))
      throw refusal("Each pack has its own file here; remove packs.");
    return found;
  }

  return {
    label: "Config",
    complete: (context) => complete(context, CONFIG),
    draftKey: () => draftKey,
    text() {
      const [before, draft] = [meaning, notebook.text(draftKey)];
      meaning = meaningOf(workshop.config);
      if (draft !== undefined) {
        const patched = patch(draft, before, meaning);
        notebook.set(draftKey, patched);
        return patched;
      }
      const kept = notebook.get(textKey);
      const text = valueAt(kept, ["text"]);
      return typeof text === "string" ? patch(text, valueAt(kept, ["meaning"]), meaning) : `${pretty(meaning)}\n`;
    },
    async check(text) {
      const { columnOf } = completed(text);
      function place(severity: Problem["severity"], found: Omit<Refusal, "code">): Problem {
        const { origin, line, column = 1 } = found;
        const subject = [origin?.file, origin?.key].filter(Boolean).join(".") || "The config";
        const message = origin ? `${subject} ${origin.reason}` : found.message;
        // The packs are not in this text.
        return origin?.file?.startsWith("packs[")
          ? { severity, message }
          : { severity, message, line, column: columnOf(line, column) };
      }
      try {
        return read(text).details.map((found) => place("warning", { ...found, line: found.line ?? 1 }));
      } catch (error) {
        return problemsOf(error).map((found) => place("error", found));
      }
    },
    async accept(text) {
      const { config } = read(text);
      await workshop.noteSettings(config);
      meaning = meaningOf(config);
      notebook.set(textKey, { text, meaning });
    },
    status: () => LIVE,
  };
}
