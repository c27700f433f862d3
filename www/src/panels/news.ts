// What the user must know whichever panel is open. It stays in sight at the foot of the panels.
import { h, setText } from "../dom.ts";
import { RestartWatch } from "./restart.ts";
import { messagesOf, same } from "./text.ts";
import { button, type Tone } from "./widgets.ts";
import type { Workshop } from "./workshop.ts";

const UNKEPT = "This browser is not keeping your work, so it ends with this page. Download your mods and files first.";

/** Runs something that the user asked for, and tells them if it is refused. */
export async function attempt(workshop: Workshop, work: () => unknown): Promise<void> {
  try {
    await work();
  } catch (error) {
    workshop.tell({ tone: "bad", lines: ["Nothing was changed.", ...messagesOf(error)] });
  }
}

/** One piece of news. Returns a function that shows its lines, or hides it if there are none. */
function item(parent: HTMLElement, ...buttons: HTMLElement[]) {
  const words = h("div", { class: "words" });
  const element = parent.appendChild(h("div", { class: "notice", hidden: true }, words, ...buttons));
  let shown: readonly string[] = [];
  return (tone: Tone, lines: readonly string[]) => {
    element.dataset.tone = tone;
    // The keyboard's place must not go with the button.
    if (lines.length === 0 && element.contains(document.activeElement)) parent.focus({ preventScroll: true });
    element.hidden = lines.length === 0;
    if (!same(lines, shown)) words.replaceChildren(...lines.map((line) => h("p", {}, line)));
    shown = lines;
  };
}

export function createNews(workshop: Workshop): HTMLElement {
  const { session, library, notebook } = workshop;
  const element = h("div", { class: "news", role: "status", tabindex: -1 });
  const watch = new RestartWatch();
  const restart = () =>
    session.load(session.scene.id, {
      seed: session.seed,
      config: workshop.composed.config,
      rows: workshop.composed.rows,
    });
  // A running world can refuse what a new one takes, such as the loss of a form that is in use.
  const catchUp = () => workshop.change(() => {}).catch(restart);
  const undo = button("Undo", () => attempt(workshop, () => workshop.offer?.undo()));
  const dismiss = (what: "report" | "offer") =>
    button("×", () => Object.assign(workshop, { [what]: null }).notify(), { "aria-label": "Dismiss" });
  const showUnkept = item(element);
  const showBehind = item(element, button("Apply them", catchUp));
  const showWaiting = item(element, button("Restart the fight", restart));
  const showOffer = item(element, undo, dismiss("offer"));
  const showReport = item(element, dismiss("report"));

  function show(): void {
    const { report, offer, isBehind } = workshop;
    const waiting = watch.waiting(workshop.config);
    showUnkept("bad", library.storage === "memory" || notebook.hasUnsaved ? [UNKEPT] : []);
    showBehind("warn", isBehind ? ["Your latest mods and settings are kept, but this fight is not running them."] : []);
    const edits = waiting.slice(0, 3).join(", ") + (waiting.length > 3 ? " and more" : "");
    showWaiting("warn", edits && !isBehind ? [`Your edit to ${edits} misses those who are already in the fight.`] : []);
    showReport(report?.tone ?? "good", report?.lines ?? []);
    showOffer(offer?.tone ?? "good", offer?.lines ?? []);
    setText(undo, offer?.verb ?? "");
  }

  session.on("scene", () => {
    watch.restart();
    show();
  });
  workshop.onChange(show);
  new ResizeObserver(() =>
    element.parentElement?.style.setProperty("--news-height", `${element.offsetHeight}px`),
  ).observe(element);
  window.addEventListener("beforeunload", (event) => {
    if (notebook.hasUnsaved || (library.storage === "memory" && library.mods.length > 0)) event.preventDefault();
  });
  show();
  return element;
}
