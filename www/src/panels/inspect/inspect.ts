import type { Id, UseResult } from "hitwire";
import { h } from "../../dom.ts";
import type { LoggedCall, Session } from "../../types.ts";
import { pretty } from "../text.ts";
import { fold, labelled, setOptions } from "../widgets.ts";
import { describeEntity, describeHit, jsonBlock } from "./describe.ts";
import "./inspect.css";

const REDRAW_MS = 200;
const LOG_ROWS = 60;

/** The latest items, newest first. It stands still while it is scrolled, or a row is open or has the keyboard's focus. */
function createLog<Item>(title: string, empty: string, read: () => readonly Item[], row: (item: Item) => HTMLElement) {
  const list = h("div", { class: "log" });
  const state = h("span", { class: "about" });
  let rows = new Map<Item, HTMLElement>();
  const update = () => {
    const isHeld = list.scrollTop > 0 || list.querySelector("[open], :focus-visible") !== null;
    if (!isHeld) {
      const latest = read().slice(-LOG_ROWS).reverse();
      if (latest.length !== rows.size || latest.some((item) => !rows.has(item))) {
        rows = new Map(latest.map((item) => [item, rows.get(item) ?? row(item)]));
        list.replaceChildren(...rows.values());
      }
    }
    state.textContent = isHeld ? "held while you read" : rows.size > 0 ? "newest first" : empty;
  };
  const reset = () => {
    rows.clear();
    list.replaceChildren();
  };
  const heading = h("div", { class: "heading" }, h("h2", {}, title), state);
  return { element: h("section", { class: "card", "aria-label": title }, heading, list), update, reset };
}

function describeCall({ frame, command, result }: LoggedCall): HTMLElement {
  const { events = [], refused } = (result ?? {}) as Partial<UseResult>;
  const types = refused ? `refused: ${refused}` : [...new Set(events.map(({ type }) => type))].join(", ");
  return fold([h("code", {}, `#${frame} `), h("strong", {}, `${command.op} `), types], () => [
    h("p", { class: "about" }, "In"),
    jsonBlock(command),
    h("p", { class: "about" }, "Out"),
    jsonBlock(result),
  ]);
}

export function mountInspect(panel: HTMLElement, session: Session): () => void {
  const picker = h("select");
  const facts = h("div");
  const json = jsonBlock(null);
  const raw = h("details", {}, h("summary", {}, "As JSON"), json);
  const everyone = h("input", { type: "checkbox" });
  let inspected = session.playerId;
  const hitsShown = () =>
    session.hits.filter(({ source, target }) => everyone.checked || source === inspected || target === inspected);
  const hits = createLog("Hits, explained", "none dealt or taken yet", hitsShown, describeHit);
  const logs = [hits, createLog("JSON in and out", "no calls yet", () => session.calls, describeCall)];
  hits.element.append(h("label", { class: "about whose" }, everyone, "Show everyone's hits"));
  let listed = "";
  let timer = 0;

  function update(): void {
    timer = 0;
    if (panel.hidden) return;
    const { world, view, selected, playerId } = session;
    const ids = world.ids();
    if (ids.join() !== listed && document.activeElement !== picker) {
      listed = ids.join();
      const label = (id: Id) => `${view.entities.get(id)?.name} (${id})`;
      setOptions(
        picker,
        ids.map((id) => [JSON.stringify(id), label(id)]),
      );
    }
    const id = selected !== null && world.has(selected) ? selected : playerId;
    if (id !== inspected) hits.reset();
    inspected = id;
    if (world.has(id)) {
      const entity = world.get(id);
      if (picker.value !== JSON.stringify(id)) picker.value = JSON.stringify(id);
      facts.replaceChildren(describeEntity(entity, view.entities.get(id)?.stats ?? {}));
      if (raw.open && json.textContent !== pretty(entity)) json.textContent = pretty(entity);
    }
    for (const log of logs) log.update();
  }

  const soon = () => {
    if (!panel.hidden && timer === 0) timer = window.setTimeout(update, REDRAW_MS);
  };
  picker.addEventListener("change", () => {
    session.selected = JSON.parse(picker.value);
    update();
  });
  everyone.addEventListener("change", () => {
    hits.reset();
    update();
  });
  session.on("scene", () => {
    listed = "";
    for (const log of logs) log.reset();
  });
  for (const event of ["scene", "config", "frame", "seek", "state"] as const) session.on(event, soon);
  panel.addEventListener("toggle", update, { capture: true });
  for (const event of ["focusout", "scroll"]) panel.addEventListener(event, soon, { capture: true });
  panel.append(
    h("section", { class: "card" }, labelled("Entity", picker), facts, raw),
    ...logs.map(({ element }) => element),
  );
  return update;
}
