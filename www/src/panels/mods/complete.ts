// Completion: keys and values from the schema, and names inside expressions.
import type { Completion, CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import { scan, type Token } from "../json-scan.ts";
import { isPicture } from "../mod-files.ts";
import { childOf, choicesOf, descriptionOf, isNamed, type Path, type Schema, variants } from "../schema.ts";
import type { Description } from "../target.ts";
import { same } from "../text.ts";
import { namesAt } from "./names.ts";

/** The stats that every world has. */
const BUILT_IN_STATS =
  "maxHealth scale speed damage healing maxStamina flashPercent flashMultiplier evolvePercent".split(" ");

export function keysAt(tokens: Token[], path: Path): string[] {
  return tokens.filter((token) => token.isKey && same(token.path, path)).map(({ text }) => text);
}

export function textAt(tokens: Token[], path: Path): string | undefined {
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

/** The token at the cursor, and a way to offer a key or a string there. */
export function siteOf({ pos, state, explicit }: CompletionContext) {
  // A letter at the cursor makes a token even where nothing is typed yet.
  const tokens = scan(`${state.sliceDoc(0, pos)}x${state.sliceDoc(pos)}`);
  const token = tokens.find(({ from, to }) => from <= pos && pos < to);
  if (!token || (token.from === pos && !explicit)) return null;
  const isQuoted = state.sliceDoc(token.from, token.from + 1) === '"';
  const named = (label: string, info: string | undefined, type: string, after = ""): Completion => ({
    label,
    info,
    type,
    apply: isQuoted ? label : `"${label}"${after}`,
  });
  return { tokens, token, isQuoted, from: token.from + (isQuoted ? 1 : 0), named };
}

/** `assets` are the paths of the mod's pictures and sounds. */
export function complete(
  context: CompletionContext,
  root: Schema,
  assets: string[] = [],
  description?: Description,
): CompletionResult | null {
  const { pos, explicit } = context;
  const site = siteOf(context);
  if (!site) return null;
  const { tokens, token, isQuoted, from, named } = site;
  const schema = token.path.reduce(childOf, root);
  const { kinds = [], tags = [], hitTags = [], pools = ["upgrade", "elite"] } = description?.game ?? {};
  const stats = [
    ...new Set([...keysAt(tokens, ["stats"]), ...Object.keys(description?.stats ?? {}), ...BUILT_IN_STATS]),
  ];

  if (token.isKey) {
    const present = keysAt(tokens, token.path);
    const type = textAt(tokens, [...token.path, "type"]);
    const fitting = variants(schema).filter(({ properties }) => !type || properties?.type?.const === type);
    const keys = fitting.flatMap((one) => Object.entries(one.properties ?? {}));
    if (token.path.length === 3 && token.path[2] === "stats")
      keys.push(...stats.map((name): [string, Schema] => [name, {}]));
    if (token.path.length === 3 && token.path[2] === "offer")
      keys.push(...pools.map((name): [string, Schema] => [name, {}]));
    const options = [...new Map(keys)]
      .filter(([key]) => !present.includes(key) && key !== "$schema")
      .map(([key, child]) => named(key, descriptionOf(child), "property", ": "));
    return { from, options };
  }

  const key = token.path.at(-1);
  if (isQuoted && (takesExpression(schema) || (key === "text" && context.matchBefore(/\{[^}"]*/)))) {
    const call = /(hit\.has|has|isKind|stat)\('([\w-]*)$/.exec(context.state.sliceDoc(from, pos));
    if (call) {
      const names =
        { "hit.has": hitTags, has: ["player", "enemy", ...tags], isKind: kinds, stat: stats }[call[1]] ?? [];
      return { from: pos - call[2].length, options: names.map((label) => ({ label, type: "enum" })) };
    }
    const word = context.matchBefore(/[a-zA-Z][\w.]*/);
    if (!word && !explicit) return null;
    return { from: word?.from ?? pos, options: expressionNames(tokens, token.path) };
  }
  const choices = variants(schema).flatMap((one) => choicesOf(one));
  const options = choices.map(({ value, description }) => named(value, description, "enum"));
  if (key === "offer" || key === "pool") options.push(...pools.map((pool) => named(pool, undefined, "enum")));
  if (["apply", "remove", "launch", "cast", "refresh"].includes(String(key)))
    options.push(...keysAt(tokens, ["effects"]).map((effect) => named(effect, undefined, "enum")));
  if (["icon", "sprite", "file", "sound"].includes(String(key))) {
    const fitting = assets.filter((path) => isPicture(path) === (key !== "sound"));
    options.push(...fitting.map((path) => named(`./${path}`, undefined, "enum")));
  }
  if (!isQuoted && variants(schema).some(({ type }) => type === "boolean"))
    options.push({ label: "true" }, { label: "false" });
  return { from, options };
}
