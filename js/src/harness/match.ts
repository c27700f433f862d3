import { childPath, isRecord } from "../values.js";

/** One way in which a result is not what was expected. */
export interface Mismatch {
  /** Within the expectation, such as `"events[1].health"`; `""` is the whole. */
  readonly path: string;
  /** `"missing"`: nothing in the result answers to it. `"outOfOrder"`: it is in the list, but too early. */
  readonly reason: "differs" | "missing" | "outOfOrder";
  readonly expected: unknown;
  /** What is there. For a list's element that is missing or out of order, the whole list. */
  readonly actual: unknown;
}

const TOLERANCE = 1e-9;

function isClose(a: number, b: number): boolean {
  return Number.isFinite(a) && Math.abs(a - b) <= TOLERANCE * Math.max(Math.abs(a), Math.abs(b));
}

/** Why `expected` matches nothing in `list` from `from` on. The likeliest element of its type tells the most. */
function whyAbsent(expected: unknown, list: unknown[], from: number, path: string): Mismatch[] {
  if (list.slice(0, from).some((item) => mismatches(expected, item).length === 0))
    return [{ path, reason: "outOfOrder", expected, actual: list }];
  const [likeliest] = list
    .slice(from)
    .filter((item) => isRecord(item) && isRecord(expected) && (expected.type ?? item.type) === item.type)
    .map((item) => mismatches(expected, item, path))
    .sort((a, b) => a.length - b.length);
  return likeliest ?? [{ path, reason: "missing", expected, actual: list }];
}

function inOrder(expected: unknown[], actual: unknown[], path: string): Mismatch[] {
  let next = 0;
  for (const [index, wanted] of expected.entries()) {
    let at = next;
    while (at < actual.length && mismatches(wanted, actual[at]).length > 0) at++;
    if (at === actual.length) return whyAbsent(wanted, actual, next, childPath(path, index));
    next = at + 1;
  }
  return [];
}

export function mismatches(expected: unknown, actual: unknown, path = ""): Mismatch[] {
  if (isRecord(expected) && isRecord(actual)) {
    return Object.entries(expected).flatMap(([key, wanted]): Mismatch[] => {
      if (wanted === undefined) return [];
      if (Object.hasOwn(actual, key)) return mismatches(wanted, actual[key], childPath(path, key));
      return [{ path: childPath(path, key), reason: "missing", expected: wanted, actual: null }];
    });
  }
  if (Array.isArray(expected) && Array.isArray(actual) && (expected.length > 0 || actual.length === 0))
    return inOrder(expected, actual, path);
  const same =
    typeof expected === "number" && typeof actual === "number" ? isClose(expected, actual) : expected === actual;
  return same ? [] : [{ path, reason: "differs", expected, actual }];
}
