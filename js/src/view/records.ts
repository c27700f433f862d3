// Copies and compares plain data. A rest pattern and `JSON.stringify` are too slow for every hit.

type Fields<Value = unknown> = Record<string, Value>;

/** Sets an own field, even under a key that assignment would take for the prototype. Use what it returns. */
export function put<Value>(record: Fields<Value>, key: string, value: Value): Fields<Value> {
  if (key === "__proto__") return { ...record, [key]: value };
  record[key] = value;
  return record;
}

/** A copy, less the field that `omitted` names. */
export function copy<Value>(record: Readonly<Fields<Value>>, omitted?: string): Fields<Value> {
  let copied: Fields<Value> = {};
  for (const key of Object.keys(record)) if (key !== omitted) copied = put(copied, key, record[key]);
  return copied;
}

export function isSame(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== "object" || typeof b !== "object" || !a || !b) return false;
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => isSame((a as Fields)[key], (b as Fields)[key]));
}
