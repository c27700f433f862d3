import type { Session } from "../types.js";
import { h } from "./dom.js";
import "./panels.css";
import { mountSettings } from "./settings/settings.js";
import { createTabs } from "./tabs.js";
import { Workshop } from "./workshop.js";

export function mountPanels(container: HTMLElement, session: Session): void {
  const workshop = new Workshop(session);
  const tabs = createTabs("Tools", [{ title: "Settings", mount: (panel) => void mountSettings(panel, workshop) }]);
  container.append(h("div", { class: "panels" }, ...tabs));
}
