// Finds the object behind a Proxy, such as Vue's `ref()` makes, for code that goes by identity or by private fields.

const REAL = /* @__PURE__ */ Symbol("real");

/** Lets `realOf` find this object. It keeps a function, as a deep Proxy would wrap the object once more. */
export function leadBack<Real extends object>(real: Real): Real {
  return Object.defineProperty(real, REAL, { value: () => real, configurable: true });
}

/** The object that was given to `leadBack`, from itself or from any Proxy of it. */
export function realOf(value: unknown): object | undefined {
  return (value as { [REAL]?: () => object } | null | undefined)?.[REAL]?.();
}
