// The banner for a fall or a victory. It is a layout of the presenter's, so it stacks with the mods' banners.
import type { OwnDirective, Styles } from "hitwire/present";
import { h } from "../dom.ts";

const VERDICTS = {
  defeat: { title: "You fell", durationMs: 3500 },
  victory: { title: "Victory!", durationMs: 10_000 },
};

export const verdictLayouts: Styles["hud"] = Object.fromEntries(
  Object.entries(VERDICTS).map(([kind, { title }]) => [
    `playground:${kind}`,
    ({ text }) => h("div", { class: `stage-verdict stage-${kind}`, role: "alert" }, h("strong", {}, title), text),
  ]),
);

export function verdict(kind: keyof typeof VERDICTS, text: string): OwnDirective {
  return { type: "hud", layout: `playground:${kind}`, text, durationMs: VERDICTS[kind].durationMs };
}
