// A game may hold a world or a checkpoint through a Proxy, such as Vue's `ref()` makes. That has neither the
// identity nor the private fields of what it wraps, but it does pass on a property.

export const INNER: unique symbol = /* @__PURE__ */ Symbol("inner");

/** What `withInner` has been given. */
export interface Outer<Inner> {
  [INNER](): Inner;
}

/** Gives an object a hidden part. It is behind a function, as a deep Proxy would wrap an object too. */
export function withInner<Holder extends object>(holder: Holder, inner: object): Holder {
  return Object.defineProperty(holder, INNER, { value: () => inner, configurable: true });
}
