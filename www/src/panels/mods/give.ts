// Tries one of a mod's effects on the selected entity.
import { h, setText } from "../../dom.ts";
import { attempt } from "../news.ts";
import { button, setOptions } from "../widgets.ts";
import type { Workshop } from "../workshop.ts";

export function createGive(workshop: Workshop): { element: HTMLElement; show(modId: string): void } {
  const { session } = workshop;
  const effects = h("select", { "aria-label": "Effect" });
  const outcome = h("p", { class: "about", role: "status" });
  const target = () => session.selected ?? session.playerId;
  const name = () => session.view.entities.get(target())?.name ?? String(target());
  const isHeld = () => session.world.get(target()).effects.some(({ effect }) => effect === effects.value);
  const chosen = () => effects.selectedOptions[0].text;

  const give = button("", () =>
    attempt(workshop, () => {
      const [entity, receiver] = [target(), name()];
      session.command({ op: "signal", type: "apply", entity, effect: effects.value, source: session.playerId });
      workshop.hasGiven = true;
      const words = isHeld()
        ? `${receiver} has ${chosen()}.`
        : `${chosen()} was blocked, or ended at once, or ${receiver} is dead.`;
      setText(outcome, session.paused ? `${words} The fight is paused.` : words);
    }),
  );
  const take = button("Take away", () =>
    attempt(workshop, () => {
      const words = isHeld() ? `${name()} has lost ${chosen()}.` : `${name()} does not have ${chosen()}.`;
      session.command({ op: "signal", type: "remove", entity: target(), effect: effects.value });
      workshop.hasGiven = true;
      setText(outcome, words);
    }),
  );
  give.title = "Press an entity in the fight, or C, to choose another";
  function showTarget(): void {
    setText(give, `Give to ${name()}`);
    setText(outcome, "");
  }
  for (const event of ["state", "scene"] as const) session.on(event, showTarget);
  showTarget();

  const element = h("div", { class: "give" }, h("div", { class: "row give-row" }, effects, give, take), outcome);
  function show(modId: string): void {
    const pack = workshop.config.packs.find(({ id }) => id === modId);
    const isShot = (effect: string) => Boolean(pack?.effects?.[effect.slice(modId.length + 1)]?.shot);
    const own = session.mods.current.catalog.filter(({ effect }) => effect.startsWith(`${modId}:`) && !isShot(effect));
    setOptions(
      effects,
      own.map(({ effect, name }) => [effect, name ?? effect.slice(modId.length + 1)]),
    );
    element.hidden = own.length === 0;
  }
  return { element, show };
}
