// An entity and a hit, for people to read.
import type { EffectState, EntityState, Id, Step } from "hitwire";
import type { ViewEntity } from "hitwire/view";
import { type Child, h } from "../../dom.ts";
import type { LoggedHit } from "../../types.ts";
import { figure, pretty, seconds, words } from "../text.ts";
import { fold } from "../widgets.ts";

export const jsonBlock = (value: unknown): HTMLElement => h("pre", { tabindex: 0 }, pretty(value));

function bar(label: string, value: number, max: number): Child {
  const text = h("span", {}, `${figure(value)} / ${figure(max)}`);
  return (
    max > 0 && h("label", { class: "bar" }, label, h("progress", { value, max, class: label.toLowerCase() }), text)
  );
}

function describeEffect({ effect, stacks, remainingMs, remainingTurns }: EffectState): string {
  const left = [
    remainingMs !== null && seconds(remainingMs),
    remainingTurns !== undefined && `${remainingTurns} ${remainingTurns === 1 ? "turn" : "turns"}`,
  ].filter(Boolean);
  return effect + (stacks > 1 ? `\u00a0×\u00a0${stacks}` : "") + (left.length > 0 ? ` (${left.join(" or ")})` : "");
}

function describeFacts(facts: Record<string, string | false | null | undefined>): HTMLElement {
  const rows = Object.entries(facts).flatMap(([name, text]) => (text ? [h("dt", {}, name), h("dd", {}, text)] : []));
  return h("dl", {}, ...rows);
}

/** `declared` leaves out the built-in stats, which are listed only while an effect changes them. */
export function describeEntity(entity: EntityState, declared: ViewEntity["stats"]): HTMLElement {
  const { appearance, control, digivolution, disguise, shape } = entity;
  const stats = Object.entries(entity.stats ?? {})
    .filter(([name, value]) => name in declared || value !== entity.baseStats?.[name])
    .map(([name, value]) => `${name}\u00a0${figure(value)}`);
  const states = [entity.alive ? control.mode : "dead", entity.stunned, entity.protected && "protected"];
  const facts = {
    State: states.filter(Boolean).join(", "),
    Body: `size × ${figure(appearance.scale)}, speed × ${figure(control.speedMultiplier)}, damage × ${figure(entity.damageMultiplier)}`,
    Stats: stats.join(", "),
    Owner: entity.owner !== undefined && String(entity.owner),
    Tags: entity.allTags.join(", "),
    Streak: entity.blackFlash.streak > 0 && String(entity.blackFlash.streak),
    Evolution: digivolution && `${digivolution.form}, ${digivolution.phase}`,
    Disguise: disguise && (disguise.disguised ? "hidden" : "revealed"),
    Form: shape?.form,
    Effects: entity.effects.map(describeEffect).join(", "),
  };
  const bars = [bar("Health", entity.health, entity.maxHealth), bar("Stamina", entity.stamina, entity.maxStamina)];
  return h("div", {}, ...bars, describeFacts(facts));
}

function describeStep({ phase, by, rule, on, fired, detail, amount, depth, target }: Step, nameOf: (id: Id) => string) {
  const where = [phase, rule !== null && `rule ${rule} on ${on}`, depth > 0 && `chained hit on ${nameOf(target)}`];
  return h(
    "li",
    { class: `${fired ? "fired" : "passed"} ${depth > 0 ? "chained" : ""}` },
    h("span", { class: "mark", role: "img", "aria-label": fired ? "Fired" : "Did not fire" }, fired ? "●" : "○"),
    h(
      "div",
      {},
      h("strong", {}, by.includes(":") ? by : words(by)),
      h("span", { class: "about" }, ` ${where.filter(Boolean).join(" · ")}`),
      h("p", {}, detail),
    ),
    h("code", {}, figure(amount)),
  );
}

/** The game multiplies a blow before the world hears of it. */
function powerStep(usual: number, asked: number): Child {
  const mark = h("span", { class: "mark", role: "img", "aria-label": "Fired" }, "●");
  const about = h(
    "div",
    {},
    h("strong", {}, "Power"),
    h("p", {}, `The usual ${figure(usual)} × ${figure(asked / usual)}`),
  );
  return usual !== asked && h("li", { class: "fired" }, mark, about, h("code", {}, figure(asked)));
}

/** The steps of one of the game's own hits, or what is known of a pack's. */
function detailOf(hit: LoggedHit, nameOf: (id: Id) => string): HTMLElement[] {
  if ("explanation" in hit) {
    return [
      h("p", { class: "about" }, `Asked for ${figure(hit.asked)}. The amount after each step is at the right.`),
      h(
        "ol",
        { class: "steps" },
        powerStep(hit.usual, hit.asked),
        ...hit.explanation.steps.map((step) => describeStep(step, nameOf)),
      ),
    ];
  }
  const { effect, dealt, health, tags } = hit.event;
  const why = effect ? "Only the game's own hits have steps." : "In a crowd, only a frame's first hit has steps.";
  const facts = {
    "Made by": effect,
    Took: `${figure(dealt)} health, leaving ${figure(health)}`,
    Tags: tags.join(", "),
  };
  return [describeFacts(facts), h("p", { class: "about" }, why)];
}

function outcomeOf(hit: LoggedHit): { amount: number; notes: (string | false | null | undefined)[] } {
  if ("event" in hit) {
    const { amount, effect, health, tags } = hit.event;
    const maker = effect && words(effect.slice(effect.indexOf(":") + 1));
    return { amount, notes: [maker, tags.includes("blackFlash") && "Black Flash", health === 0 && "killed"] };
  }
  const { amount, tags, blocked, killed } = hit.explanation.result;
  return { amount, notes: [tags.includes("blackFlash") && "Black Flash", blocked, killed && "killed"] };
}

export function describeHit(hit: LoggedHit): HTMLElement {
  const { timeMs, source, target, names } = hit;
  const nameOf = (id: Id) => names.get(id) ?? String(id);
  const { amount, notes } = outcomeOf(hit);
  const summary = [
    h("code", {}, `${(timeMs / 1000).toFixed(1)} s `),
    `${source === null ? "Nobody" : nameOf(source)} → ${nameOf(target)} `,
    h("strong", { class: "amount" }, `${figure(amount)} `),
    ...notes.map((note) => note && h("span", { class: "chip" }, note)),
  ];
  return fold(summary, () => detailOf(hit, nameOf));
}
