import { h } from "../dom.ts";
import type { Session } from "../types.ts";
import { mountBalance } from "./balance/balance.ts";
import { mountInspect } from "./inspect/inspect.ts";
import { isPicture } from "./mod-files.ts";
import type { ModsPanel } from "./mods/mods.ts";
import { navigate } from "./navigation.ts";
import { createNews } from "./news.ts";
import { acceptDrops, type Folder, openFiles } from "./open-files.ts";
import "./panels.css";
import { mountSettings } from "./settings/settings.ts";
import { createShare } from "./share/share.ts";
import { createTabs } from "./tabs.ts";
import { Workshop } from "./workshop.ts";

export async function mountPanels(container: HTMLElement, session: Session): Promise<Workshop> {
  const workshop = await Workshop.open(session);
  await navigate(workshop);
  let mods: Promise<ModsPanel | undefined> | undefined;

  /** The editor is large, so it is fetched when it is first wanted. */
  function mountModsLazily(panel: HTMLElement): undefined {
    const waiting = panel.appendChild(h("p", { class: "about", role: "status" }, "Loading the editor…"));
    mods = import("./mods/mods.ts").then(
      ({ mountMods }) => mountMods(panel, workshop, open),
      () => void waiting.replaceChildren("The editor could not be loaded; reload the page to try again."),
    );
  }

  async function open(files: (File | Folder)[]): Promise<void> {
    const [first] = files;
    if (files.length === 1 && first instanceof File && isPicture(first.name) && (await mods)?.takePicture(first))
      return;
    const [mod] = await openFiles(workshop, files);
    if (!mod) return;
    tabs.show("Mods");
    (await mods)?.showMod(mod.id);
  }

  const tabs = createTabs("Tools", [
    { title: "Settings", mount: (panel) => void mountSettings(panel, workshop, open) },
    { title: "Mods", mount: mountModsLazily },
    { title: "Inspect", mount: (panel) => mountInspect(panel, session) },
    { title: "Balance", mount: (panel) => mountBalance(panel, workshop) },
  ]);
  const panels = h("div", { class: "panels" }, ...tabs.elements, createNews(workshop), createShare(workshop));
  container.append(panels);
  acceptDrops(panels, open);
  if (workshop.report?.tone === "bad") panels.querySelector(".news")?.scrollIntoView({ block: "nearest" });
  return workshop;
}
