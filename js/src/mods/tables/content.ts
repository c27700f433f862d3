// Reads a mod's `content.json`, and holds it to its outline. What is in its rows depends on the game.
import { type Node, parseTree } from "jsonc-parser";
import { HitwireError } from "../../error.js";
import { ODD_BLANK, parseJson, placeAt } from "../../json.js";
import { brief, isRecord } from "../../values.js";
import { assetKey } from "../assets.js";
import { MIB } from "../limits.js";
import { type Details, isError, problem } from "../problems.js";
import { readText } from "../text.js";
import type { Mod, Problem, ProblemCode } from "../types.js";
import { pathOf } from "./draft.js";
import { OPERATIONS } from "./edits.js";
import type { Steps } from "./tree.js";
import type { Content, Fields, Patch } from "./types.js";

export interface ContentFile {
  /** `null` if the mod has none, or if it is at fault. */
  readonly content: Content | null;
  readonly problems: readonly Problem[];
  /** A problem at a path of the file. */
  at(steps: Steps, code: ProblemCode, message: string, details?: Details): Problem;
}

const MAX_MIB = 2;
const MAX_ROWS = 1000;
const MAX_PATCHES = 1000;
const MAX_TOLD = 20;
const ROW_NAME = /^[\p{L}\p{N}_-]{1,64}$/u;
/** With the ending that an editor adds where the system hides it, and the number that a browser gives a copy. */
const NEAR_MISS = /^contents?( ?\(\d+\))?\.json(c|\.json|\.txt)?$/i;

type Refuse = (steps: Steps, fault: string, code?: ProblemCode) => undefined;

const files = new WeakMap<Mod, ContentFile>();

export const isContentName = (name: string): boolean => name.toLowerCase() === "content.json";

export const contentPathOf = ({ kind, files }: Mod): string | undefined =>
  kind === "pack" ? Object.keys(files).find(isContentName) : undefined;

/** The media types of a mod's pictures and sounds, by path. */
export function assetTypesOf({ id, files, assets }: Mod): Record<string, string> {
  const types = Object.keys(files).map((path) => [path, assets.get(assetKey(id, path))?.type]);
  return Object.fromEntries(types.filter(([, type]) => type !== undefined));
}

function objectAt(value: unknown, steps: Steps, refuse: Refuse, example: string): Fields | undefined {
  return isRecord(value) ? value : refuse(steps, `is ${brief(value)}, but must be an object, such as ${example}`);
}

/** As in a pack, these keys match in any letter case. */
function keysAt(object: Fields, known: readonly string[], steps: Steps, refuse: Refuse): Fields {
  const found = new Map<string, unknown>();
  for (const [typed, value] of Object.entries(object)) {
    const key = typed.trim().toLowerCase();
    if (!known.includes(key)) refuse([...steps, typed], `is not a known key; use one of ${known.join(", ")}`);
    else if (found.has(key)) refuse([...steps, typed], "is given twice; remove one");
    else if (value !== null) found.set(key, value);
  }
  return Object.fromEntries(found);
}

function addOf(value: unknown, refuse: Refuse): Content["add"] {
  const tables = Object.entries(objectAt(value, ["add"], refuse, '{"weapons": {"saw": {"like": "whip"}}}') ?? {});
  let count = 0;
  for (const [table, rows] of tables) {
    if (table === "params") refuse(["add", table], "takes no new rows; patch it");
    for (const name of Object.keys(objectAt(rows, ["add", table], refuse, '{"saw": {"like": "whip"}}') ?? {})) {
      if (!ROW_NAME.test(name)) refuse(["add", table, name], "must have a name of 1 to 64 letters, digits, _ and -");
      if (++count === MAX_ROWS + 1)
        refuse(["add", table, name], `is past the ${MAX_ROWS} rows of a mod; split it`, "limit_exceeded");
    }
  }
  return Object.fromEntries(tables) as Content["add"];
}

function patchOf(value: unknown, steps: Steps, refuse: Refuse): Patch {
  const written = objectAt(value, steps, refuse, '{"table": "weapons", "row": "whip", "mul": {"damage": 2}}');
  const patch = keysAt(written ?? {}, ["table", "row", "where", ...OPERATIONS], steps, refuse);
  const { table, row, where } = patch;
  if (written) {
    if (typeof table !== "string") refuse([...steps, "table"], `is ${brief(table)}, but must be the name of a table`);
    if (row === undefined && table === "params") refuse(steps, 'needs a "row": the id of a pack');
    else if (row === undefined && where === undefined)
      refuse(steps, 'needs a "row" or a "where"; "where": {} picks all rows');
    else if (!["undefined", "string", "number"].includes(typeof row))
      refuse([...steps, "row"], `is ${brief(row)}, but must be the key of one row`);
    if (!OPERATIONS.some((key) => key in patch)) refuse(steps, `does nothing; give it one of ${OPERATIONS.join(", ")}`);
  }
  for (const key of ["where", ...OPERATIONS])
    if (key in patch) objectAt(patch[key], [...steps, key], refuse, '{"damage": 2}');
  return patch as unknown as Patch;
}

function contentOf(value: unknown, refuse: Refuse): Content {
  const file = objectAt(value, [], refuse, '{"add": {}, "patch": []}') ?? {};
  const { add = {}, patch = [] } = keysAt(file, ["add", "patch", "$schema"], [], refuse);
  if (!Array.isArray(patch)) refuse(["patch"], `is ${brief(patch)}, but must be a list of patches, in [ ]`);
  const patches = Array.isArray(patch) ? patch : [];
  if (patches.length > MAX_PATCHES)
    refuse(["patch"], `has over ${MAX_PATCHES} patches; split the mod`, "limit_exceeded");
  return { add: addOf(add, refuse), patch: patches.map((one, at) => patchOf(one, ["patch", at], refuse)) };
}

/** A number too large for JSON, such as 1e999, is kept as a word, so that the content can travel. */
const portable = (value: unknown): unknown =>
  JSON.parse(
    JSON.stringify(value, (_, part) => (typeof part === "number" && !Number.isFinite(part) ? String(part) : part)),
  );

/** The value at a path, or else the nearest that would hold it. */
function nearest(node: Node | undefined, [step, ...rest]: Steps): Node | undefined {
  const members = node?.type === "object" ? (node.children ?? []).map(({ children = [] }) => children) : [];
  const [, value] =
    members.find(([key]) => key.value === step) ??
    members.find(([key]) => key.value.trim().toLowerCase() === step) ??
    [];
  const child = node?.type === "array" && typeof step === "number" ? node.children?.[step] : value;
  return child ? nearest(child, rest) : node;
}

function read(mod: Mod): ContentFile {
  const path = contentPathOf(mod);
  const about = { mod: mod.id, file: mod.folder + (path ?? "content.json") };
  const bytes = path === undefined ? new Uint8Array() : mod.files[path];
  const { text, problems: lost } = readText(bytes.length > MAX_MIB * MIB ? new Uint8Array() : bytes, about.file);
  const problems: Problem[] = lost.map((one) => ({ ...one, mod: mod.id }));
  let root: Node | undefined;
  const at: ContentFile["at"] = (steps, code, message, details) => {
    root ??= parseTree(text.replace(ODD_BLANK, " "), [], { allowTrailingComma: true });
    const place = placeAt(text, nearest(root, steps)?.offset ?? 0);
    return problem(code, message, { ...about, ...place, path: pathOf(steps) || null, ...details });
  };
  const refuse: Refuse = (steps, fault, code = "invalid") => {
    if (problems.length < MAX_TOLD) problems.push(at(steps, code, `${pathOf(steps) || "The file"} ${fault}.`));
  };
  let content: Content | null = null;
  if (path === undefined) {
    const stray = mod.kind === "pack" && Object.keys(mod.files).find((file) => NEAR_MISS.test(file));
    const details = { ...about, file: mod.folder + stray, severity: "warning" } as const;
    if (stray) problems.push(problem("not_read", "The file is not read; rename it to content.json.", details));
  } else if (bytes.length > MAX_MIB * MIB)
    problems.push(problem("limit_exceeded", `The file is over ${MAX_MIB} MiB; shorten it.`, about));
  else if (!problems.some(isError)) {
    try {
      content = contentOf(portable(parseJson(text)), refuse);
    } catch (error) {
      if (!(error instanceof HitwireError)) throw error;
      problems.push(
        problem("syntax", error.message, { ...about, line: error.line, column: error.column, path: error.path }),
      );
    }
  }
  const isEmpty = !content || (content.patch.length === 0 && Object.keys(content.add).length === 0);
  return { content: isEmpty || problems.some(isError) ? null : content, problems, at };
}

/** It is read once for each mod. */
export function contentFileOf(mod: Mod): ContentFile {
  const file = files.get(mod) ?? read(mod);
  files.set(mod, file);
  return file;
}
