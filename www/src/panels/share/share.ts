import { h } from "../../dom.ts";
import { scan, withText } from "../json-scan.ts";
import { contentPathOf, isPicture, isSound, textIn } from "../mod-files.ts";
import { asWritten, PACK } from "../schema.ts";
import { messagesOf, pretty, same } from "../text.ts";
import { button, createNotice, download } from "../widgets.ts";
import type { Workshop } from "../workshop.ts";
import { hashOf } from "./link.ts";

/** The packs that are in force, each as its author wrote it unless the fight runs an earlier version. */
function packTexts({ config, composed, packs }: Workshop): string[] {
  return config.packs.map((pack) => {
    const mod = packs.find(({ id }) => id === pack.id);
    const isLatest = composed.config.packs.some((latest) => same(latest, pack));
    return mod && isLatest ? textIn(mod, mod.file) : `${pretty(asWritten(pack, PACK))}\n`;
  });
}

/** A row that names a missing file would stop its mod. */
function withoutFiles(content: string): string {
  return scan(content)
    .filter(({ isKey, text }) => !isKey && text.startsWith("./") && (isPicture(text) || isSound(text)))
    .reduceRight((text, { path }) => withText(text, path, undefined), content);
}

/** The footer that exports and shares. */
export function createShare(workshop: Workshop): HTMLElement {
  const { session } = workshop;
  const notice = createNotice();
  const link = h("input", { type: "text", readonly: true, hidden: true, "aria-label": "Share link" });
  const exporter = button("Export fight", exportFight);
  const forget = () => {
    link.hidden = true;
    notice.clear();
  };
  workshop.onChange(forget);

  async function exportFight(): Promise<void> {
    // Not `disabled`, which would take the keyboard's focus away.
    if (exporter.ariaDisabled === "true") return;
    const name = `${session.scene.id}-${session.seed}.json`;
    exporter.ariaDisabled = "true";
    forget();
    notice.say("warn", "Exporting…");
    try {
      download(name, `${JSON.stringify(await session.exportScenario())}\n`);
      notice.say("good", `Saved. Replay it with: npx hitwire run ${name}`);
    } catch (error) {
      notice.say("bad", "The fight could not be exported.", ...messagesOf(error));
    } finally {
      exporter.ariaDisabled = null;
      notice.element.scrollIntoView({ block: "nearest" });
    }
  }

  async function share(): Promise<void> {
    const packs = packTexts(workshop);
    const contents = Object.fromEntries(
      Object.entries(workshop.contents).map(([id, text]) => [id, withoutFiles(text)]),
    );
    const hasMedia = workshop.composed.resolved.loaded.some((mod) =>
      Object.keys(mod.files).some((path) => path !== mod.file && path !== contentPathOf(mod)),
    );
    const lacks = [
      hasMedia && " It has no pictures, sounds or translations; send a mod's zip for those.",
      workshop.hasGiven && " It has nothing that you gave or took away by hand; use attach for that.",
      workshop.notebook.under("draft").length > 0 && " It has the last good versions, without your drafts.",
    ]
      .filter(Boolean)
      .join("");
    const setup = { scene: session.scene.id, seed: session.seed, config: { ...workshop.config, packs }, contents };
    try {
      link.value = new URL(location.pathname + (await hashOf(setup)), location.href).href;
    } catch (error) {
      return notice.say("bad", ...messagesOf(error));
    }
    link.hidden = false;
    link.select();
    try {
      await navigator.clipboard.writeText(link.value);
      notice.say("good", `Copied. The link holds the scene, seed, settings and mods.${lacks}`);
    } catch {
      notice.say("good", `Copy this link. It holds the scene, seed, settings and mods.${lacks}`);
    }
    notice.element.scrollIntoView({ block: "nearest" });
  }

  const buttons = h("div", { class: "row" }, exporter, button("Share link", share));
  return h("footer", {}, buttons, link, notice.element);
}
