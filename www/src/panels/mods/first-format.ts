// One schema covers both formats, so this says which of its words a pack of format 1 may use. They never change.
import { CONFIG, type Schema, variants } from "../schema.ts";
import { triggersOf } from "./names.ts";

/** By the schema's name for it. One that is not here is the same in both formats. */
const WORDS: Record<string, string> = {
  Pack: "format id params effects",
  Effect: "attach vars tags blocks stats holds protects colors show seconds every stack keepOnDeath rules",
  Action: "if to modify cancel set damage heal apply remove pick event emit tags raw pool stacks seconds data",
  Near: "near if limit",
  Modifier: "add mul",
  Stacking: "max timer",
  StackTimer: "refresh extend keep",
  Party: "self other source",
  Trigger: triggersOf(1).join(" "),
  ByTag: "",
};

const BY_VARIANT = new Map(
  Object.entries(WORDS).flatMap(([name, words]) =>
    variants(CONFIG.$defs?.[name] ?? {}).map((variant) => [variant, words.split(" ")] as const),
  ),
);

/** Whether format 1 has this key or value of one of a schema's variants. */
export function isInFirstFormat(variant: Schema, word: string): boolean {
  return variant.const !== "bolt" && (BY_VARIANT.get(variant)?.includes(word) ?? true);
}
