import { h } from "../dom.ts";
import type { Session } from "../types.ts";
import { mountBalance } from "./balance/balance.ts";
import { mountInspect } from "./inspect/inspect.ts";
import "./panels.css";
import { mountSettings } from "./settings/settings.ts";
import { createShare } from "./share/share.ts";
import { createTabs } from "./tabs.ts";
import { Workshop } from "./workshop.ts";

/** The editor is large, so it is fetched when it is first wanted. */
function mountModsLazily(panel: HTMLElement, workshop: Workshop): undefined {
  const waiting = h("p", { class: "about", role: "status" }, "Loading the editor…");
  panel.append(waiting);
  import("./mods/mods.ts").then(
    ({ createMods }) => waiting.replaceWith(...createMods(workshop)),
    () => waiting.replaceChildren("The editor could not be loaded; reload the page to try again."),
  );
}

export function mountPanels(container: HTMLElement, session: Session): void {
  const workshop = new Workshop(session);
  const tabs = createTabs("Tools", [
    { title: "Settings", mount: (panel) => void mountSettings(panel, workshop) },
    { title: "Mods", mount: (panel) => mountModsLazily(panel, workshop) },
    { title: "Inspect", mount: (panel) => mountInspect(panel, session) },
    { title: "Balance", mount: (panel) => mountBalance(panel, workshop) },
  ]);
  container.append(h("div", { class: "panels" }, ...tabs, createShare(workshop)));
}
