import { h } from "../dom.ts";
import { recall, remember } from "./place.ts";
import { button, uniqueId } from "./widgets.ts";

export interface Tab {
  readonly title: string;
  /** Fills the panel when it is first shown. It may return what to do each time that it is. */
  mount(panel: HTMLElement): (() => void) | undefined;
}

/** WAI-ARIA tabs: one tab stop, with the arrows, Home and End moving between them. */
export function createTabs(
  label: string,
  tabs: readonly Tab[],
): { elements: HTMLElement[]; show(title: string): void } {
  const entries = tabs.map(({ title, mount }, index) => {
    const id = uniqueId();
    const tab = button(title, () => show(index), { role: "tab", id: `${id}-tab`, "aria-controls": id });
    const panel = h("div", { role: "tabpanel", id, "aria-labelledby": tab.id });
    let mounted: { onShow: ReturnType<Tab["mount"]> } | undefined;
    const onShow = () => {
      mounted ??= { onShow: mount(panel) };
      mounted.onShow?.();
    };
    return { tab, panel, onShow };
  });

  function show(chosen: number): void {
    for (const [index, { tab, panel }] of entries.entries()) {
      tab.setAttribute("aria-selected", String(index === chosen));
      tab.tabIndex = index === chosen ? 0 : -1;
      panel.hidden = index !== chosen;
    }
    remember("panel", tabs[chosen].title);
    entries[chosen].onShow();
  }

  const list = h("div", { role: "tablist", "aria-label": label }, ...entries.map(({ tab }) => tab));
  list.addEventListener("keydown", (event) => {
    const at = entries.findIndex(({ tab }) => tab === event.target);
    const moves: Record<string, number> = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 };
    const move = moves[event.key];
    if (move === undefined) return;
    event.preventDefault();
    event.stopPropagation();
    const next = (move + tabs.length) % tabs.length;
    show(next);
    entries[next]?.tab.focus();
  });
  const showTitled = (wanted: string | null) =>
    show(
      Math.max(
        0,
        tabs.findIndex(({ title }) => title === wanted),
      ),
    );
  showTitled(recall("panel"));
  return { elements: [list, ...entries.map(({ panel }) => panel)], show: showTitled };
}
