// Reads an `index.json`, which is a stranger's.
import validRange from "semver/ranges/valid.js";
import { brief, isRecord } from "../../values.js";
import { frozen } from "../frozen.js";
import { homepageOf } from "../homepage.js";
import { MAX_ZIP_MIB, MIB } from "../limits.js";
import { textOf } from "../text.js";
import type { IndexEntry } from "../types.js";
import { versionOf } from "../versions.js";
import { fault, fetchBytes } from "./fetch.js";

export const INDEX_FORMAT = 1;
export const MAX_INDEX_MIB = 16;
const DEADLINE_MS = 60_000;
const SUBJECT = "The list of mods";

type Test = (value: unknown) => boolean;

const text = (most: number) => (value: unknown) => typeof value === "string" && value.length <= most;
const recordOf = (test: Test) => (value: unknown) => isRecord(value) && Object.values(value).every(test);
const isName = text(256);
const isRanges = recordOf((range) => isName(range) && validRange(range as string) !== null);

/** Each field's test, and its default if it may be left out. */
const FIELDS: Record<Exclude<keyof IndexEntry, "homepage">, [Test, unknown?]> = {
  id: [(id) => id !== "" && isName(id)],
  name: [isName, ""],
  version: [(version) => isName(version) && versionOf(version as string) !== null, null],
  description: [text(4096), null],
  authors: [(authors) => Array.isArray(authors) && authors.length <= 256 && authors.every(isName), []],
  icon: [text(2048), null],
  requires: [isRanges, {}],
  optional: [isRanges, {}],
  conflicts: [isRanges, {}],
  locales: [recordOf(recordOf(text(4096))), {}],
  url: [text(2048)],
  size: [(size) => Number.isInteger(size) && Number(size) > 0 && Number(size) <= MAX_ZIP_MIB * MIB],
  hash: [(hash) => typeof hash === "string" && /^[\da-f]{64}$/.test(hash)],
};

function entryOf(given: unknown, position: number, index: string): IndexEntry {
  const fields = isRecord(given) ? given : {};
  const checked = Object.entries(FIELDS).map(([key, [test, usual]]) => {
    const value = fields[key];
    if (value == null && usual !== undefined) return [key, usual];
    if (!test(value)) throw new Error(`mods[${position}].${key} is ${brief(value)}.`);
    return [key, value];
  });
  const entry = Object.fromEntries(checked) as IndexEntry;
  return {
    ...entry,
    name: entry.name || entry.id,
    version: versionOf(entry.version),
    homepage: homepageOf(fields.homepage),
    icon: entry.icon && new URL(entry.icon, index).href,
    url: new URL(entry.url, index).href,
  };
}

/** Its entries, with whole addresses. */
export async function fetchIndex(index: string, signal?: AbortSignal): Promise<readonly IndexEntry[]> {
  const limits = { most: MAX_INDEX_MIB * MIB, excess: "large", deadlineMs: DEADLINE_MS } as const;
  const bytes = await fetchBytes(index, index, { subject: SUBJECT, ...limits, signal });
  let isLater = false;
  try {
    const { format, mods } = JSON.parse(textOf(bytes));
    isLater = Number.isInteger(format) && format > INDEX_FORMAT;
    if (format !== INDEX_FORMAT) throw new Error(`format is ${brief(format)}.`);
    if (!Array.isArray(mods)) throw new Error(`mods is ${brief(mods)}.`);
    return frozen(mods.map((given, position) => entryOf(given, position, index)));
  } catch (cause) {
    throw fault(SUBJECT, isLater ? "later" : "malformed", cause);
  }
}
