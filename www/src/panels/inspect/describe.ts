// An entity and a hit, for people to read.
import type { EffectState, EntityState, Id, Step } from "hitwire";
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
  return effect + (stacks > 1 ? ` × ${stacks}` : "") + (left.length > 0 ? ` (${left.join(" or ")})` : "");
}

export function describeEntity(entity: EntityState): HTMLElement {
  const { appearance, control, digivolution, disguise, shape } = entity;
  const stats = Object.entries(entity.stats ?? {}).map(([name, value]) => `${name} ${figure(value)}`);
  const states = [entity.alive ? control.mode : "dead", entity.stunned, entity.protected && "protected"];
  const facts = {
    State: states.filter(Boolean).join(", "),
    Stats: `size × ${figure(appearance.scale)}, speed × ${figure(control.speedMultiplier)}, damage × ${figure(entity.damageMultiplier)}`,
    "By name": stats.join(", "),
    Owner: entity.owner !== undefined && String(entity.owner),
    Tags: entity.allTags.join(", "),
    Streak: entity.blackFlash.streak > 0 && String(entity.blackFlash.streak),
    Evolution: digivolution && `${digivolution.form}, ${digivolution.phase}`,
    Disguise: disguise && (disguise.disguised ? "hidden" : "revealed"),
    Form: shape?.form,
    Effects: entity.effects.map(describeEffect).join(", "),
  };
  const rows = Object.entries(facts).flatMap(([name, text]) => (text ? [h("dt", {}, name), h("dd", {}, text)] : []));
  const bars = [bar("Health", entity.health, entity.maxHealth), bar("Stamina", entity.stamina, entity.maxStamina)];
  return h("div", {}, ...bars, h("dl", {}, ...rows));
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

export function describeHit({ timeMs, hit, explanation, names }: LoggedHit): HTMLElement {
  const nameOf = (id: Id) => names.get(id) ?? String(id);
  const { result, steps } = explanation;
  const source = hit.source === undefined || hit.source === null ? "Nobody" : nameOf(hit.source);
  const flash = result.events.some(({ type }) => type === "blackFlash") && "Black Flash";
  const notes = [flash, result.blocked, result.killed && "killed"].flatMap((note) => note || []);
  const summary = [
    h("code", {}, `${(timeMs / 1000).toFixed(1)} s `),
    `${source} → ${nameOf(hit.target)} `,
    h("strong", {}, `${figure(result.amount)} `),
    ...notes.map((note) => h("span", { class: "chip" }, note)),
  ];
  return fold(summary, () => [
    h("p", { class: "about" }, `Asked for ${figure(hit.amount)}. The amount after each step is at the right.`),
    h("ol", { class: "steps" }, ...steps.map((step) => describeStep(step, nameOf))),
  ]);
}
