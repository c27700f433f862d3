// Completion: keys and values from the schema, and names inside expressions.
import type { Completion, CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import { scan, type Token } from "../json-scan.ts";
import { isPicture } from "../mod-files.ts";
import { childOf, choicesOf, descriptionOf, isNamed, type Path, type Schema, variants } from "../schema.ts";
import { same } from "../text.ts";
import { namesAt } from "./names.ts";

/** The stats that every world has. */
const BUILT_IN_STATS =
  "maxHealth scale speed damage healing maxStamina flashPercent flashMultiplier evolvePercent".split(" ");

function keysAt(tokens: Token[], path: Path): string[] {
  return tokens.filter((token) => token.isKey && same(token.path, path)).map(({ text }) => text);
}

function textAt(tokens: Token[], path: Path): string | undefined {
  return tokens.find((token) => !token.isKey && same(token.path, path))?.text;
}

/** Whether `it` can be read. An action's own `if` is asked before there are candidates. */
function hasCandidates(tokens: Token[], path: Path): boolean {
  const action = path.slice(0, path.findLastIndex((key) => key === "do" || key === "else") + 2);
  const [key, inner] = path.slice(action.length);
  if (key === "to") return inner === "if" || inner === "sort";
  return key !== "if" && keysAt(tokens, [...action, "to"]).length > 0;
}

function expressionNames(tokens: Token[], path: Path): Completion[] {
  const { own, given } = namesAt(path, {
    hasCandidates: hasCandidates(tokens, path),
    params: keysAt(tokens, ["params"]),
    vars: keysAt(tokens, [...path.slice(0, 2), "vars"]),
    trigger: textAt(tokens, [...path.slice(0, 4), "on"]),
  });
  return [...own, ...given].map((name) => {
    const [label, rest] = name.split("(");
    if (!rest) return { label, type: "variable", boost: own.includes(name) ? 1 : 0 };
    return { label, detail: `(${rest}`, apply: `${label}(`, type: "function" };
  });
}

function takesExpression(schema: Schema): boolean {
  return isNamed(schema, "Expr") || (schema.anyOf ?? []).some(takesExpression);
}

/** `assets` are the paths of the mod's pictures and sounds. */
export function complete(context: CompletionContext, root: Schema, assets: string[] = []): CompletionResult | null {
  const { pos, state, explicit } = context;
  // A letter at the cursor makes a token even where nothing is typed yet.
  const tokens = scan(`${state.sliceDoc(0, pos)}x${state.sliceDoc(pos)}`);
  const token = tokens.find(({ from, to }) => from <= pos && pos < to);
  if (!token || (token.from === pos && !explicit)) return null;
  const schema = token.path.reduce(childOf, root);
  const isQuoted = state.sliceDoc(token.from, token.from + 1) === '"';
  const from = token.from + (isQuoted ? 1 : 0);
  const named = (label: string, info: string | undefined, type: string, after = ""): Completion => ({
    label,
    info,
    type,
    apply: isQuoted ? label : `"${label}"${after}`,
  });

  if (token.isKey) {
    const present = keysAt(tokens, token.path);
    const type = textAt(tokens, [...token.path, "type"]);
    const fitting = variants(schema).filter(({ properties }) => !type || properties?.type?.const === type);
    const keys = fitting.flatMap((one) => Object.entries(one.properties ?? {}));
    if (token.path.length === 3 && token.path[2] === "stats")
      keys.push(...[...keysAt(tokens, ["stats"]), ...BUILT_IN_STATS].map((name): [string, Schema] => [name, {}]));
    const options = [...new Map(keys)]
      .filter(([key]) => !present.includes(key) && key !== "$schema")
      .map(([key, child]) => named(key, descriptionOf(child), "property", ": "));
    return { from, options };
  }

  const key = token.path.at(-1);
  if (isQuoted && (takesExpression(schema) || (key === "text" && context.matchBefore(/\{[^}"]*/)))) {
    const word = context.matchBefore(/[a-zA-Z][\w.]*/);
    if (!word && !explicit) return null;
    return { from: word?.from ?? pos, options: expressionNames(tokens, token.path) };
  }
  const choices = variants(schema).flatMap((one) => choicesOf(one));
  const options = choices.map(({ value, description }) => named(value, description, "enum"));
  if (key === "apply" || key === "remove")
    options.push(...keysAt(tokens, ["effects"]).map((effect) => named(effect, undefined, "enum")));
  if (key === "icon" || key === "sound") {
    const fitting = assets.filter((path) => isPicture(path) === (key === "icon"));
    options.push(...fitting.map((path) => named(`./${path}`, undefined, "enum")));
  }
  if (!isQuoted && variants(schema).some(({ type }) => type === "boolean"))
    options.push({ label: "true" }, { label: "false" });
  return { from, options };
}
