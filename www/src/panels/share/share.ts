import { h } from "../../dom.ts";
import { messagesOf, refusal } from "../text.ts";
import { button, createNotice, download } from "../widgets.ts";
import type { Workshop } from "../workshop.ts";
import { hashOf, PREFIX, setupOf } from "./link.ts";

/** The footer that exports and shares. It also opens the link with which the page was reached. */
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
  session.on("scene", forget);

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
    }
  }

  async function share(): Promise<void> {
    const packs = workshop.config.packs.map((pack) => workshop.textOf(pack));
    const setup = { scene: session.scene.id, seed: session.seed, config: { ...workshop.config, packs } };
    try {
      link.value = new URL(location.pathname + (await hashOf(setup)), location.href).href;
    } catch (error) {
      return notice.say("bad", ...messagesOf(error));
    }
    link.hidden = false;
    link.select();
    try {
      await navigator.clipboard.writeText(link.value);
      notice.say("good", "Copied. The link holds the scene, seed, config and packs.");
    } catch {
      notice.say("good", "Copy this link. It holds the scene, seed, config and packs.");
    }
  }

  async function openLink(): Promise<void> {
    if (!location.hash.startsWith(PREFIX)) return;
    try {
      const { scene, seed, config } = await setupOf(location.hash);
      if (!session.scenes.some(({ id }) => id === scene))
        throw refusal(`Its scene ${JSON.stringify(scene.slice(0, 40))} is not one of this page's.`);
      workshop.load(scene, seed, config);
      notice.say("good", "Opened a shared fight.");
    } catch (error) {
      const messages = messagesOf(error);
      session.load(session.scenes[0].id);
      notice.say("bad", "The link could not be opened, so this is the default scene.", ...messages);
      notice.element.scrollIntoView({ block: "nearest" });
    }
  }

  window.addEventListener("hashchange", openLink);
  void openLink();
  const buttons = h("div", { class: "row" }, exporter, button("Share link", share));
  return h("footer", {}, buttons, link, notice.element);
}
