/** Engines that lack `using` get the symbol that compilers use in its place. */
export const DISPOSE: typeof Symbol.dispose = /* @__PURE__ */ (() =>
  Symbol.dispose ?? Symbol.for("Symbol.dispose"))() as never;
