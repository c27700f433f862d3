/** Freezes plain data all the way down. Bytes cannot be frozen, so they are left. */
export function frozen<Value>(value: Value): Value {
  if (typeof value === "object" && value !== null && !ArrayBuffer.isView(value) && !Object.isFrozen(value))
    for (const part of Object.values(Object.freeze(value))) frozen(part);
  return value;
}

function refuseChange(): never {
  throw new TypeError("This map cannot be changed; make a copy with new Map().");
}

/** `Object.freeze` alone would leave a map open to `set`. */
export function frozenMap<Key, Value>(entries: Iterable<readonly [Key, Value]>): ReadonlyMap<Key, Value> {
  const map = new Map(entries);
  for (const value of map.values()) frozen(value);
  for (const method of ["set", "delete", "clear"]) Object.defineProperty(map, method, { value: refuseChange });
  return Object.freeze(map);
}

/** A frozen copy of JSON data. `structuredClone` would refuse a Proxy, such as Vue's. */
export const frozenCopy = <Value>(value: Value): Value => frozen(JSON.parse(JSON.stringify(value)));
